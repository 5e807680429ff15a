"""CSV, with one move a row."""
