"""Reading a game again with some repairs made, to see how far it then goes."""

from collections.abc import Sequence
from dataclasses import dataclass

from plank._formats.game_text import GameText
from plank._formats.reading import Examination, examine, quick_game
from plank._formats.table import splitter_of
from plank._messages.findings import Fault, Place, Span
from plank._records.draft import Draft
from plank._records.game import Game

from .candidates import THE_END, Change, changed, offset_before
from .claims import number_candidates, seat_candidates
from .fields import Fields, fields_of
from .lines import lines_of

_MOST_TRIALS = 64
_MOST_CHARACTERS = 1 << 18
_WRONG_ENDINGS = ("misplaced-mark", "result-unfinished")


@dataclass
class Trial:
    changes: Sequence[Change]
    reach: int
    """Where the first thing that is still wrong stands, in the text as it was."""
    fields: Fields | None = None
    """Of the changed text."""
    game: Game | None = None
    draft: Draft | None = None
    """Made only when it is needed, if a quick reading was enough."""
    is_unreadable: bool = False
    """Whether what stands at `reach` is a syntax error."""

    def move_around(self, span: Span) -> Span | None:
        """In the text as it was: the whole of the move that a span is part of, or stands before."""
        if self.fields and not self.draft:
            self.draft = examine(self.fields.game_text).draft
        for line in lines_of(self.draft):
            for claim in line.written.moves:
                places = (each for each in (claim.number_place, claim.seat_place) if each)
                spans = list(map(self._span_before, (claim.place, *places)))
                if any(start < span[1] and span[0] < end for start, end in spans):
                    return spans[0]
        return None

    def _span_before(self, place: Place) -> Span:
        start, end = self.fields.span(place) if self.fields else (0, 0)
        return offset_before(start, self.changes), offset_before(end, self.changes, is_end=True)


class Trials:
    """Those of one game. There is a limit on their number, and on the text that they read."""

    def __init__(self, game_text: GameText) -> None:
        self._game_text = game_text
        self._left = min(_MOST_TRIALS, 2 + _MOST_CHARACTERS // (len(game_text.text) or 1))
        self.ran_out = False

    def run(self, changes: Sequence[Change]) -> Trial:
        return self._run(self._game_text, changes)

    def _run(self, original: GameText, changes: Sequence[Change]) -> Trial:
        self.ran_out = self._left <= 0
        self._left -= 1
        game_text = None if self.ran_out else _with_changes(original, changes)
        fields = game_text and fields_of(game_text)
        if not (game_text and fields):
            return Trial(changes, 0)
        if game := quick_game(game_text):
            return Trial(changes, THE_END, fields, game)
        examination = examine(game_text)
        first_change = min(change.span[0] for change in changes)
        doubts = [
            warning
            for warning in examination.warnings
            if warning.code == "tag-ignored"
            or (warning.code in _WRONG_ENDINGS and fields.span(warning.place)[1] > first_change)
        ]
        faults = examination.errors or doubts
        fault = min(faults, key=lambda each: fields.span(each.place), default=None)
        reach = THE_END if fault is None else self._reach(fields, examination, fault)
        is_unreadable = fault is not None and fault.code == "syntax"
        return Trial(
            changes, offset_before(reach, changes), fields, *examination[:2], is_unreadable
        )

    def _reach(self, fields: Fields, examination: Examination, fault: Fault) -> int:
        """A slip in a number or a seat says nothing against the moves, so it is passed over."""
        find = {"move-number": number_candidates, "wrong-seat": seat_candidates}.get(fault.code)
        candidates = find(fields, examination.draft, fault) if find else ()
        further = [self._run(fields.game_text, each.changes).reach for each in candidates]
        return max([fields.span(fault.place)[0], *further])


def _with_changes(game_text: GameText, changes: Sequence[Change]) -> GameText | None:
    """None if the text would no longer be one game."""
    text = changed(game_text.text, changes)
    if game_text.format == "csv":  # Its rows mean nothing without the header.
        return game_text._replace(text=text)
    named = None if game_text.kind in ("text", "fast") else game_text.format
    splitter = splitter_of(game_text.format).splitter(game_text.file, named)
    found = [each for batch in splitter.split(iter([text])) for each in batch]
    return found[0] if len(found) == 1 and text.startswith(found[0].text) else None
