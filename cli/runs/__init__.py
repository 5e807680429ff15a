"""Carrying out `edit`, `validate` and `puzzles`, apart from reading their options."""
