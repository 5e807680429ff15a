"""The columns of a sheet, and telling its header from a row whose text happens to be like one."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from plank._notation.tokens.common import BLANK
from plank._records.tag_names import KNOWN_TAGS, PLAYER_TAGS, SPANISH_TAGS, english_name

from ..move_fields import TURN_FIELDS
from .cells import DELIMITERS, is_move, line_end, read_row, row_at, stands_for_result, unfold

COLUMNS = ("game", *TURN_FIELDS, "comment", "result", "tags", "intro", "before", "outro")
"""Those that plank writes."""

_SPANISH_TAG_COLUMNS = {
    name: name[:-1].capitalize() + (name[-1].upper() if tag in PLAYER_TAGS else name[-1])
    for name, tag in SPANISH_TAGS.items()
    if tag != "Result"
}
TAG_COLUMNS = {name.lower(): name for name in KNOWN_TAGS if name != "Result"} | _SPANISH_TAG_COLUMNS

_OTHER_NAMES = {
    "#": "number",
    "color": "colour",
    "comments": "comment",
    "partida": "game",
    "número": "number",
    "jugada": "move",
    "comentario": "comment",
    "resultado": "result",
}
# Sheets that use these for something else have always been read, so each gives way: to a firm
# heading for the same thing, and to a game that is valid only without it.
_TENTATIVE_NAMES = {
    **dict.fromkeys(("moves", "jugadas", "movimiento", "movimientos"), "move"),
    **dict.fromkeys(("numero", "nu\u0301mero", "nº", "n.º", "n°"), "number"),
    "comentarios": "comment",
    **{name: name for name in _SPANISH_TAG_COLUMNS},
}
_KNOWN = {*COLUMNS, *TAG_COLUMNS} - set(_SPANISH_TAG_COLUMNS)
_LOOK_AHEAD = 50
"""Lines."""


class Header(NamedTuple):
    delimiter: str
    columns: tuple[str, ...]
    """Their names. A heading that is left out stands for itself, and may be empty."""
    unknown: tuple[str, ...]
    """The headings of the columns that are left out."""
    tentative: tuple[tuple[str, str], ...]
    """Each name and heading that counts only if a game is valid with it."""
    is_firm: bool
    """False if the line could well be a title, as "Moves" could."""

    def move_cell(self, line: str) -> str:
        """What a line has in the column of moves."""
        index = self.columns.index("move" if "move" in self.columns else "to")
        cells = row_at(line, 0, self.delimiter, self.columns).cells
        return cells[index].text if index < len(cells) else ""

    def fits(self, line: str) -> bool:
        return is_move(cell := self.move_cell(line)) or stands_for_result(cell)


def _heading(text: str) -> str:
    name = re.sub(BLANK, "", text).lower().strip('"')
    return _OTHER_NAMES.get(name, name)


def _has_moves(names: Iterable[str]) -> bool:
    return "move" in (names := set(names)) or {"from", "to"} <= names


def _header(line: str, delimiter: str) -> Header | None:
    headings = [_heading(cell.text) for cell in read_row(line, 0, delimiter)[0]]
    is_firm = _has_moves(headings)
    if delimiter == "," and len(headings) > 1:
        headings[-1] = _heading(headings[-1].rstrip(";"))  # Empty cells beside a folded row.
    if any(re.fullmatch(r"(?:\S*[:-]|[rwba])?[abc]-?[0-9]+\W*", each) for each in headings):
        return None
    roles = set(headings) & _KNOWN
    has_moves = _has_moves(roles)
    columns, unknown, tentative = [], [], []
    for heading in headings:
        name = heading if heading in _KNOWN else _TENTATIVE_NAMES.get(heading, "")
        if name and heading not in _KNOWN:
            role = english_name(name).lower()
            name = "" if role in roles else name
            roles.add(role)
            tentative += [(name, heading)] if name and (name != "move" or has_moves) else []
        unknown += [heading] if heading and not name else []
        columns.append(name or (f"({heading})" if heading in TAG_COLUMNS else heading))
    if not _has_moves(columns):
        return None
    return Header(delimiter, tuple(columns), tuple(unknown), tuple(tentative), is_firm)


def read_header(line: str) -> Header | None:
    """What a line says, if it could be a header."""
    if not re.search("(?i)mov[ei]|jugada|from", line):
        return None
    line = line.removesuffix("\n")
    delimiters = sorted(DELIMITERS, key=line.count, reverse=True)
    headers = list(filter(None, (_header(line, each) for each in delimiters)))
    if not headers and line.startswith('"'):
        folded = (_header(unfold(line, 0, each)[0], each) for each in delimiters)
        headers = [each._replace(is_firm=False) for each in folded if each]
    return max(headers, key=lambda header: header.is_firm, default=None)


def _lines_after(text: str, at: int, is_whole: bool) -> Iterator[str | None]:
    """The next few. None stands for one that has not all come yet."""
    for _count in range(_LOOK_AHEAD):
        start, at = at + 1, line_end(text, at + 1)
        if at == len(text) and not is_whole:
            yield None
        if start >= len(text):
            return
        yield text[start:at]


def _is_only_headings(header: Header) -> bool:
    """One among empty cells does not count: it may be a comment that says "move"."""
    return not header.unknown and (len(header.columns) == 1 or sum(map(bool, header.columns)) > 1)


def _is_heading_of_moves(text: str) -> bool:
    return _TENTATIVE_NAMES.get(name := _heading(text), name) in ("move", "to")


def is_header(
    header: Header, current: Header | None, text: str, start: int, is_whole: bool
) -> bool | None:
    """Whether the line at `start` is a header, given the one in force. None to see more."""
    end = line_end(text, start)
    line = text[start:end]
    if current is None:
        if header.is_firm:
            return True
    elif current.fits(line):
        return False
    elif _is_only_headings(header) or _is_heading_of_moves(current.move_cell(line)):
        return True
    # The first row with a move in it decides.
    for following in _lines_after(text, end, is_whole):
        if following is None:
            return None
        if current and current.fits(following):
            return False
        if header.fits(following):
            return True
        if current is None and read_header(following):
            return False
    return current is None
