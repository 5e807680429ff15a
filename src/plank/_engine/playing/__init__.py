"""Bots, and games between people and programs."""
