"""A person at the board, apart from the terminal: playing a game, and studying one."""
