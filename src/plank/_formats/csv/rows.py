"""The rows of a sheet, including those that a spreadsheet has folded into one cell.

A spreadsheet that expects semicolons puts each line of a file with commas in its first column, and
cuts it only at the semicolons in comments. Saved again, the line is itself quoted as a cell.
"""

import re
from typing import NamedTuple

from .cells import DELIMITERS, QUOTED_TEXT, Cell, first_unclosed, line_end, read_row
from .move_cells import is_move

_NEVER_QUOTED = ("game", "number", "move")
"""In one of these columns, a quoted cell with a delimiter in it can only be a folded row."""
_MOST_LINES = 1000
"""In one folded row."""


class Row(NamedTuple):
    cells: list[Cell]
    end: int
    """The offset of its line break."""
    unclosed: Cell | None = None
    """A cell whose quotes do not match. The row is taken to end with that cell's first line."""
    seen: int = 0
    """How far the text was looked at, if past `end`."""


def row_at(text: str, at: int, delimiter: str, columns: tuple[str, ...]) -> Row:
    first = columns[0] if columns else ""
    if text.startswith('"', at) and first in _NEVER_QUOTED and _is_folded(text, at, delimiter):
        return _unfolded_row(text, at, delimiter)
    cells, end = read_row(text, at, delimiter)
    if unclosed := first_unclosed(text, cells):
        cells = [cell for cell in cells if cell.start < unclosed.start]
        return Row(cells, line_end(text, unclosed.start), unclosed, end)
    if first == "game" and delimiter != ";" and not cells[-1].text.strip(";"):
        cells[-1] = cells[-1]._replace(text="")  # Empty cells beside a folded row.
    return Row(cells, end)


def _is_folded(text: str, at: int, delimiter: str) -> bool:
    line = text[at : line_end(text, at)]
    found = re.match(f'"({QUOTED_TEXT})"', line)
    first, *others = found[1].split(delimiter) if found else [""]
    if not (found and others and (first.rstrip(".").isdigit() or is_move(first))):
        return False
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
