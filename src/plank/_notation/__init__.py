"""Moves, deals, positions and tags as text, and the grammar's tokens and parsers."""
