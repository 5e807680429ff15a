"""From one piece to a checked game and its findings."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from plank._messages.faults import Fault
from plank._messages.findings import Excerpt, Finding
from plank._records.check import check
from plank._records.draft import Draft
from plank._records.game import Game

from .detection import notation_of
from .splitting import GameText
from .text.fast_lane import read_fast

_CONTEXT = 60
"""Characters of a source line shown on each side of a fault."""
_MOST_WARNINGS = 100


def read_game_text(game_text: GameText) -> tuple[Game | None, Sequence[Finding]]:
    """The game if it is valid, and what there is to say. A bad game gets exactly one error."""
    details = game_text.details
    game, error, warnings = None, _undecodable(game_text) or details.fault, list(details.warnings)
    draft = None
    if details.is_game and not error:
        game = read_fast(game_text.text) if game_text.kind == "plain" else None
        try:
            if game is None:
                draft = _draft(game_text)
                game = check(draft)
                warnings += draft.warnings
        except Fault as fault:
            error = fault
    if not (error or warnings):
        return game, ()
    locator = Locator(game_text, (draft and draft.language) or "en")
    findings = [locator.finding(warning, "warning") for warning in warnings[:_MOST_WARNINGS]]
    findings += [locator.finding(error, "error")] if error else []
    return game, sorted(findings, key=lambda finding: (finding.line, finding.column))


def _undecodable(game_text: GameText) -> Fault | None:
    found = None if game_text.text.isascii() else re.search("[\ud800-\udfff]", game_text.text)
    if not found or (game_text.details.fault and game_text.details.fault.code == "bad-archive"):
        return None
    message = f"the byte 0x{ord(found[0]) & 0xFF:02X} cannot be read as text"
    return Fault("encoding", message, found.span(), "save the file as UTF-8, or give --encoding")


def _draft(game_text: GameText) -> Draft:
    if game_text.kind == "json":
        from .json.reader import read_json

        return read_json(game_text.text)
    if game_text.kind == "csv":
        from .csv.reader import read_csv

        return read_csv(game_text.text, game_text.details.delimiter, game_text.details.columns)
    from .text.reader import read_text

    return read_text(game_text.text, notation_of(game_text) or "short", game_text.details.prose)


class Locator:
    """Turns places in a piece into lines and columns of its file."""

    def __init__(self, game_text: GameText, language: str = "en") -> None:
        self._game_text = game_text
        self._language = language
        self._starts = [0, *(found.end() for found in re.finditer("\n", game_text.text))]

    def finding(self, fault: Fault, severity: str) -> Finding:
        game_text, text = self._game_text, self._game_text.text
        start, end = self._span(fault)
        index = bisect_right(self._starts, start) - 1
        line_start = self._starts[index]
        line_end = self._starts[index + 1] - 1 if index + 1 < len(self._starts) else len(text)
        end = max(start, min(end, line_end, start + _CONTEXT))
        left, right = max(line_start, start - _CONTEXT), min(line_end, end + _CONTEXT)
        excerpt = Excerpt(
            ("..." if left > line_start else "") + text[left:start],
            text[start:end],
            text[end:right] + ("..." if right < line_end else ""),
        )
        return Finding(
            game_text.file,
            game_text.game,
            game_text.line + index,
            start - line_start + (1 if index else game_text.column),
            severity,
            fault.code,
            fault.message,
            fault.help,
            excerpt if fault.place and any(excerpt) else None,
            fault.position,
            fault.in_variation,
            self._language,
        )

    def _span(self, fault: Fault) -> tuple[int, int]:
        if fault.place[:1] == ("$",):
            from .json.reader import locate

            return locate(self._game_text.text, fault.place)
        start, end = fault.place or (0, 0)
        size = len(self._game_text.text)
        return min(int(start), size), min(int(end), size)
