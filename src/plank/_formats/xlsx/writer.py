"""Writing a workbook: one sheet, with the columns of CSV."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from shutil import copyfileobj
from tempfile import TemporaryFile, gettempdir
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from plank._messages import Fault, Language, _, ngettext
from plank._records import Game

from ..csv.headings import COLUMNS
from ..csv.writer import rows_of
from ..game_text import Notation
from .sheets import MAX_UNPACKED, unpacked_size

_MAX_CELL = 32_767
"""Characters, as Excel counts them."""
_MAX_ROWS = 1 << 20
_TEXT = "@"
"""The number format under which whatever is typed stays text."""
_WIDTHS = {"move": 16, "plate": 16, "mark": 13, "comment": 40, "result": 12, "tags": 40}
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write(game: Game, notation: Notation, language: Language, one_line: bool) -> list[str]:
    """Each row as a JSON array, still lacking its first cell."""
    rows = rows_of(game, language)
    values = [[_value(row.get(name)) for name in COLUMNS[1:]] for row in rows]
    return [json.dumps(row, ensure_ascii=False) for row in values]


def _value(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
    if len(text) > _MAX_CELL // 2 and len(text.encode("utf-16-le")) > 2 * _MAX_CELL:
        message = ngettext(
            "a workbook's cell holds at most {count} character, and this game needs more",
            "a workbook's cell holds at most {count} characters, and this game needs more",
            _MAX_CELL,
        )
        raise Fault("limit", message, help=_("keep it in its own notation, or drop its comments"))
    return text or None


def pack(games: Iterable[list[str]], file: BinaryIO) -> None:
    """Raises `limit` rather than write a workbook that could not be opened."""
    try:
        gettempdir()
    except FileNotFoundError:  # That is what Python says if every such folder is full.
        raise OSError(_("there is no room for a temporary file")) from None
    workbook = Workbook(write_only=True)
    workbook.properties.creator = "plank"
    sheet = workbook.create_sheet("Plank")
    sheet.freeze_panes = "A2"
    for index, name in enumerate(COLUMNS, 1):
        column = sheet.column_dimensions[get_column_letter(index)]
        column.width = _WIDTHS.get(name, 9)
        if name not in ("game", "number"):
            column.number_format = _TEXT
    header = [_cell(sheet, name) for name in COLUMNS]
    for cell in header:
        cell.font = Font(bold=True)
    with TemporaryFile() as packed:
        try:
            sheet.append(header)
            count = 1
            for number, rows in enumerate(games, 1):
                if (count := count + len(rows)) > _MAX_ROWS:
                    raise _too_many()
                for row in rows:
                    sheet.append([number, *(_cell(sheet, value) for value in json.loads(row))])
            with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
                ExcelWriter(workbook, archive).write_data()
        except BaseException:
            _abandon(sheet)
            raise
        if unpacked_size(packed) > MAX_UNPACKED:
            raise _too_many()
        packed.seek(0)
        copyfileobj(packed, file)


def _abandon(sheet: Any) -> None:
    """Close what openpyxl has open, or it would try again to write, and print a traceback."""
    if writer := sheet._writer:
        for step in (lambda: sheet._rows.close()), writer.close, writer.cleanup:
            with suppress(Exception):
                step()


def _cell(sheet: Any, value: object) -> Any:
    if not isinstance(value, str):
        return value
    cell = WriteOnlyCell(sheet, value)
    cell.data_type, cell.number_format = "s", _TEXT
    return cell


def _too_many() -> Fault:
    message = _("there are too many moves for one workbook; write CSV, or fewer games")
    return Fault("limit", message)
