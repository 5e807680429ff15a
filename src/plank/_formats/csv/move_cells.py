"""A first look at the cells that hold moves and results: enough to find headers and games."""

import re

from plank._notation.letters import SEATS
from plank._notation.results import (
    DRAW,
    RESULTS,
    UNFINISHED,
    Result,
    WordedResult,
    read_result,
    read_worded_result,
    winning_side,
)
from plank._notation.tokens.common import BLANKS, GLYPH, MARK, NUMBER, SQUARE
from plank._notation.tokens.short import MARKER, PASS, PLATE, TO
from plank._rules.pieces import seats_of

_MOVE = (
    f"(?:(?:{NUMBER}){BLANKS})?"
    f"(?:(?:(?:{PLATE}){BLANKS}:?{BLANKS})?(?:{MARKER})(?:{BLANKS}(?:{TO}){BLANKS}{SQUARE})?|{PASS})"
    f"{BLANKS}(?:{MARK})?(?:{GLYPH})?"
)
_MONTH = r"(?:jan|ene|feb|mar|apr|abr|may|jun|jul|aug|ago|sep|oct|nov|dec|dic)[a-z]*\.?"
_DATE = (
    rf"(?i)[0-9]{{1,2}}(?:[-/ ]| de ){_MONTH}(?:[-/ ][0-9]{{2,4}})?|{_MONTH}[-/ ][0-9]{{1,4}}"
    r"|(?=.*[0-9]{2})[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}(?:[ T][0-9:]+)?"
    r"|[34][0-9]{4}"  # A date shown as the count of days since 1900.
)


def is_move(text: str) -> bool:
    """Whether a cell holds one move and nothing else."""
    return bool(re.fullmatch(_MOVE, text))


def is_date(text: str) -> bool:
    """Whether a cell holds what spreadsheets make of a result such as 1-0."""
    return bool(re.fullmatch(_DATE, text))


def stands_for_result(text: str) -> bool:
    """Whether a cell in the column of moves holds a result instead."""
    if not text or is_move(text):
        return False
    return bool(read_result(text) or read_worded_result(text) or is_date(text))


def result_in_words(result: Result, players: int) -> str:
    """A spreadsheet would take 1-0 for a date."""
    side = winning_side(result)
    if side is None:
        return "draw" if result == DRAW else "unfinished"
    seats = " and ".join(SEATS[seat] for seat in seats_of(side, players))
    return f"{seats} win" if players == 4 else f"{seats} wins"


def _results_in_words(players: int) -> dict[str, Result]:
    return {
        result_in_words(result, players).lower(): result
        for result in RESULTS
        if result in (DRAW, UNFINISHED) or (result.count("-") == 2) == (players == 3)
    }


_RESULTS_IN_WORDS = {players: _results_in_words(players) for players in (2, 3, 4)}


def read_result_cell(text: str, players: int) -> Result | None:
    """A result in words or as usual. Words that do not fit the players give one that does not."""
    for count in (players, 2, 3, 4):
        if result := _RESULTS_IN_WORDS[count].get(text.lower()):
            return result
    worded = read_result(text) or read_worded_result(text)
    return worded.score(players) if isinstance(worded, WordedResult) else worded
