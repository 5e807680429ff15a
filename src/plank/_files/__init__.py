"""The pipeline: opening files, reading many games, fixing a file and rewriting it safely."""
