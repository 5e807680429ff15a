"""Putting a syntax error into a player's words, with the fixes that its own text suggests."""

import re
from functools import lru_cache

from plank._messages.faults import Fault
from plank._notation.lookalikes import bare
from plank._notation.tokens import slips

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
    offset = _true_start(text, moves, offset)
    return (
        in_tag(text, moves, offset)
        or odd_character(text, offset)
        or split_token(moves, offset)
        or in_structure(text, moves, offset)
        or unfinished_turn(text, moves, offset, notation)
        or in_word(moves, offset, notation)
    )


def _true_start(text: str, moves: str, offset: int) -> int:
    """The parser may stop a word late, or a word early."""
    if first := re.compile(slips.SEAT_ALONE).fullmatch(moves, 0, offset):
        if re.compile(slips.PART_OF_A_TAG).match(text, offset):
            return first.start("part")
    article = re.compile(slips.ARTICLE_ALONE).match(moves, offset)
    return article.end() if article else offset
