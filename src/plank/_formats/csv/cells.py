"""The columns of a sheet, and its cells with their places, which the csv module does not give."""

import re
from functools import cache
from typing import NamedTuple

from plank._messages.safe_text import SPACES
from plank._notation.letters import SEATS
from plank._notation.results import DRAW, RESULTS, UNFINISHED, Result, read_result, winning_side
from plank._records.tags import KNOWN_TAGS
from plank._rules.pieces import seats_of

from ..move_fields import TURN_FIELDS

COLUMNS = ("game", *TURN_FIELDS, "comment", "result", "tags", "intro", "before", "outro")
TAG_COLUMNS = {name.lower(): name for name in KNOWN_TAGS if name != "Result"}
_OTHER_NAMES = {
    "#": "number",
    "color": "colour",
    "comments": "comment",
    "partida": "game",
    "número": "number",
    "jugada": "move",
    "comentario": "comment",
    "resultado": "result",
}
DELIMITERS = ",;\t"


class Cell(NamedTuple):
    text: str
    start: int
    end: int


@cache
def _cell(delimiter: str) -> re.Pattern[str]:
    return re.compile(f' *"((?:[^"]++|"")*+)("?)([^{delimiter}\n]*+)|[^{delimiter}\n]*+')


def read_row(text: str, at: int, delimiter: str) -> tuple[list[Cell], int]:
    """A row's cells, and the offset of its line break. A cell's outer spaces are dropped."""
    cells = []
    end = text.find("\n", at) % (len(text) + 1)
    if text.find('"', at, end) < 0:  # Most rows, and much quicker.
        for raw in text[at:end].split(delimiter):
            cells.append(Cell(raw.strip(), at, at + len(raw)))
            at += len(raw) + 1
        return cells, end
    pattern = _cell(delimiter)
    while found := pattern.match(text, at):
        value = found[0] if found[1] is None else found[1].replace('""', '"') + found[3]
        cells.append(Cell(value.strip(), at, found.end()))
        at = found.end()
        if not text.startswith(delimiter, at):
            break
        at += 1
    return cells, at


def is_unclosed(text: str, cell: Cell) -> bool:
    """Whether a cell opens a quotation and does not end by closing it."""
    raw = text[cell.start : cell.end].strip()
    return raw[:1] == '"' and not re.fullmatch('"(?:[^"]++|"")*+"', raw)


def column_name(heading: str) -> str:
    name = re.sub(f"[{SPACES}]", "", heading).lower().strip('"')
    return _OTHER_NAMES.get(name, name)


def read_header(line: str) -> tuple[str, tuple[str, ...]] | None:
    """The delimiter and column names, if a line is a sheet's header."""
    if not re.search("(?i)move|jugada|from", line):
        return None
    for delimiter in sorted(DELIMITERS, key=line.count, reverse=True):
        names = tuple(column_name(cell.text) for cell in read_row(line, 0, delimiter)[0])
        has_moves = any(
            re.fullmatch(r"(?:\S*[:-]|[rwba])?[abc]-?[0-9]+\W*", name) for name in names
        )
        if ("move" in names or {"from", "to"} <= set(names)) and not has_moves:
            return delimiter, names
    return None


def result_in_words(result: Result, players: int) -> str:
    """A spreadsheet would take 1-0 for a date."""
    side = winning_side(result)
    if side is None:
        return "draw" if result == DRAW else "unfinished"
    return " and ".join(SEATS[seat] for seat in seats_of(side, players)) + (
        " win" if players == 4 else " wins"
    )


def read_result_cell(text: str, players: int) -> Result | None:
    """A result in words or as usual. Words that do not fit the players give one that does not."""
    for count in (players, 2, 3, 4):
        for result in RESULTS:
            fits = result in (DRAW, UNFINISHED) or (result.count("-") == 2) == (count == 3)
            if fits and result_in_words(result, count).lower() == text.lower():
                return result
    return read_result(text)
