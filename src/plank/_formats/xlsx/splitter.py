"""Cutting a workbook into games, one sheet after another."""

import re
import warnings
from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import islice
from typing import IO, TypeVar

from plank._messages import Fault, _
from plank._notation.tokens.lookalikes import TAG_START
from plank._notation.tokens.short import PLATE

from ..csv.cells import is_move, is_movetext, read_row
from ..csv.headings import PLAYER_COLUMNS, column_named, header_at, no_moves, read_header
from ..csv.splitter import CsvSplitter
from ..game_text import ColumnJobs, GameText, SplitDetails, whole_file_fault
from ..splitting import DamagedArchive
from .sheets import MAX_UNPACKED, CellWarning, Sheets, is_strict, unpacked_size

T = TypeVar("T")

_ROWS_AT_A_TIME = 500


class _SheetSplitter(CsvSplitter):
    kind = "xlsx"


def split_file(file: IO[bytes], name: str, jobs: ColumnJobs = ()) -> Iterator[list[GameText]]:
    try:
        fault = _refusal(file) or (yield from _split_sheets(file, name, jobs))
    except DamagedArchive as damage:
        fault = Fault("bad-archive", damage.message, help=_("get a whole copy, or save it again"))
    if fault:
        yield [whole_file_fault(name, "xlsx", fault)]


def _refusal(file: IO[bytes]) -> Fault | None:
    if unpacked_size(file) > MAX_UNPACKED:
        message = _("unpacked, this workbook is larger than {limit} MiB", limit=MAX_UNPACKED >> 20)
        advice = _("save the sheets that have moves as CSV, which has no such limit")
        return Fault("limit", message, help=advice)
    if _guarded(lambda: is_strict(file)):
        message = _(
            "this is a Strict Open XML workbook; save it as an Excel Workbook (.xlsx) or as CSV"
        )
        return Fault("other-file-type", message)
    return None


def _split_sheets(
    file: IO[bytes], name: str, jobs: ColumnJobs
) -> Generator[list[GameText], None, Fault | None]:
    """Returns what to say if no sheet has games."""
    sheets = _guarded(lambda: Sheets(file, jobs))
    games, passed_over = 0, []
    for sheet in sheets.names:
        if _has_games(_chunks(sheets.lines(sheet, [])), jobs):
            splitter = _SheetSplitter(name, jobs)
            splitter.games = games
            yield from _split_sheet(sheets, sheet, splitter, name)
            games = splitter.games
        else:
            passed_over.append(sheet)
    tops = ((sheet, next(_chunks(sheets.lines(sheet, [])), "")) for sheet in passed_over)
    if len(passed_over) < len(sheets.names):
        for sheet, top in tops:
            if _has_results(top) and (fault := _unread_table(top)):
                warning = CellWarning(1, 1, Fault("left-out", fault.message, help=fault.help))
                yield [_alone(name, sheet, warning, games or 1)]
        return None
    for _sheet, top in tops:
        if fault := _unread_table(top):
            return fault
    advice = _("a sheet needs a header with a column named 'move'")
    return Fault("syntax", _("no sheet of this workbook has moves"), help=advice)


def _unread_table(text: str) -> Fault | None:
    """What to say about the first table in a text, whose headings are not known."""
    tables = (no_moves(text, line.start()) for line in re.finditer(".+", text))
    return next(filter(None, tables), None)


def _alone(name: str, sheet: str, warning: CellWarning, game: int) -> GameText:
    """A warning that comes with no game's text."""
    details = SplitDetails(warnings=(warning.fault,), is_game=False, sheet=sheet)
    return GameText(name, game, warning.row, warning.column, "", "xlsx", details)


def _split_sheet(
    sheets: Sheets, sheet: str, splitter: CsvSplitter, name: str
) -> Iterator[list[GameText]]:
    """Its games, each followed by the warnings about its cells that its text cannot show."""
    alone = partial(_alone, name, sheet)
    if sheets.is_hidden(sheet):
        advice = _("show the sheet or, if its games should not count, delete it")
        fault = Fault("hidden-sheet", _("this sheet is hidden, but it is read"), help=advice)
        yield [alone(CellWarning(1, 1, fault), splitter.games + 1)]
    due = _guarded(lambda: sheets.notes(sheet))
    for batch in splitter.split(_chunks(sheets.lines(sheet, due))):
        due.sort(key=lambda each: each[:2], reverse=True)
        game_texts = []
        for each in batch:
            # What is wrong with a whole sheet has no text.
            details, line = each.details._replace(sheet=sheet), each.line if each.text else 1
            game_texts.append(each._replace(line=line, details=details))
            while due and due[-1].row < each.line + each.text.count("\n"):
                game_texts.append(alone(due.pop(), each.game))
        yield game_texts
    if due:
        yield [alone(each, splitter.games or 1) for each in sorted(due, key=lambda each: each[:2])]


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


def _has_results(text: str) -> bool:
    """Whether a sheet that cannot be read seems to list games, and not pupils or rooms."""
    for line in text.splitlines():
        columns = [column_named(cell.text) for cell in read_row(line, 0, ",")[0] if cell.text]
        if "result" in columns:
            return sum(each is None or each in PLAYER_COLUMNS for each in columns) > 1
    return False


def _has_games(chunks: Iterator[str], jobs: ColumnJobs) -> bool:
    """A list of pupils or a timetable has none, even with a column named "Moves" or "From"."""
    header = None
    for index, chunk in enumerate(chunks):
        for found in re.finditer(".+", chunk):
            line = found[0]
            cell = header.main_cell(line) if header else ""
            if is_move(cell) or is_movetext(cell):
                return True
            own = read_header(line, jobs)
            if own or not (index or header):  # The players' names are sought only near the top.
                own = header_at(chunk, found.start(), None, jobs, True) or own
            if own and (own.has_pairings or own.players):
                return True
            if own and own.is_firm and "move" in own.columns and not own.tentative:
                return True
            header = own or header
            for text, _start, _end in read_row(line, 0, ",")[0]:
                if re.match(TAG_START, text) or re.search(rf"\b{PLATE}:\w+[0-9]", text):
                    return True
    return False
