"""Choosing the reader's language, and giving help in it."""
