"""The grammars, ready for use: a module for each, with a regular expression for each terminal."""
