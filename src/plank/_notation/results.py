"""Results as text."""

import re

from plank._messages.faults import Fault, Place
from plank._messages.safe_text import SPACES, quoted

DRAW = "1/2-1/2"
UNFINISHED = "*"

_WINS = {2: ("1-0", "0-1"), 3: ("1-0-0", "0-1-0", "0-0-1"), 4: ("1-0", "0-1")}
RESULTS = (*_WINS[2], *_WINS[3], DRAW, UNFINISHED)


def wins(players: int) -> tuple[str, ...]:
    """The result that says that each side has won."""
    return _WINS[players]


def not_a_result(text: str, place: Place) -> Fault:
    advice = f"results are {', '.join(RESULTS)}"
    return Fault("syntax", f"{quoted(text)} is not a result", place, advice)


def winning_side(result: str) -> int | None:
    return None if result in (DRAW, UNFINISHED) else result.split("-").index("1")


def read_result(text: str) -> str | None:
    """The written form of a result however it was typed, or None if it is not one."""
    if text in RESULTS:
        return text
    text = re.sub("[–—]", "-", re.sub(f"[{SPACES}]", "", text)).replace("½", "1/2")
    return DRAW if text.lower() == "draw" else text if text in RESULTS else None
