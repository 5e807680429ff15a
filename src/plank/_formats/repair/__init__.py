"""Finding the fixes for a game's faults, and making them."""
