"""Numbered diagrams: a last position, with the number of each move on its marker."""
