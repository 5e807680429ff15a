"""Short notation and words."""
