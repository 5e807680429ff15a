"""From one piece to a checked game and its findings."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from plank._records.check import check
from plank._records.draft import Draft
from plank._records.findings import Excerpt, Finding
from plank._records.game import Game
from plank._spelling.faults import Fault

from .pieces import Piece
from .plain import read_plain
from .sniffing import notation_of

_CONTEXT = 60
"""Characters of a source line shown on each side of a fault."""
_MOST_WARNINGS = 100


def read_piece(piece: Piece) -> tuple[Game | None, Sequence[Finding]]:
    """The game if it is valid, and what there is to say. A bad game gets exactly one error."""
    details = piece.details
    game, error, warnings = None, _undecodable(piece) or details.fault, list(details.warnings)
    draft = None
    if details.is_game and not error:
        game = read_plain(piece.text) if piece.kind == "plain" else None
        try:
            if game is None:
                draft = _draft(piece)
                game = check(draft)
                warnings += draft.warnings
        except Fault as fault:
            error = fault
    if not (error or warnings):
        return game, ()
    locator = Locator(piece, (draft and draft.language) or "en")
    findings = [locator.finding(warning, "warning") for warning in warnings[:_MOST_WARNINGS]]
    findings += [locator.finding(error, "error")] if error else []
    return game, sorted(findings, key=lambda finding: (finding.line, finding.column))


def _undecodable(piece: Piece) -> Fault | None:
    found = None if piece.text.isascii() else re.search("[\ud800-\udfff]", piece.text)
    if not found or (piece.details.fault and piece.details.fault.code == "bad-archive"):
        return None
    message = f"the byte 0x{ord(found[0]) & 0xFF:02X} cannot be read as text"
    return Fault("encoding", message, found.span(), "save the file as UTF-8, or give --encoding")


def _draft(piece: Piece) -> Draft:
    if piece.kind == "json":
        from .json_reader import read_json

        return read_json(piece.text)
    if piece.kind == "csv":
        from .csv_reader import read_csv

        return read_csv(piece.text, piece.details.delimiter, piece.details.columns)
    from .text_reader import read_text

    return read_text(piece.text, notation_of(piece) or "short", piece.details.prose)


class Locator:
    """Turns places in a piece into lines and columns of its file."""

    def __init__(self, piece: Piece, language: str = "en") -> None:
        self._piece = piece
        self._language = language
        self._starts = [0, *(found.end() for found in re.finditer("\n", piece.text))]

    def finding(self, fault: Fault, severity: str) -> Finding:
        piece, text = self._piece, self._piece.text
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
            piece.file,
            piece.game,
            piece.line + index,
            start - line_start + (1 if index else piece.column),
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
            from .json_reader import locate

            return locate(self._piece.text, fault.place)
        start, end = fault.place or (0, 0)
        size = len(self._piece.text)
        return min(int(start), size), min(int(end), size)
