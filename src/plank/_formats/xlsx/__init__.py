"""Workbooks, whose sheets are read and written as CSV is. They need the extra `xlsx`."""
