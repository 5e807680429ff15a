"""The longer work of `edit`, `validate` and `puzzles`, apart from their options."""
