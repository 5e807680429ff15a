"""Cutting a workbook into games, one sheet after another.

Each sheet becomes lines of CSV. A row is always one line, so that a finding's line is its row. A
carriage return stands for a line break within a cell.
"""

import re
import warnings
from collections.abc import Callable, Iterator
from datetime import datetime, time
from functools import cached_property
from itertools import islice
from typing import IO, Any, TypeVar
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook

from plank._messages.findings import Fault
from plank._messages.translation import _
from plank._notation.tokens.lookalikes import TAG_START
from plank._notation.tokens.short import PLATE

from ..csv.cells import is_move, read_row
from ..csv.headings import read_header
from ..csv.splitter import CsvSplitter
from ..game_text import GameText, whole_file_fault, with_lf
from ..splitting import DamagedArchive

MAX_UNPACKED = 256 << 20
"""Bytes. A few megabytes of zip can hold far more, and a workbook's strings must fit in memory."""
MAX_CELL = 32_767
"""Characters, as Excel counts them."""
MAX_ROWS = 1 << 20


def unpacked_size(file: IO[bytes]) -> int:
    """As the file states it. `zipfile` never unpacks more than that."""
    members = ZipFile(file).infolist()
    return sum(member.file_size for member in members)


T = TypeVar("T")

_ROWS_AT_A_TIME = 500


class _SheetSplitter(CsvSplitter):
    kind = "xlsx"


def split_file(file: IO[bytes], name: str) -> Iterator[list[GameText]]:
    if unpacked_size(file) > MAX_UNPACKED:
        message = _("unpacked, this workbook is larger than {limit} MiB", limit=MAX_UNPACKED >> 20)
        advice = _("save the sheets that have moves as CSV, which has no such limit")
        yield [whole_file_fault(name, "xlsx", Fault("limit", message, help=advice))]
        return
    games, has_moves = 0, False
    try:
        sheets = _guarded(lambda: Sheets(file))
        for sheet in sheets.names:
            if _has_moves(_chunks(sheets.lines(sheet))):
                splitter = _SheetSplitter(name)
                splitter.games = games
                for batch in splitter.split(_chunks(sheets.lines(sheet))):
                    yield [_in_sheet(game_text, sheet) for game_text in batch]
                games, has_moves = splitter.games, True
    except DamagedArchive as damage:
        advice = _("get a whole copy, or save it again")
        yield [whole_file_fault(name, "xlsx", Fault("bad-archive", damage.message, help=advice))]
        return
    if not has_moves:
        advice = _("a sheet needs a header with a column named 'move'")
        fault = Fault("syntax", _("no sheet of this workbook has moves"), help=advice)
        yield [whole_file_fault(name, "xlsx", fault)]


def _in_sheet(game_text: GameText, sheet: str) -> GameText:
    line = game_text.line if game_text.text else 1  # What is wrong with a whole sheet has no text.
    return game_text._replace(line=line, details=game_text.details._replace(sheet=sheet))


def _guarded(action: Callable[[], T]) -> T:
    """Do a step of openpyxl's, which warns of styles it drops and may raise anything at damage."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return action()
    except Exception:
        raise DamagedArchive(_("this workbook is damaged")) from None


def _chunks(lines: Iterator[str]) -> Iterator[str]:
    rows: list[str] = []
    try:
        while _guarded(lambda: rows.extend(islice(lines, _ROWS_AT_A_TIME))) or rows:
            yield "".join(rows)
            rows.clear()
    except DamagedArchive:
        yield from ["".join(rows)] if rows else []
        raise


def _has_moves(chunks: Iterator[str]) -> bool:
    """A list of pupils or a timetable has none, even with a column named "Moves" or "From"."""
    header = None
    for line in (line for chunk in chunks for line in chunk.split("\n") if line):
        if header and is_move(header.move_cell(line)):
            return True
        header = read_header(line) or header
        if header and header.is_firm and "move" in header.columns and not header.tentative:
            return True
        for cell in read_row(line, 0, ",")[0]:
            if re.match(TAG_START, cell.text) or re.search(rf"\b{PLATE}:\w+[0-9]", cell.text):
                return True
    return False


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
