"""Puzzles: finding them, proving them, and every way that one can be tried."""
