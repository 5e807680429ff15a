"""Options that commands share, and reading their values."""
