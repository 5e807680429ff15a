"""Proving wins: the solver, and the Python twin of the search in `core/`."""
