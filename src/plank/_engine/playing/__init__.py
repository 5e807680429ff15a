"""Programs as players: the levels, other people's engines, and plank as such an engine."""
