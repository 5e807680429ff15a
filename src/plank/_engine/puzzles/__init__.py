"""Problems of the form "A to move and win in 3": proving them, and where they come from."""
