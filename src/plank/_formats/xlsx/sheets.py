"""The sheets of a workbook, as lines of CSV.

A row is always one line, so that a finding's line is its row. A carriage return stands for a line
break within a cell.
"""

import re
from collections.abc import Iterator
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cached_property
from itertools import islice
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from openpyxl.cell.text import Text
from openpyxl.comments.comment_sheet import CommentSheet
from openpyxl.packaging.relationship import get_dependents
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.xml.constants import COMMENTS_NS, SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import fromstring, iterparse

from plank._messages import Fault, _, quoted
from plank._records import english_name

from ..csv.cells import is_move
from ..csv.headings import TAG_COLUMNS, read_header
from ..game_text import ColumnJobs, with_lf

MAX_UNPACKED = 256 << 20
"""Bytes. A few megabytes of zip can hold far more, and a workbook's strings must fit in memory."""

# How the file format writes the characters that XML cannot hold, and text that looks like that.
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|FFF[EF]|005F)_")
_NEEDS_QUOTES = re.compile(r'[,;\t"\r]')
_TEXT_COLUMNS = {"comment", *(name for name in TAG_COLUMNS if english_name(name) != "Players")}
"""A number under one of these is taken as the sheet shows it. Elsewhere only its value counts."""
_FORMAT_PART = r'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|(\[[^\]]*\]|[_*].)|(.)'
"""Of a number format: text, a sign, a currency, what only sets colour or width, or a code."""


def unpacked_size(file: IO[bytes]) -> int:
    """As the file states it. `zipfile` never unpacks more than that."""
    return sum(member.file_size for member in ZipFile(file).infolist())


def is_strict(file: IO[bytes]) -> bool:
    """Whether it is a Strict Open XML workbook, in which openpyxl would find no sheets."""
    archive = ZipFile(file)
    name = next(each for each in archive.namelist() if re.fullmatch(r"xl/workbook\d*\.xml", each))
    with archive.open(name) as part:
        return b"//purl.oclc.org/ooxml/spreadsheetml/main" in part.read(1 << 12)


class CellWarning(NamedTuple):
    row: int
    column: int
    fault: Fault


class _Package(ExcelReader):
    def read_strings(self) -> None:
        """openpyxl's own undoes half of each escape, after which none can be told from text."""
        manifest: Any = self.package
        if part := manifest.find(SHARED_STRINGS):
            with self.archive.open(part.PartName[1:]) as source:
                for _event, node in iterparse(source):
                    if node.tag == f"{{{SHEET_MAIN_NS}}}si":
                        text: Any = Text.from_tree(node)
                        self.shared_strings.append(text.content)
                        node.clear()


class Sheets:
    def __init__(self, file: IO[bytes], jobs: ColumnJobs) -> None:
        self._file, self._jobs = file, jobs
        self._with_formulas = self._open(data_only=False)
        self.names = [sheet.title for sheet in self._with_formulas.wb.worksheets]

    def _open(self, data_only: bool) -> Any:
        package = _Package(self._file, read_only=True, data_only=data_only, keep_links=False)
        package.read()
        return package

    @cached_property
    def _with_values(self) -> Any:
        return self._open(data_only=True)

    def is_hidden(self, name: str) -> bool:
        return bool(self._with_formulas.wb[name].sheet_state != "visible")

    def notes(self, name: str) -> list[CellWarning]:
        """A warning for each note or comment that is pinned to a cell."""
        package, found = self._with_formulas, []
        path = next(
            link.target for sheet, link in package.parser.find_sheets() if sheet.name == name
        )
        folder, _slash, part = path.rpartition("/")
        if (links := f"{folder}/_rels/{part}.rels") not in package.valid_files:
            return []
        for link in get_dependents(package.archive, links).find(COMMENTS_NS):
            notes: Any = CommentSheet.from_tree(fromstring(package.archive.read(link.target)))
            for cell, note in notes.comments:
                message = _("the note {text} is left out", text=quoted(note.text))
                advice = _("move it to a column named 'comment' to keep it")
                fault = Fault("left-out", message, help=advice)
                found.append(CellWarning(*coordinate_to_tuple(cell.partition(":")[0]), fault))
        return found

    def lines(self, name: str, warnings: list[CellWarning]) -> Iterator[str]:
        """A formula gives its last value or, with a warning, its own text if it has none."""
        values, read = None, 0
        text_columns: set[int] | None = None
        for number, row in enumerate(_rows(self._with_formulas, name), 1):
            cells = [cell.value for cell in row]
            if any(cell.data_type == "f" for cell in row):
                values = values or _rows(self._with_values, name)
                worked_out, read = next(islice(values, number - read - 1, None)), number
                for index, cell in enumerate(worked_out):
                    if cell.value is not None or cell.data_type != "n":
                        cells[index] = cell.value
                    elif row[index].data_type == "f":
                        cells[index] = _formula_text(cells[index])
                        warnings.append(CellWarning(number, index + 1, _no_value()))
            numbers = [index for index, value in enumerate(cells) if type(value) in (int, float)]
            if text_columns is not None:
                shown = [index for index in numbers if index in text_columns]
            else:  # Above any header that plank knows, a number may be a player's name.
                shown = [] if any(is_move(str(value)) for value in cells) else numbers
            for index in shown:
                cells[index] = _as_shown(cells[index], row[index].number_format)
            while cells and cells[-1] is None:
                cells.pop()
            line = ",".join(map(_cell, cells)) + "\n"
            header = None if numbers else read_header(line, self._jobs)
            if header and (text_columns is None or sum(map(bool, header.columns)) > 1):
                text_columns = {
                    at for at, each in enumerate(header.columns) if each in _TEXT_COLUMNS
                }
            yield line


def _rows(package: Any, name: str) -> Iterator[tuple[Any, ...]]:
    sheet = package.wb[name]
    sheet.reset_dimensions()  # Some programs state too small a size, and the rest would be lost.
    rows: Iterator[tuple[Any, ...]] = sheet.iter_rows()
    return rows


def _formula_text(formula: object) -> str:
    """openpyxl gives an object for an array formula, and one with no text for a data table."""
    return formula if isinstance(formula, str) else getattr(formula, "text", None) or "=TABLE()"


def _no_value() -> Fault:
    message = _("this formula has never been worked out, so its own text is read")
    return Fault("formula-text", message, help=_("open the workbook in a spreadsheet, and save it"))


def _as_shown(value: float, number_format: str) -> str | float:
    """With its format's zeros, decimals and words. Any other kind of format is passed over."""
    sections = number_format.split(";")
    has_own = (value < 0 and len(sections) > 1) or (value == 0 and len(sections) > 2)
    section = sections[(1 if value < 0 else 2) if has_own else 0]
    parts = [("".join(found[:3]), found[4]) for found in re.findall(_FORMAT_PART, section)]
    codes = "".join(code for _text, code in parts)
    whole_codes, _point, decimal_codes = re.sub("[^0#.,]", "", codes).partition(".")
    count = len(re.findall("[0#]", whole_codes))
    if re.search("(?i)[a-z/@?]", codes) or not count or abs(value) >= 1e15:
        return value
    places = len(re.findall("[0#]", decimal_codes))
    exact = abs(Decimal(repr(value))) * 100 ** codes.count("%")
    rounded = exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP, Context(prec=999))
    whole, _point, decimals = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(whole_codes.count("0"))
    if "," in whole_codes:
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole)
    decimals = decimals.rstrip("0").ljust(decimal_codes.count("0"), "0")
    # The digits fill the format's places, and the first place takes any that are left over.
    first = max(1, len(whole) - count + 1)
    filling = iter(
        [*[""] * (count - len(whole)), *filter(None, [whole[:first]]), *whole[first:], *decimals]
    )
    shown = "".join(
        next(filling, "") if code in ("0", "#") else text + code.strip(",") for text, code in parts
    )
    return ("-" if value < 0 and not has_own else "") + shown


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime):  # A form's timestamp has a fraction that is never shown.
        value = value.date() if value.time() == time() else value.replace(microsecond=0)
    elif isinstance(value, float):
        value = int(value) if value.is_integer() else f"{value:.15g}"
    text = str(value)
    if "_x" in text:
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    text = with_lf(text).replace("\n", "\r")
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
