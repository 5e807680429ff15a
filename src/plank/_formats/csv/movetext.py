"""Cells that hold many moves, which the reader of short notation and words reads.

It is given the rows with everything else blanked out, so its places are those of the sheet.
"""

import re
from collections.abc import Sequence
from itertools import chain

from plank._messages.findings import Edit, Fault, Fix, Place, Span
from plank._messages.translation import _
from plank._notation.tokens.common import SQUARE
from plank._notation.tokens.short import PASS
from plank._records.draft import Draft

from ..game_text import GameText
from ..table import reader_of, splitter_of
from .cells import Cell, as_cell

_WITH_QUOTES = re.compile(r"\{[^{}]*\}|\[[^\[\]\n]*\]|[^\s{\[]+")
"""Each of these stays in one piece when its doubled quotes become single."""


def inside(text: str, cell: Cell) -> Span:
    """The span of a cell's text, without its quotes and its outer spaces."""
    raw = text[cell.start : cell.end].strip()
    start = text.index(raw, cell.start)
    if raw.startswith('"'):
        raw = raw[1:-1].strip()
        start = text.index(raw, start + 1)
    return start, start + len(raw)


def _is_quoted(text: str, cell: Cell) -> bool:
    return text[cell.start : cell.end].lstrip().startswith('"')


def only_cells(text: str, cells: Sequence[Cell]) -> str:
    """The text of these cells, each on a new line and at the offset that it has in the rows."""
    kept = ""
    for cell in cells:
        start, end = inside(text, cell)
        raw = text[start:end].replace("\r", "\n")
        if _is_quoted(text, cell):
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


def read_movetext(game_text: GameText, cells: Sequence[Cell], end: int | None) -> Draft:
    """The game in these cells, up to the offset `end`."""
    text = only_cells(game_text.text, cells)[:end]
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
    edits = edits_in_cells(fix.edits, game_text, cells)
    return fix._replace(edits=tuple(edits)) if edits else None


def edits_in_cells(edits: Sequence[Edit], game_text: GameText, cells: Sequence[Cell]) -> list[Edit]:
    """Edits of the cells' text as edits of the rows. Empty if one reaches beyond its cell."""
    text, delimiter = game_text.text, game_text.details.delimiter
    made: list[Edit] = []
    count = 0
    for cell in cells:
        start, end = inside(text, cell)
        own = sorted(
            (int(left), int(right), new)
            for (left, right), new in edits
            if start <= int(left) <= int(right) <= end
        )
        count += len(own)
        if _is_quoted(text, cell):
            for left, right, new in own:
                if text.count('"', start, left) % 2 or text.count('"', start, right) % 2:
                    return []  # Between the halves of a doubled quote.
                made.append(Edit((left, right), new.replace('"', '""')))
        elif all(as_cell(new, delimiter) == new for _left, _right, new in own):
            made += [Edit((left, right), new) for left, right, new in own]
        else:
            whole = text[start:end]
            for left, right, new in reversed(own):
                whole = whole[: left - start] + new + whole[right - start :]
            made.append(Edit((start, end), as_cell(whole, delimiter)))
    return made if count == len(edits) else []
