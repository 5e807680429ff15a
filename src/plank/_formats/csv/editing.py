"""Changing a game in a CSV file where it stands."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from plank._messages import Language, Place, Span
from plank._notation import SEATS, Result, short_move, write_comment
from plank._records import WrittenBranch, WrittenMove

from ..editing import Change, Editor, Field, Turn, changed, first_difference
from ..game_text import GameText
from ..move_fields import MOVE_FIELDS, TURN_FIELDS, move_fields
from ..text.editing import TextEditor
from .cells import (
    Cell,
    as_cell,
    inside,
    move_in,
    read_row,
    result_in_words,
    row_at,
    stands_for_result,
)
from .headings import SEAT_COLUMNS
from .movetext import escaped, only_cells

_OF_A_TURN = (*TURN_FIELDS, "before", "comment")
"""The columns whose cells go with a move. The others stay in their rows."""


class RowEditor(Editor):
    """For a sheet with a move a row."""

    def __init__(self, game_text: GameText) -> None:
        super().__init__(game_text)
        self._delimiter, self._columns = game_text.details.delimiter, game_text.details.columns

    @cached_property
    def _rows(self) -> list[tuple[int, list[Cell]]]:
        """Each row's end and cells. One that a spreadsheet has folded has none: edits are risky."""
        rows: list[tuple[int, list[Cell]]] = []
        start = 0
        while start < len(self.text) or not rows:
            cells, end = row_at(self.text, start, self._delimiter, self._columns)[:2]
            is_plain = cells == read_row(self.text, start, self._delimiter)[0]
            rows.append((end, cells if is_plain else []))
            start = end + 1
        return rows

    def _row(self, place: Place) -> list[Cell]:
        rows = self._rows
        return rows[
            bisect_left(rows, self.span(place)[0], hi=len(rows) - 1, key=lambda row: row[0])
        ][1]

    def at(self, place: Place) -> Field:
        span = self.span(place)
        texts = (cell.text for cell in self._row(place) if (cell.start, cell.end) == span)
        return Field(next(texts, ""), span)

    def of_move(self, place: Place) -> dict[str, Field]:
        named = zip(self._columns, self._row(place), strict=False)
        return {name: Field(cell.text, (cell.start, cell.end)) for name, cell in named if cell.text}

    def comment(self, place: Place, text: str) -> list[Change]:
        cells = self._row(place)
        if not cells or "comment" not in self._columns:
            return []
        index = self._columns.index("comment")
        if index >= len(cells):
            end, padding = cells[-1].end, self._delimiter * (index + 1 - len(cells))
            return [Change((end, end), padding + as_cell(write_comment(text), self._delimiter))]
        cell = cells[index]
        # A cell holds either comments in braces, or one comment without them.
        added = write_comment(text) if cell.text[-1:] in "}" else f"({text})"
        return [
            Change(
                (cell.start, cell.end), as_cell(f"{cell.text} {added}".lstrip(), self._delimiter)
            )
        ]

    def result(self, result: Result, players: int) -> str:
        """A spreadsheet would take a cell that holds 1-0 for a date."""
        return result_in_words(result, players)

    def rearranged(
        self, line: WrittenBranch, turns: Sequence[Turn], language: Language
    ) -> list[Change]:
        claims, first = line.moves, first_difference(turns)
        if not all(self._row(claim.place) for claim in claims):
            return []
        spans = [self._span_of_row(claim) for claim in claims]
        rows = [self._raw_cells(self.text[start:end]) for start, end in spans]
        changes = []
        if len(turns) < len(claims):
            pairs = list(zip(rows[first - 1], rows.pop(first), strict=True))
            for name, (one, other) in zip(self._columns, pairs, strict=False):
                if one and other and one != other and name not in _OF_A_TURN:
                    return []
            rows[first - 1] = [one or other for one, other in pairs]
            start, end = spans.pop(first)
            changes.append(Change((start - 1, end), ""))
        elif len(turns) > len(claims):
            at = min(first, len(claims) - 1)
            rows[at : at + 1] = self._split(rows, first)
            spans.insert(at + 1, (spans[at][1], spans[at][1]))
        for row, (start, end), turn in list(zip(rows, spans, turns, strict=True))[
            max(0, first - 1) :
        ]:
            cells = self._cells_of(claims, turn, language)
            texts = [
                cells.get(name, "") if name in _OF_A_TURN else text
                for name, text in zip(self._columns, row, strict=False)
            ]
            text = self._delimiter.join(texts + row[len(texts) :])
            if text.rstrip(self._delimiter) != self.text[start:end].rstrip(self._delimiter):
                changes.append(Change((start, end), text if start < end else f"\n{text}"))
        return changes

    def _span_of_row(self, claim: WrittenMove) -> Span:
        cells = self._row(claim.place)
        return cells[0].start, cells[-1].end

    def _raw_cells(self, row: str) -> list[str]:
        """With their quotes, and one for each column at least."""
        cells = [row[cell.start : cell.end] for cell in read_row(row, 0, self._delimiter)[0]]
        return cells + [""] * (len(self._columns) - len(cells))

    def _split(self, rows: list[list[str]], index: int) -> list[list[str]]:
        """Two rows in place of the one beside a new move. Tags stay first, and a result last."""
        upper, lower = [], []
        row = rows[min(index, len(rows) - 1)]
        for name, text, top, bottom in zip(self._columns, row, rows[0], rows[-1], strict=False):
            is_filled_down = len(rows) > 1 and text == top == bottom
            goes_down = 0 < index < len(rows) or (index > 0 and name in ("result", "outro"))
            upper.append(text if is_filled_down or not goes_down else "")
            lower.append(text if is_filled_down or goes_down else "")
        return [upper, lower]

    def _cells_of(
        self, claims: list[WrittenMove], turn: Turn, language: Language
    ) -> dict[str, str]:
        """A turn's cells by the names of their columns."""
        claim = claims[-1 if turn.source is None else turn.source]
        if turn.source is None:
            fields = (field or "" for field in move_fields(turn.move, language))
            cells = dict(zip(MOVE_FIELDS, fields, strict=True))
            cells["comment"] = as_cell(write_comment(turn.comment), self._delimiter)
            cells["seat"] = "" if claim.seat is None else SEATS[turn.seat]
            if claim.number_place == claim.place:
                cells["move"] = f"{turn.number}. {cells['move']}"
        else:
            changes = self.relabelled(claim, turn.number, turn.seat)
            changes += self.comment(claim.place, turn.comment) if turn.comment else []
            row = self._raw_cells(changed(self.text, changes, self._span_of_row(claim)))
            cells = dict(zip(self._columns, row, strict=False))
        if turn.is_numbered != bool(cells.get("number")) and claim.number_place != claim.place:
            cells["number"] = str(turn.number) if turn.is_numbered else ""
        return cells


class _CellsEditor(RowEditor):
    """For a sheet whose cells of moves also hold the comments on them."""

    @cached_property
    def _cells(self) -> list[Cell]:
        """Those of moves, in order."""
        pairs = (pair for _end, row in self._rows for pair in zip(self._columns, row, strict=False))
        return [cell for name, cell in pairs if cell.text and name in ("move", *SEAT_COLUMNS)]

    def _cell_at(self, place: Place) -> Cell | None:
        start, end = self.span(place)
        return next((cell for cell in self._cells if cell.start <= start <= end <= cell.end), None)

    def of_move(self, place: Place) -> dict[str, Field]:
        return {"move": self.at(place)}

    def _written(self, comment: str) -> str:
        """Without what would need quotes around the cell, since other changes may be made in it."""
        return write_comment(re.sub(rf"[\n{self._delimiter}]\s*", " ", comment.replace('"', "'")))


class MovetextEditor(_CellsEditor):
    """For a sheet with a game in a cell. Inside that cell, it is edited as any record is."""

    is_running_text = True

    @cached_property
    def _record(self) -> TextEditor:
        return TextEditor(self.game_text._replace(text=only_cells(self.text, self._cells)))

    def _escaped(self, changes: Sequence[Change]) -> list[Change]:
        return escaped(changes, self.game_text, self._cells)

    def at(self, place: Place) -> Field:
        return self._record.at(place) if self._cell_at(place) else super().at(place)

    def replaced(self, field: Field, new: str, old: str | None = None) -> tuple[Change, ...]:
        if not self._cell_at(field.span):
            return super().replaced(field, new, old)
        return tuple(self._escaped(self._record.replaced(field, new, old)))

    def comment(self, place: Place, text: str) -> list[Change]:
        if not self._cells:
            return []
        if not self._cell_at(place):  # A result in a cell of its own.
            place = (inside(self.text, self._cells[-1])[1],) * 2
        [(span, _comment)] = self._record.comment(place, text)
        return self._escaped([Change(span, f" {self._written(text)}")])

    def without_result(self, place: Place) -> list[Change]:
        return self._escaped(self._record.without_result(place)) if self._cell_at(place) else []

    def rearranged(
        self, line: WrittenBranch, turns: Sequence[Turn], language: Language
    ) -> list[Change]:
        if len(self._cells) != 1:
            return []
        return self._escaped(self._record.rearranged(line, turns, language))


class PlayersEditor(_CellsEditor):
    """For a sheet with a column a player."""

    def at(self, place: Place) -> Field:
        if cell := self._cell_at(place):
            move = move_in(self.text, cell)
            return Field(move.text, (move.start, move.end))
        return super().at(place)

    def relabelled(self, claim: WrittenMove, number: int | None, seat: int | None) -> list[Change]:
        """A move's seat is its column, which no text can change."""
        return super().relabelled(claim, number, None)

    def comment(self, place: Place, text: str) -> list[Change]:
        cell = self._cell_at(place)
        if not cell or stands_for_result(cell.text):
            return super().comment(place, text)
        end = inside(self.text, cell)[1]
        return [Change((end, end), f" {self._written(text)}")]

    def rearranged(
        self, line: WrittenBranch, turns: Sequence[Turn], language: Language
    ) -> list[Change]:
        """Each move goes to the cell of its round and seat."""
        cells = [cell for claim in line.moves if (cell := self._cell_at(claim.place))]
        has_numbers_inside = any(
            each.number and each.number_place == each.place for each in line.moves
        )
        if len(cells) < len(line.moves) or has_numbers_inside:
            return []
        old = [row for _end, row in self._rows if row and row[-1].end >= cells[0].start]
        rows = [self._raw_cells(self.text[row[0].start : row[-1].end]) for row in old]
        played = sum(row[0].start <= cells[-1].start for row in old)
        for row, raw in zip(old, rows, strict=True):
            for index, cell in enumerate(row):
                raw[index] = "" if cell in cells else raw[index]
        at = -1
        for index, turn in enumerate(turns):
            at += index == 0 or turn.seat == 0
            if at == len(rows):
                rows.append([""] * len(self._columns))
            if at == played:
                self._carry_on(rows[at - 1], rows[at], turn)
            if SEATS[turn.seat] not in self._columns:
                return []
            if rows[at][column := self._columns.index(SEATS[turn.seat])].strip(' "'):
                return []
            move = (
                short_move(turn.move, language) if turn.source is None else cells[turn.source].text
            )
            comment = f" {write_comment(turn.comment)}" if turn.comment else ""
            rows[at][column] = as_cell(move + comment, self._delimiter)
        return self._row_changes(old, rows)

    def _carry_on(self, last: list[str], new: list[str], turn: Turn) -> None:
        """Number a new last row, and bring down what must stay on the last."""
        for index, name in enumerate(self._columns):
            if name == "number":
                new[index] = new[index] or str(turn.number)
            elif name in ("result", "outro") and not new[index]:
                last[index], new[index] = "", last[index]

    def _row_changes(self, old: list[list[Cell]], rows: list[list[str]]) -> list[Change]:
        """Empty if a round would be parted from its comment."""
        changes = []
        for row, raw in zip(old, rows, strict=False):
            span, text = (row[0].start, row[-1].end), self._delimiter.join(raw)
            if text.rstrip(self._delimiter) != self.text[slice(*span)].rstrip(self._delimiter):
                if dict(zip(self._columns, raw, strict=False)).get("comment"):
                    return []
                changes.append(Change(span, text))
        end = old[-1][-1].end
        added = "".join(f"\n{self._delimiter.join(raw)}" for raw in rows[len(old) :])
        return [*changes, Change((end, end), added)] if added else changes


def editor(game_text: GameText) -> RowEditor:
    if game_text.details.players:
        return PlayersEditor(game_text)
    return MovetextEditor(game_text) if game_text.details.has_movetext else RowEditor(game_text)
