"""The cells of a row with their places, which the csv module does not give."""

import re
from functools import cache
from typing import NamedTuple

DELIMITERS = ",;\t"
QUOTED_TEXT = '(?:[^"]++|"")*+'


class Cell(NamedTuple):
    text: str
    start: int
    end: int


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
