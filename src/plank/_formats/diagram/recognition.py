"""Recognising a diagram as `plank render` draws it. A bare grid needs `--from diagram`."""

import re

from plank._notation.tokens.lookalikes import LIKE_MOVES

from ..game_text import FileStart, Verdict
from .parts import parts_of, without_colours


def recognise(start: FileStart) -> Verdict:
    """A picture above a record's moves is only its title, unless it names a move itself."""
    above = "\n".join(start.above)
    if above.count("{") > above.count("}"):
        return "no"
    has_plates = has_hands = False
    for part in parts_of(without_colours("\n".join(start.whole_lines))):
        has_plates |= part.kind == "row"
        has_hands |= part.kind == "hand"
        if part.kind == "last_move" and has_plates:
            return "yes"
        if part.kind == "unclosed":
            return "no" if start.is_whole else "wait"
        if part.kind == "other" and re.search(LIKE_MOVES, part.text):
            return "no"
    if not start.is_whole:
        return "wait"
    return "yes" if has_plates or has_hands else "no"
