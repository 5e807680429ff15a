"""Putting a syntax error into a player's words, with the fixes that its own text suggests."""

import re
from functools import lru_cache

from plank._messages import Fault, _, quoted
from plank._notation.lookalikes import bare
from plank._notation.tokens import common, slips

from ...game_text import Notation
from .prose import (
    after_prose,
    in_remark,
    misplaced_label,
    name_for_seat,
    remark_fixes,
    slipped_result,
)
from .tags import in_tag
from .words import SENTENCE_HELP, examples, in_word, odd_character, split_token

_LONGEST_REMARK = 2000

_bare = lru_cache(1)(bare)
"""A game with many errors comes here once for each."""

_NEARBY = 80


def diagnose(text: str, offset: int, notation: Notation, typed: str) -> Fault:
    """The likeliest cause of the parser's stopping at an offset.

    `text` is what was `typed`, with its margins, titles and remarks blanked out.
    """
    moves = _bare(text)
    offset = _true_start(text, moves, offset)
    if text[offset : offset + 1] == ";":
        return _semicolon(text, offset)
    fault = (
        in_tag(text, moves, offset)
        or name_for_seat(typed, offset)
        or misplaced_label(moves, offset)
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


def in_structure(text: str, moves: str, offset: int) -> Fault | None:
    opened = _open_variations(moves, offset)
    before, sign = moves[:offset].rstrip(), text[offset : offset + 1]
    here = offset, offset + 1
    result = re.compile(common.RESULT).match(moves, offset)
    if opened and result and moves.count(")", offset) > moves.count("(", offset):
        advice = _("remove it, or put it in a {{comment}}")
        return Fault("syntax", _("a variation cannot have a result"), result.span(), advice)
    if opened and (result or not sign):
        message, place = _("this variation is never closed"), (opened[-1], opened[-1] + 1)
        return Fault("unclosed-variation", message, place, _("add its ')'"))
    if sign and re.search(rf"(?:{common.RESULT})[,\s]*$", before[-_NEARBY:]):
        advice = _("a game ends at its result; put a remark in {{braces}}")
        end = offset + len(moves[offset : offset + _NEARBY].partition("\n")[0].rstrip())
        return Fault("syntax", _("there is text after the result"), (offset, end), advice)
    if sign == ")" and not opened:
        return Fault("syntax", _("this ')' closes no variation"), here, _("remove it, or add '('"))
    if sign == ")" and before.endswith("("):
        advice = _("a variation holds moves; put a remark in {{braces}}")
        return Fault("syntax", _("this variation has no moves"), (opened[-1], offset + 1), advice)
    if sign == "(" and (not before or before.endswith("(")):
        advice = _("a variation follows the move that it replaces")
        return Fault("syntax", _("there is no move before this variation"), here, advice)
    if sign == ",":
        return Fault("syntax", _("a comma may only stand between moves"), here, _("remove it"))
    return None


def _open_variations(moves: str, offset: int) -> list[int]:
    opened: list[int] = []
    for found in re.finditer(r"[()]", moves[:offset]):
        if found[0] == "(":
            opened.append(found.start())
        elif opened:
            opened.pop()
    return opened


def unfinished_turn(text: str, moves: str, offset: int, notation: Notation) -> Fault | None:
    """The parser met the start of something else, so the fault lies in what came before."""
    if not re.compile(rf"\Z|[(){{]|{common.NUMBER}|{common.RESULT}").match(text, offset):
        return None
    end = len(moves[:offset].rstrip())
    lead = max(0, end - _NEARBY)
    if number := re.compile(rf"(?<![\w-]){common.NUMBER}$").search(moves, lead, end):
        if re.fullmatch(slips.UNFINISHED_SCORE, number[0]):
            return in_word(moves, number.start(), "short")
        message = _("there is no move after the number {number}", number=quoted(number[0]))
        return Fault("syntax", message, number.span(), _("add the move, or remove the number"))
    if notation == "words":
        start = max(moves.rfind("\n", 0, end) + 1, lead)
        return Fault("syntax", _("this sentence stops too soon"), (start, end), SENTENCE_HELP)
    if plate := re.compile(slips.PLATE_AT_THE_END).search(moves, lead, end):
        message = _("the plate {plate} has no marker after it", plate=quoted(plate["part"]))
        advice = _(
            "every turn plays a marker, on the new plate if there is one, as in {move}",
            move=examples(moves)["move"],
        )
        return Fault("syntax", message, plate.span(), advice)
    if end < offset or offset == len(text):
        return in_word(moves, max(0, end - 1), notation)
    return None
