"""Search, and what is built on it: solving, annotation and bots."""
