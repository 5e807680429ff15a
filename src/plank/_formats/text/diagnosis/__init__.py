"""Putting a syntax error into a player's words, with the fixes that its own text suggests."""

import re
from functools import lru_cache

from plank._messages.findings import Fault
from plank._messages.translation import _
from plank._notation.lookalikes import bare
from plank._notation.tokens import slips

from ...game_text import Notation
from .characters import odd_character, split_token, stars_of_bold_type
from .prose import after_prose, in_remark, name_for_seat, remark_fixes, slipped_result
from .structure import in_structure, unfinished_turn
from .tags import in_tag
from .words import in_word

_LONGEST_REMARK = 2000

_bare = lru_cache(1)(bare)
"""A game with many errors comes here once for each."""


def diagnose(text: str, offset: int, notation: Notation) -> Fault:
    """The likeliest cause of the parser's stopping at an offset."""
    moves = _bare(text)
    offset = _true_start(text, moves, offset)
    if text[offset : offset + 1] == ";":
        return _semicolon(text, offset)
    fault = (
        in_tag(text, moves, offset)
        or stars_of_bold_type(moves, offset)
        or name_for_seat(text, offset)
        or in_remark(moves, offset)
        or odd_character(text, offset)
        or split_token(moves, offset)
        or slipped_result(moves, offset)
        or in_structure(text, moves, offset)
        or unfinished_turn(text, moves, offset, notation)
    )
    if fault:
        return fault
    fault = in_word(moves, offset, notation)
    return fault if fault.fixes or notation == "words" else after_prose(moves, offset) or fault


def _semicolon(text: str, offset: int) -> Fault:
    end = offset + len(text[offset : offset + _LONGEST_REMARK].partition("\n")[0])
    return Fault(
        "syntax",
        _("a semicolon could be a comment or a separator, so it is not allowed"),
        (offset, offset + 1),
        _("put a comment in {{braces}}, and separate moves with spaces"),
        fixes=remark_fixes(text, (offset, end), (offset + 1, end)) if end > offset + 1 else (),
    )


def _true_start(text: str, moves: str, offset: int) -> int:
    """The parser may stop a word late, or a word early."""
    if first := re.compile(slips.SEAT_ALONE).fullmatch(moves, 0, offset):
        if re.compile(slips.PART_OF_A_TAG).match(text, offset):
            return first.start("part")
    article = re.compile(slips.ARTICLE_ALONE).match(moves, offset)
    return article.end() if article else offset
