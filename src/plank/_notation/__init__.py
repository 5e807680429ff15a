"""Bytes to games and back: decoding, splitting, and a reader and a writer a notation."""
