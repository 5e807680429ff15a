"""The quick reading of a sheet: a move on every row, and every field as plank writes it.

It compares whole columns at a time, in any order and with any delimiter, and gives up at anything
else.
"""

import csv
import re
from functools import lru_cache
from io import StringIO

from plank._notation import MAX_DIGITS, Result
from plank._notation.tokens.standard import SIMPLE_NAME, SIMPLE_VALUE
from plank._records import Branch, Draft, tag_alphabet

from ..game_text import GameText
from ..move_columns import Unusual, check_fields, filled, language_of, moves_of, set_signs
from ..move_fields import MOVE_FIELDS, start_of
from .cells import comments_in, is_resignation, read_result_cell
from .headings import COLUMNS

Columns = dict[str, tuple[str, ...]]

_TAG = re.compile(rf'\[({SIMPLE_NAME}) "({SIMPLE_VALUE})"\] ?')
_KNOWN = frozenset(COLUMNS)


def read_columns(game_text: GameText) -> Draft | None:
    text, details = game_text.text, game_text.details
    if (
        details.is_own_layout
        or "move" not in details.columns
        or not _KNOWN.issuperset(details.columns)
    ):
        return None
    if "\r" in text or (details.delimiter != ";" and ";" in text and ";\n" in f"{text}\n"):
        return None  # A line break in a workbook's cell, or the padding beside a folded row.
    try:
        rows = csv.reader(StringIO(text), delimiter=details.delimiter, strict=True)
        return _game(dict(zip(details.columns, zip(*rows, strict=True), strict=True)))
    except (Unusual, csv.Error, ValueError):
        return None


def _game(columns: Columns) -> Draft:
    written = columns["move"]
    size = len(written)
    if (labels := columns.get("game")) and (
        labels.count(labels[0]) < size or not labels[0].isdigit()
    ):
        raise Unusual
    tags = _tags(_only(columns, "tags", 0))
    language = tag_alphabet(tags) or language_of(written[0])
    branch = Branch(moves_of(written, language))
    check_fields(branch.moves, [columns.get(name) for name in MOVE_FIELDS[1:]], "")
    branch.intro = _comments(_only(columns, "intro", 0))
    branch.outro = _comments(_only(columns, "outro", -1))
    _add_notes(branch, columns)

    draft = Draft(tags, branch, None, language)
    draft.result = _result(draft, _only(columns, "result", -1))
    if numbers := columns.get("number"):
        draft.first_number = int(numbers[0])
        if numbers != _numbers(draft.first_number, size):
            raise Unusual
    if seats := columns.get("seat"):
        draft.seats = "".join(seats)
        if len(draft.seats) != size or "" in seats:
            raise Unusual
    return draft


def _only(columns: Columns, name: str, index: int) -> str:
    """The cell in one row of a column that is otherwise empty."""
    column = columns.get(name, ("",))
    if column.count("") + bool(column[index]) != len(column):
        raise Unusual
    return column[index]


def _tags(cell: str) -> list[tuple[str, str]]:
    parts = _TAG.split(cell)
    if any(parts[::3]):
        raise Unusual
    return list(zip(parts[1::3], parts[2::3], strict=True))


def _comments(cell: str) -> list[str]:
    if cell != cell.strip():  # The csv module differs from the close reading over these.
        raise Unusual
    return comments_in(cell)


def _add_notes(branch: Branch, columns: Columns) -> None:
    empty = ("",) * len(branch.moves)
    marks, glyphs, before, after = (
        columns.get(name, empty) for name in ("mark", "glyph", "before", "comment")
    )
    set_signs(branch, marks, glyphs, "")
    for index in filled(before, ""):
        branch.own_note(index).before = _comments(before[index])
    for index in filled(after, ""):
        branch.own_note(index).comments = _comments(after[index])


def _result(draft: Draft, cell: str) -> Result | None:
    if not cell:
        return None
    if is_resignation(cell) or not (result := read_result_cell(cell, start_of(draft).players)):
        raise Unusual
    return result


@lru_cache(64)
def _short_numbers(first: int, size: int) -> tuple[str, ...]:
    return tuple(map(str, range(first, first + size)))


def _numbers(first: int, size: int) -> tuple[str, ...]:
    if first + size > 10**MAX_DIGITS:
        raise Unusual
    return (_short_numbers if size < 100 else _short_numbers.__wrapped__)(first, size)
