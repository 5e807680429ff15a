"""The formats of records. Each has a folder here, and a row in `table.py`."""
