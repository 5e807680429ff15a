"""What talks with a person at a terminal: the viewer and `play`."""
