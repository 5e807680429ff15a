"""Sound tokens in the wrong order: variations, results, and turns that stop too soon."""

import re

from plank._messages.findings import Fault
from plank._messages.safe_text import quoted
from plank._messages.translation import _
from plank._notation.tokens import common, slips

from ...game_text import Notation
from .words import SENTENCE_HELP, examples, in_word

_NEARBY = 80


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
