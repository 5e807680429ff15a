"""How squares, moves, deals and positions are spelt, in English and Spanish."""
