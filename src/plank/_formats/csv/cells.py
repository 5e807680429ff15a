"""The cells of a row with their places, which the csv module does not give, and what they hold.

A spreadsheet that expects semicolons puts each line of a file with commas in its first column, and
cuts it only at the semicolons in comments. Saved again, the line is itself quoted as a cell. Such a
row is called folded.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from plank._messages import Span
from plank._notation import (
    DRAW,
    RESULTS,
    SEATS,
    UNFINISHED,
    Result,
    WordedResult,
    read_comment,
    read_result,
    read_tag,
    read_worded_result,
    winning_side,
)
from plank._notation.tokens.common import (
    BLANKS,
    BRACE_COMMENT,
    GLYPH,
    LONE_HALF,
    MARK,
    NUMBER,
    SQUARE,
    TAG,
)
from plank._notation.tokens.short import MARKER, PASS, PLATE, TO
from plank._rules import seats_of

from ..move_fields import is_one_turn

DELIMITERS = ",;\t"
QUOTED_TEXT = '(?:[^"]++|"")*+'

_NEVER_QUOTED = ("game", "number", "move")
"""In one of these columns, a quoted cell with a delimiter in it can only be a folded row."""
_MOST_LINES = 1000
"""In one folded row."""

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
_TIME = r"0?([01]):0([01])(?::0([01]))?"
"""What a spreadsheet makes of a score such as 1:0."""

# A spreadsheet that expects another delimiter ignores the quotes around a cell, and starts a new
# one at each of these. A backslash there is free, as the notation's own are always doubled.
_NEW_CELL = '([;\t\n][ "]*+)'
_NOT_TEXT = r"(?=[=+@-]|[0-9][-0-9/.,:% ]*+[;\t\n])"
_COMMENTS = re.compile(rf"(?>(?:{BRACE_COMMENT}\s*+)+)")
_COMMENT = re.compile(BRACE_COMMENT)


class Cell(NamedTuple):
    text: str
    start: int
    end: int


class Row(NamedTuple):
    cells: list[Cell]
    end: int
    """The offset of its line break."""
    unclosed: Cell | None = None
    """A cell whose quotes do not match. The row is taken to end with that cell's first line."""
    seen: int = 0
    """How far the text was looked at, if past `end`."""


@cache
def _cell(delimiters: str) -> re.Pattern[str]:
    return re.compile(f' *"({QUOTED_TEXT})("?)([^{delimiters}\n]*+)|[^{delimiters}\n]*+')


def line_end(text: str, at: int) -> int:
    """The offset of the next line break, or else of the text's end."""
    return text.find("\n", at) % (len(text) + 1)


def read_row(text: str, at: int, delimiter: str) -> tuple[list[Cell], int]:
    """A row's cells, and the offset of its line break. A cell's outer spaces are dropped."""
    cells = []
    end = line_end(text, at)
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


def first_unclosed(text: str, cells: list[Cell]) -> Cell | None:
    """The first cell that opens a quotation and does not end by closing it."""
    for cell in cells if text.find('"', cells[0].start, cells[-1].end) >= 0 else ():
        raw = text[cell.start : cell.end].strip()
        if raw[:1] == '"' and not re.fullmatch(f'"{QUOTED_TEXT}"', raw):
            return cell
    return None


def row_at(text: str, at: int, delimiter: str, columns: tuple[str, ...]) -> Row:
    first = columns[0] if columns else ""
    if (
        text.startswith('"', at)
        and first in _NEVER_QUOTED
        and _is_folded(text, at, delimiter, columns)
    ):
        return _unfolded_row(text, at, delimiter)
    cells, end = read_row(text, at, delimiter)
    if unclosed := first_unclosed(text, cells):
        cells = [cell for cell in cells if cell.start < unclosed.start]
        return Row(cells, line_end(text, unclosed.start), unclosed, end)
    if first == "game" and delimiter != ";" and not cells[-1].text.strip(";"):
        cells[-1] = cells[-1]._replace(text="")  # Empty cells beside a folded row.
    return Row(cells, end)


def _is_folded(text: str, at: int, delimiter: str, columns: tuple[str, ...]) -> bool:
    line = text[at : line_end(text, at)]
    found = re.match(f'"({QUOTED_TEXT})"', line)
    first, *others = found[1].split(delimiter) if found else [""]
    if not (found and others and (first.rstrip(".").isdigit() or is_move(first))):
        return False
    if (
        "to" not in columns
        and len(others) > 1
        and all(is_move(each.strip()) for each in (first, *others[:2]))
    ):
        return False  # A whole game, with commas between its moves.
    return len(others) > 2 or not line[found.end() :].strip(DELIMITERS)


def _saved_with(text: str, at: int) -> str:
    """The delimiter after a row's first cell, which is quoted, if it has other cells."""
    found = re.compile(f'"{QUOTED_TEXT}"([{DELIMITERS}])').match(text, at, line_end(text, at))
    return found[1] if found else ""


def unfold(text: str, at: int, delimiter: str, saved_with: str = "") -> tuple[str, list[int]]:
    """A line as it was before a spreadsheet saved it, and where each character now is."""
    line = text[at : line_end(text, at)]
    expected = ";" if delimiter == "," else ","
    saved_with = _saved_with(text, at) or saved_with or expected
    cut_at = expected if saved_with == delimiter else saved_with
    pieces = read_row(line, 0, saved_with)[0]
    while len(pieces) > 1 and line[pieces[-1].start : pieces[-1].end] in ("", '""'):
        pieces.pop()
    parts: list[str] = []
    places: list[int] = []
    for piece in pieces:
        raw = line[piece.start : piece.end]
        quoted = bool(re.fullmatch(f'"{QUOTED_TEXT}"', raw))
        inside = re.compile('""|.' if quoted else ".").finditer(raw, quoted, len(raw) - quoted)
        for character in inside:
            parts.append(character[0][0])
            places.append(at + piece.start + character.start())
        parts.append(cut_at)
        places.append(at + piece.end - quoted)
    return "".join(parts[:-1]), places


def _unfolded_row(text: str, at: int, delimiter: str) -> Row:
    """A comment of several lines has become as many rows, each folded by itself."""
    lines: list[str] = []
    places: list[int] = []
    quotes, end = 0, at - 1
    while not lines or (quotes % 2 and end < len(text) and len(lines) < _MOST_LINES):
        line, more_places = unfold(text, end + 1, delimiter, _saved_with(text, at))
        lines.append(line)
        places += more_places
        quotes, end = quotes + line.count('"'), line_end(text, end + 1)
    inner = "\n".join(lines)
    cells, inner_end = read_row(inner, 0, delimiter)
    if first_unclosed(inner, cells) or inner_end < len(inner):
        return Row([], line_end(text, at), Cell("", at, at + 1), end)
    return Row([Cell(each.text, places[each.start], places[each.end]) for each in cells], end)


def inside(text: str, cell: Cell) -> Span:
    """The span of a cell's text, without its quotes and its outer spaces."""
    raw = text[cell.start : cell.end].strip()
    start = text.index(raw, cell.start)
    if raw.startswith('"'):
        raw = raw[1:-1].strip()
        start = text.index(raw, start + 1)
    return start, start + len(raw)


def is_quoted(text: str, cell: Cell) -> bool:
    return text[cell.start : cell.end].lstrip().startswith('"')


def without_comments(text: str) -> str:
    """In a player's column, comments in braces may follow a move."""
    move, brace, rest = text.partition("{")
    return move.rstrip() if move and _COMMENTS.fullmatch(brace + rest) else text


def move_in(text: str, cell: Cell) -> Cell:
    """The part of a player's cell that comes before any comments."""
    if (move := without_comments(cell.text)) == cell.text:
        return cell
    start = inside(text, cell)[0]
    return Cell(move, start, start + len(move))


def as_cell(text: str, delimiter: str) -> str:
    """In quotes if it needs them."""
    return '"' + text.replace('"', '""') + '"' if re.search(f'[\n"{delimiter}]', text) else text


def is_move(text: str) -> bool:
    """Whether a cell holds one move and nothing else."""
    return bool(re.fullmatch(_MOVE, text))


def starts_with_move(text: str) -> bool:
    return bool(re.match(_MOVE, text))


def is_movetext(text: str) -> bool:
    """Whether a cell holds several moves, right or wrong."""
    squares = len(re.findall(SQUARE, text))
    return squares > 2 or (squares == 2 and not is_move(text) and not is_one_turn(text))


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
_WRITTEN_RESULTS = frozenset().union(*_RESULTS_IN_WORDS.values())


def is_resignation(text: str) -> bool:
    worded = None if text.lower() in _WRITTEN_RESULTS else read_worded_result(text)
    return isinstance(worded, WordedResult) and worded.resigns


def read_result_cell(text: str, players: int) -> Result | None:
    """A result in words or as usual. Words that do not fit the players give one that does not."""
    for count in (players, 2, 3, 4):
        if result := _RESULTS_IN_WORDS[count].get(text.lower()):
            return result
    if re.fullmatch(LONE_HALF, text):
        return DRAW
    if time := re.fullmatch(_TIME, text):
        text = "-".join(time.groups("0")[: 3 if players == 3 or time[3] == "1" else 2])
    worded = read_result(text) or read_worded_result(text)
    return worded.score(players) if isinstance(worded, WordedResult) else worded


def guarded(text: str) -> str:
    """Written comments or tags, with a backslash before any part that could be a formula."""
    return re.sub(_NEW_CELL + _NOT_TEXT, r"\1\\", text)


def _unguarded(text: str) -> str:
    return re.sub(rf"{_NEW_CELL}\\(?=[=+@0-9-])", r"\1", text) if "\\" in text else text


def comments_in(text: str) -> list[str]:
    """Comments in braces, or else the whole cell as one."""
    if text[:1] == "{" and _COMMENTS.fullmatch(text):
        return list(map(read_comment, _COMMENT.findall(_unguarded(text))))
    return [text] if text else []


def tags_in(text: str) -> Iterator[tuple[str, str] | list[str] | str]:
    """Each tag as its name and value, each comment in a list, and any other word as it is."""
    for found in re.finditer(rf"(?P<tag>{TAG})|(?P<comment>{BRACE_COMMENT})|\S+", _unguarded(text)):
        if found["tag"]:
            yield read_tag(found[0])
        else:
            yield [read_comment(found[0])] if found["comment"] else found[0]
