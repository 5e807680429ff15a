"""Changing a game in a CSV file where it stands."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from plank._messages.findings import Place, Span
from plank._messages.languages import Language
from plank._notation.letters import SEATS
from plank._notation.results import Result
from plank._notation.tags_and_comments import write_comment
from plank._records.draft import WrittenBranch, WrittenMove

from ..editing import Change, Editor, Field, Turn, changed, first_difference
from ..game_text import GameText
from ..move_fields import MOVE_FIELDS, TURN_FIELDS, move_fields
from .cells import Cell, read_row, result_in_words, row_at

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
            return [Change((end, end), padding + self._quoted(write_comment(text)))]
        cell = cells[index]
        # A cell holds either comments in braces, or one comment without them.
        added = write_comment(text) if cell.text[-1:] in "}" else f"({text})"
        return [Change((cell.start, cell.end), self._quoted(f"{cell.text} {added}".lstrip()))]

    def _quoted(self, text: str) -> str:
        is_plain = not re.search(f'[\n"{self._delimiter}]', text)
        return text if is_plain else '"{}"'.format(text.replace('"', '""'))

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
            cells["comment"] = self._quoted(write_comment(turn.comment))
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


def editor(game_text: GameText) -> RowEditor:
    return RowEditor(game_text)
