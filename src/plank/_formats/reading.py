"""From one game's text to a checked game, or to faults with their lines and columns."""

import re
from bisect import bisect_right
from typing import NamedTuple

from plank._messages import (
    Edit,
    Excerpt,
    Fault,
    Finding,
    Fix,
    Language,
    Place,
    Range,
    Severity,
    Span,
    _,
)
from plank._records import Draft, Game, check, check_quick

from .game_text import NO_DETAILS, GameText
from .table import in_file, locate, reader_of


class Examination(NamedTuple):
    """All that a close reading learns about one game's text."""

    game: Game | None
    """None if there is an error."""
    draft: Draft | None
    """With its syntax tree, as far as the text could be read."""
    errors: list[Fault]
    warnings: list[Fault]


def quick_game(game_text: GameText) -> Game | None:
    """The game, if a quick reading is enough to show that there is nothing to say about it."""
    details = game_text.details
    if details is not NO_DETAILS and (details.fault or details.warnings or not details.is_game):
        return None
    if not game_text.text.isascii() and _undecodable(game_text):
        return None
    draft = reader_of(game_text.format).read_quickly(game_text)
    return check_quick(draft) if draft else None


def examine(game_text: GameText) -> Examination:
    details = game_text.details
    fault = _undecodable(game_text) or details.fault
    is_readable = fault is None or fault.code == "unclosed-comment"
    if not (is_readable and details.is_game):
        return Examination(None, None, [fault] if fault else [], list(details.warnings))
    draft = None
    try:
        draft = reader_of(game_text.format).read(game_text)
        game = check(draft)
    except Fault as fault:
        errors = draft.errors if draft else [fault]
        return Examination(None, draft, errors, list(details.warnings))
    return Examination(game, draft, [], [*details.warnings, *draft.warnings])


def _undecodable(game_text: GameText) -> Fault | None:
    text, fault = game_text.text, game_text.details.fault
    found = None if text.isascii() else re.search("[\ud800-\udfff]", text)
    if not found or (fault and fault.code == "bad-archive"):
        return None
    message = _("the byte 0x{byte} cannot be read as text", byte=f"{ord(found[0]) & 0xFF:02X}")
    return Fault("encoding", message, found.span(), _("save the file as UTF-8, or give --encoding"))


_CONTEXT = 60
"""Characters of a source line shown on each side of a fault."""


class Locator:
    def __init__(self, game_text: GameText, language: Language = "en") -> None:
        self._game_text = game_text
        self._language = language
        self._starts = [0, *(found.end() for found in re.finditer("\n", game_text.text))]

    def finding(self, fault: Fault, severity: Severity) -> Finding:
        span = self.span(fault.place)
        excerpt = self._excerpt(*span)
        finding = Finding(
            self._game_text.file,
            self._game_text.game,
            self.range(span),
            severity,
            fault.code,
            fault.message,
            fault.help,
            tuple(map(self.fix, fault.fixes)),
            excerpt if fault.place and any(excerpt) else None,
            fault.position,
            fault.in_variation,
            self._language,
        )
        return in_file(finding, self._game_text)

    def span(self, place: Place) -> Span:
        return locate(self._game_text, place)

    def range(self, place: Place) -> Range:
        start, end = self.span(place)
        return Range(*self._line_and_column(start), *self._line_and_column(max(start, end)))

    def _line_and_column(self, offset: int) -> tuple[int, int]:
        index = bisect_right(self._starts, offset) - 1
        first_column = 1 if index else self._game_text.column
        return self._game_text.line + index, offset - self._starts[index] + first_column

    def fix(self, fix: Fix) -> Fix[Range]:
        edits = tuple(Edit(self.range(edit.place), edit.text) for edit in fix.edits)
        return Fix(fix.safe, fix.message, edits, *fix[3:])

    def _excerpt(self, start: int, end: int) -> Excerpt:
        text = self._game_text.text
        index = bisect_right(self._starts, start) - 1
        line_start = self._starts[index]
        line_end = self._starts[index + 1] - 1 if index + 1 < len(self._starts) else len(text)
        end = max(start, min(end, line_end, start + _CONTEXT))
        left, right = max(line_start, start - _CONTEXT), min(line_end, end + _CONTEXT)
        return Excerpt(
            ("..." if left > line_start else "") + text[left:start],
            text[start:end],
            text[end:right] + ("..." if right < line_end else ""),
        )
