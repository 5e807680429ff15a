"""What a command reads and writes, and the care that nothing in a file is lost."""
