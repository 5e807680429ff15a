"""A game with its tags, comments and variations, and the checker that vouches for it."""
