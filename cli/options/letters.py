"""`--lang` for the commands that print positions and moves, but no records."""

from ..language.choice import language_option

letters_option = language_option(
    "The language of messages, and of the colour letters. "
    "By default each game keeps its own letters."
)
