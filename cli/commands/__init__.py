"""One module a command, each with a Click command of the same name."""
