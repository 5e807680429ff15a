"""The records that `plank example` prints."""
