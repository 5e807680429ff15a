"""The Universal Game Interface: plank as an engine, and as a referee for other engines."""
