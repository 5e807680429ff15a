"""Pieces, positions, legal moves and symmetry. No text and no I/O.

Front: `core`, `moves`, `pieces`, `position`, `symmetry`.
"""
