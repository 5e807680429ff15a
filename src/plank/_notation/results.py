"""Results as text."""

import re
from typing import Literal

from plank._messages.faults import Fault, Place
from plank._messages.safe_text import SPACES, quoted

Result = Literal["1-0", "0-1", "1-0-0", "0-1-0", "0-0-1", "1/2-1/2", "*"]

DRAW: Result = "1/2-1/2"
UNFINISHED: Result = "*"

_WINS: dict[int, tuple[Result, ...]] = {
    2: ("1-0", "0-1"),
    3: ("1-0-0", "0-1-0", "0-0-1"),
    4: ("1-0", "0-1"),
}
RESULTS = (*_WINS[2], *_WINS[3], DRAW, UNFINISHED)
_BY_TEXT: dict[str, Result] = {result: result for result in RESULTS}


def wins(players: int) -> tuple[Result, ...]:
    """The result that says that each side has won."""
    return _WINS[players]


def not_a_result(text: str, place: Place) -> Fault:
    advice = f"results are {', '.join(RESULTS)}"
    return Fault("syntax", f"{quoted(text)} is not a result", place, advice)


def winning_side(result: Result) -> int | None:
    return None if result in (DRAW, UNFINISHED) else result.split("-").index("1")


def read_result(text: str) -> Result | None:
    """The written form of a result however it was typed, or None if it is not one."""
    if text in _BY_TEXT:
        return _BY_TEXT[text]
    text = re.sub("[–—]", "-", re.sub(f"[{SPACES}]", "", text)).replace("½", "1/2")
    return DRAW if text.lower() == "draw" else _BY_TEXT.get(text)
