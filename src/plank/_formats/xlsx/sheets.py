"""The sheets of a workbook, as lines of CSV.

A row is always one line, so that a finding's line is its row. A carriage return stands for a line
break within a cell.
"""

import re
from collections.abc import Iterator
from datetime import datetime, time
from functools import cached_property
from itertools import islice
from typing import IO, Any

from openpyxl import Workbook, load_workbook

from ..game_text import with_lf

# How the file format writes the characters that XML cannot hold, and text that looks like that.
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|FFF[EF]|005F)_")
_NEEDS_QUOTES = re.compile(r'[,;\t"\r]')


class Sheets:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._with_formulas = self._open(data_only=False)
        self.names = [sheet.title for sheet in self._with_formulas.worksheets]

    def _open(self, data_only: bool) -> Workbook:
        return load_workbook(self._file, read_only=True, data_only=data_only, keep_links=False)

    @cached_property
    def _with_values(self) -> Workbook:
        return self._open(data_only=True)

    def lines(self, name: str) -> Iterator[str]:
        """A formula gives its last value or, if it has never been worked out, its own text."""
        values, read = None, 0
        for number, row in enumerate(_rows(self._with_formulas, name), 1):
            cells = [cell.value for cell in row]
            if any(cell.data_type == "f" for cell in row):
                values = values or _rows(self._with_values, name)
                worked_out, read = next(islice(values, number - read - 1, None)), number
                cells = [
                    text if cell.value is None and cell.data_type == "n" else cell.value
                    for text, cell in zip(cells, worked_out, strict=True)
                ]
            while cells and cells[-1] is None:
                cells.pop()
            yield ",".join(map(_cell, cells)) + "\n"


def _rows(workbook: Workbook, name: str) -> Iterator[tuple[Any, ...]]:
    sheet: Any = workbook[name]
    sheet.reset_dimensions()  # Some programs state too small a size, and the rest would be lost.
    rows: Iterator[tuple[Any, ...]] = sheet.iter_rows()
    return rows


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = str(value)
    if "_x" in text:
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    text = with_lf(text).replace("\n", "\r")
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
