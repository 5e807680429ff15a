"""Getting at what was typed in each format, and adding a comment beside it."""

import json
import re
from abc import ABC, abstractmethod
from typing import NamedTuple

from plank._formats.csv.cells import Cell, read_row
from plank._formats.csv.rows import row_at
from plank._formats.game_text import GameText, Notation
from plank._formats.json.values import locate
from plank._formats.reading import Locator
from plank._messages.findings import Place, Span
from plank._notation.tags_and_comments import write_comment
from plank._notation.tokens import slips

from .candidates import Change

_END_OF_TURN = re.compile(slips.END_OF_TURN)


class Field(NamedTuple):
    text: str
    span: Span
    """With the quotes around it, if it has any."""


class Fields(ABC):
    """One game's text, seen as fields: the moves of a text, the values of JSON, or cells."""

    def __init__(self, game_text: GameText) -> None:
        self.game_text = game_text
        self.text = game_text.text
        self.span = Locator(game_text).span

    @abstractmethod
    def at(self, place: Place) -> Field: ...

    @abstractmethod
    def of_move(self, place: Place) -> dict[str, Field]:
        """By name, the fields of the move that has a field at this place."""

    @abstractmethod
    def comment(self, place: Place, text: str) -> list[Change]:
        """Add a comment after the move or result at a place. Empty if there is nowhere for it."""

    def replaced(self, field: Field, new: str, old: str | None = None) -> tuple[Change, ...]:
        """Put new text in place of a field's, or of a part of it. Empty if escapes hide that."""
        old = field.text if old is None else old
        start = self.text.rfind(old, *field.span)
        return (Change((start, start + len(old)), new),) if old and start >= 0 else ()


class _Text(Fields):
    def at(self, place: Place) -> Field:
        start, end = self.span(place)
        return Field(self.text[start:end], (start, end))

    def of_move(self, place: Place) -> dict[str, Field]:
        return {"move": self.at(place)}

    def comment(self, place: Place, text: str) -> list[Change]:
        end = self.span(place)[1]
        if signs := _END_OF_TURN.match(self.text, end):
            end = signs.end()
        return [Change((end, end), f" {write_comment(text)}")]


class _Json(Fields):
    def _value(self, path: Place) -> tuple[object, Span]:
        start, end = locate(self.text, path)
        return json.loads(self.text[start:end], parse_int=str, parse_float=str), (start, end)

    def at(self, place: Place) -> Field:
        value, span = (
            self._value(place) if place[:1] == ("$",) and place[1:] else ("", self.span(place))
        )
        return Field(value.strip() if isinstance(value, str) else "", span)

    def of_move(self, place: Place) -> dict[str, Field]:
        move = self._value(place[:-1])[0]
        names = list(move) if isinstance(move, dict) else ["move"]
        return {name: field for name in names if (field := self.at((*place[:-1], name))).text}

    def comment(self, place: Place, text: str) -> list[Change]:
        if place[:1] != ("$",) or len(place) < 2:
            return []
        path, key = (place[:-1], "comments") if place[1] == "moves" else (("$",), "outro")
        owner, (start, end) = self._value(path)
        item = json.dumps(text, ensure_ascii=False)
        if not isinstance(owner, dict):  # A move may be just a string.
            return [
                Change((start, start), '{"move": '),
                Change((end, end), f', "{key}": [{item}]}}'),
            ]
        if key not in owner:
            return [self._added(end, f', "{key}": [{item}]')]
        span = locate(self.text, (*path, key))
        return [self._added(span[1], f", {item}") if owner[key] else Change(span, f"[{item}]")]

    def _added(self, end: int, text: str) -> Change:
        """After the last member of the object or array that ends here."""
        at = len(self.text[: end - 1].rstrip())
        return Change((at, at), text)


class _Sheet(Fields):
    def _row(self, place: Place) -> list[Cell]:
        """Empty for a row that a spreadsheet has folded into one cell, where edits are risky."""
        details, offset, start = self.game_text.details, self.span(place)[0], 0
        while True:
            cells, end = row_at(self.text, start, details.delimiter, details.columns)[:2]
            if offset <= end or end >= len(self.text):
                return cells if cells == read_row(self.text, start, details.delimiter)[0] else []
            start = end + 1

    def at(self, place: Place) -> Field:
        span = self.span(place)
        texts = (cell.text for cell in self._row(place) if (cell.start, cell.end) == span)
        return Field(next(texts, ""), span)

    def of_move(self, place: Place) -> dict[str, Field]:
        named = zip(self.game_text.details.columns, self._row(place), strict=False)
        return {name: Field(cell.text, (cell.start, cell.end)) for name, cell in named if cell.text}

    def comment(self, place: Place, text: str) -> list[Change]:
        details, cells = self.game_text.details, self._row(place)
        if not cells or "comment" not in details.columns:
            return []
        index = details.columns.index("comment")
        if index >= len(cells):
            end, padding = cells[-1].end, details.delimiter * (index + 1 - len(cells))
            return [Change((end, end), padding + self._quoted(write_comment(text)))]
        cell = cells[index]
        # A cell holds either comments in braces, or one comment without them.
        added = write_comment(text) if cell.text[-1:] in "}" else f"({text})"
        return [Change((cell.start, cell.end), self._quoted(f"{cell.text} {added}".lstrip()))]

    def _quoted(self, text: str) -> str:
        is_plain = not re.search(f'[\n"{self.game_text.details.delimiter}]', text)
        return text if is_plain else '"{}"'.format(text.replace('"', '""'))


_KINDS: dict[Notation, type[Fields]] = {
    "short": _Text,
    "words": _Text,
    "json": _Json,
    "csv": _Sheet,
}


def fields_of(game_text: GameText) -> Fields | None:
    """None for a format that is never rewritten."""
    kind = _KINDS.get(game_text.format)
    return kind(game_text) if kind else None
