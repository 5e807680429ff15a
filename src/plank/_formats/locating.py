"""Turning places in one game's text into lines and columns of its file."""

import re
from bisect import bisect_right

from plank._messages.codes import Severity
from plank._messages.faults import Fault, Fix, Place, Span
from plank._messages.findings import Excerpt, FileEdit, FileFix, Finding, Range
from plank._messages.languages import Language

from .game_text import GameText
from .table import in_file, locate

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
            tuple(map(self._fix, fault.fixes)),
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

    def _fix(self, fix: Fix) -> FileFix:
        edits = tuple(FileEdit(self.range(edit.place), edit.text) for edit in fix.edits)
        return FileFix(fix.safe, fix.message, edits, fix.settled)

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
