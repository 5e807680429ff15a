"""Finding mistakes, and saying what a move is for."""
