"""Results as text."""

import re
from typing import Literal, NamedTuple

from plank._messages import Fault, Place, _, quoted
from plank._rules import side_of, sides

from .letters import SEATS
from .tokens import common, words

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


class WordedResult(NamedTuple):
    """Such as "gana A" or "B resigns". Its score depends on the number of players."""

    seats: tuple[int, ...]
    resigns: bool = False

    def score(self, players: int) -> Result | None:
        """None if it does not give one winning side of a game for so many."""
        named = {side_of(seat, players) for seat in self.seats}
        winners = set(range(sides(players))) - named if self.resigns else named
        if max(self.seats) >= players or len(winners) != 1:
            return None
        return wins(players)[winners.pop()]


def wins(players: int) -> tuple[Result, ...]:
    """The result that says that each side has won."""
    return _WINS[players]


def not_a_result(text: str, place: Place) -> Fault:
    advice = _("results are {results}", results=", ".join(RESULTS))
    return Fault("syntax", _("{text} is not a result", text=quoted(text)), place, advice)


def winning_side(result: Result) -> int | None:
    return None if result in (DRAW, UNFINISHED) else result.split("-").index("1")


def read_result(text: str) -> Result | None:
    """The written form of a result that names no seat, however it was typed, or else None."""
    if text in _BY_TEXT:
        return _BY_TEXT[text]
    text = re.sub(common.BLANK, "", text)
    if re.fullmatch(common.DRAW, text):
        return DRAW
    if re.fullmatch(common.LONE_UNFINISHED, text):
        return UNFINISHED
    return _BY_TEXT.get(re.sub(common.LONE_HALF, "1/2", re.sub(common.LONE_SCORE_SIGN, "-", text)))


def read_worded_result(text: str) -> Result | WordedResult | None:
    """A draw, or a result that names a seat."""
    text = re.sub(rf"^{words.RESULT_LABEL}", "", text.strip()).strip()
    if re.fullmatch(common.DRAW, text.strip("¡.!")):
        return DRAW
    resigns = bool(re.fullmatch(words.LOSER, text))
    if not (resigns or re.fullmatch(words.WINNER, text)):
        return None
    seats = re.findall(rf"\b{words.SEAT_LETTER}\b", text)
    return (
        WordedResult(tuple(SEATS.index(seat.upper()) for seat in seats), resigns) if seats else None
    )
