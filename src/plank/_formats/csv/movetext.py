"""Cells that hold many moves, which the reader of short notation and words reads.

It is given the rows with everything else blanked out, so its places are those of the sheet.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from plank._messages import Edit, Fault, Fix, Language, Place, _
from plank._notation.tokens.common import BRACE_COMMENT, LINE_COMMENT, SQUARE
from plank._notation.tokens.short import PASS, PLATE
from plank._records import Draft

from ..editing import Change, changed
from ..game_text import NO_DETAILS, GameText
from ..move_columns import Unusual
from ..table import reader_of, splitter_of
from ..text.reader import read_moves
from .cells import Cell, as_cell, inside, is_quoted

_WITH_QUOTES = re.compile(
    rf'{BRACE_COMMENT}|{LINE_COMMENT}|\[[^"\n]*""(?:[^"\\\n]|\\""|\\.)*""|[^\s{{\[]+'
)
"""Each of these stays in one piece when its doubled quotes become single."""


def only_cells(text: str, cells: Sequence[Cell]) -> str:
    """The text of these cells, each on a new line and at the offset that it has in the rows."""
    kept = ""
    for cell in cells:
        start, end = inside(text, cell)
        raw = text[start:end].replace("\r", "\n")
        if is_quoted(text, cell):
            raw = _WITH_QUOTES.sub(lambda part: part[0].replace('""', '"').ljust(len(part[0])), raw)
        gap = start - len(kept)
        kept += "\n".rjust(gap)[:gap] + raw
    return kept


def ending_of(text: str, cell: Cell) -> Cell | None:
    """What follows a cell's last move, if that is one line with no move in it."""
    start, end = inside(text, cell)
    moves = list(re.compile(rf"(?:{SQUARE}|{PASS})[+#!?.,]*\s*").finditer(text, start, end))
    rest = text[moves[-1].end() : end] if moves else ""
    if not rest or re.search("[\r\n]", rest):
        return None
    return Cell(rest, moves[-1].end(), end)


def read_movetext_quickly(game_text: GameText, cells: Sequence[Cell], end: int | None) -> Draft:
    """Raises `Unusual` unless they are as plank writes a record."""
    text = only_cells(game_text.text, cells)[:end].strip()
    own = game_text._replace(text=text, kind="text", details=NO_DETAILS)
    if len(cells) > 1 or not (draft := reader_of("short").read_quickly(own)):
        raise Unusual
    return draft


def read_movetext(
    game_text: GameText, cells: Sequence[Cell], end: int | None, language: Language | None
) -> Draft:
    """The game in these cells, up to the offset `end`. `language` is that of the row's tags."""
    text = only_cells(game_text.text, cells)[:end]
    if language and not re.search(PLATE, text):  # Nothing in the text shows its letters.
        with suppress(Fault):
            return read_moves(text, language)
    splitter = splitter_of("short").splitter(game_text.file, None)
    first, *others = chain.from_iterable(splitter.split(iter([text])))
    start = text.index(first.text)
    details = first.details._replace(
        fault=first.details.fault and _moved(first.details.fault, start),
        warnings=tuple(_moved(each, start) for each in first.details.warnings),
        prose=tuple((left + start, right + start) for left, right in first.details.prose),
    )
    if details.fault and details.fault.code != "unclosed-comment":
        raise details.fault
    own = first._replace(text=text[: start + len(first.text)], kind="text", details=details)
    draft = reader_of("short").read(own)
    draft.warnings += details.warnings
    if others:
        at = text.index(others[0].text, len(own.text))
        place = at, at + len(others[0].text.partition("\n")[0])
        advice = _("give each game a row of its own")
        draft.errors.append(Fault("syntax", _("another game starts in this cell"), place, advice))
    for fault in (*draft.errors, *draft.warnings):
        fixes = (_fix_in_cells(fix, game_text, cells) for fix in fault.fixes)
        fault.fixes = tuple(filter(None, fixes))
    return draft


def _moved(fault: Fault, by: int) -> Fault:
    def moved(place: Place) -> Place:
        return tuple(int(offset) + by for offset in place)

    fault.place = moved(fault.place)
    fault.fixes = tuple(
        fix._replace(edits=tuple(Edit(moved(each.place), each.text) for each in fix.edits))
        for fix in fault.fixes
    )
    return fault


def _fix_in_cells(fix: Fix, game_text: GameText, cells: Sequence[Cell]) -> Fix | None:
    changes = [Change((int(place[0]), int(place[1])), new) for place, new in fix.edits]
    edits = tuple(Edit(*each) for each in escaped(changes, game_text, cells))
    return fix._replace(edits=edits) if edits else None


def escaped(changes: Sequence[Change], game_text: GameText, cells: Sequence[Cell]) -> list[Change]:
    """Changes to the text of some cells, as changes to the rows. Empty if one leaves its cell."""
    text, delimiter = game_text.text, game_text.details.delimiter
    made: list[Change] = []
    count = 0
    for cell in cells:
        start, end = whole = inside(text, cell)
        own = [each for each in changes if start <= each.span[0] <= each.span[1] <= end]
        count += len(own)
        if is_quoted(text, cell):
            if any(text.count('"', start, at) % 2 for each in own for at in each.span):
                return []  # Between the halves of a doubled quote.
            made += [Change(span, new.replace('"', '""')) for span, new in own]
        elif all(as_cell(each.text, delimiter) == each.text for each in own):
            made += own
        else:
            made.append(Change(whole, as_cell(changed(text, own, whole), delimiter)))
    return made if count == len(changes) else []
