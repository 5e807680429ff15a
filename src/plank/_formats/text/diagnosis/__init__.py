"""Putting a syntax error into a player's words, with the fixes that its own text suggests."""

from functools import lru_cache

from plank._messages.faults import Fault
from plank._notation.lookalikes import bare

from ...game_text import Notation
from .characters import odd_character, split_token
from .structure import in_structure, unfinished_turn
from .tags import in_tag
from .words import in_word

_bare = lru_cache(1)(bare)
"""A game with many errors comes here once for each."""


def diagnose(text: str, offset: int, notation: Notation) -> Fault:
    """The likeliest cause of the parser's stopping at an offset."""
    moves = _bare(text)
    return (
        in_tag(text, moves, offset)
        or odd_character(text, offset)
        or split_token(moves, offset)
        or in_structure(text, moves, offset)
        or unfinished_turn(text, moves, offset, notation)
        or in_word(moves, offset, notation)
    )
