"""Putting a syntax error into a player's words, with the fixes that its own text suggests."""

from plank._messages.faults import Fault
from plank._notation.lookalikes import bare

from ...game_text import Notation
from .characters import odd_character, split_token
from .structure import in_structure, unfinished_turn
from .tags import in_tag
from .words import in_word


def diagnose(text: str, offset: int, notation: Notation) -> Fault:
    """The likeliest cause of the parser's stopping at an offset."""
    moves = bare(text)
    return (
        in_tag(text, moves, offset)
        or odd_character(text, offset)
        or split_token(moves, offset)
        or in_structure(text, moves, offset)
        or unfinished_turn(text, moves, offset, notation)
        or in_word(moves, offset, notation)
    )
