"""JSON, with one game a line."""
