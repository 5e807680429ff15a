"""Cutting a workbook into games, one sheet after another."""

import re
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, TypeVar

from plank._messages.findings import Fault
from plank._messages.translation import _
from plank._notation.tokens.lookalikes import TAG_START
from plank._notation.tokens.short import PLATE

from ..csv.cells import read_row
from ..csv.headings import read_header
from ..csv.move_cells import is_move
from ..csv.splitter import CsvSplitter
from ..game_text import GameText, whole_file_fault
from ..splitting import DamagedArchive
from .limits import MAX_UNPACKED, unpacked_size
from .sheets import Sheets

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
        if header and header.is_firm and "move" in header.columns and not header.doubtful:
            return True
        for cell in read_row(line, 0, ",")[0]:
            if re.match(TAG_START, cell.text) or re.search(rf"\b{PLATE}:\w+[0-9]", cell.text):
                return True
    return False
