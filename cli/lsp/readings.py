"""What is known of one game. None of it depends on where the game stands in its file."""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from plank._formats.examination import examine
from plank._formats.game_text import GameText
from plank._formats.reading import read_game_text
from plank._messages.faults import Fault, Span
from plank._messages.findings import Finding, Range
from plank._notation.results import UNFINISHED, Result
from plank._records.draft import Draft
from plank._records.syntax import WrittenBranch, WrittenMove
from plank._records.tag_names import english_name
from plank._records.tags import named_tags, settle_start
from plank._rules.legality import broken_rule, with_colour
from plank._rules.pieces import Move
from plank._rules.position import Position


class Heading(NamedTuple):
    tags: dict[str, str]
    """By their English names."""
    result: Result


class Reading:
    """Each part is worked out when it is first needed, and kept while the game's text stays."""

    def __init__(self, game_text: GameText) -> None:
        self.game_text = game_text

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self._checked[1]

    @cached_property
    def heading(self) -> Heading:
        if heading := self._checked[0]:
            return heading
        draft = examine(self.game_text).draft
        tags = {english_name(name): value for name, value in draft.tags} if draft else {}
        return Heading(tags, (draft and draft.result) or UNFINISHED)

    def span(self, place: Range) -> Span:
        """A finding's range, as offsets in the game's text."""
        starts = self._line_starts
        return (
            starts[place.line - 1] + place.column - 1,
            starts[place.end_line - 1] + place.end_column - 1,
        )

    @cached_property
    def _checked(self) -> tuple[Heading | None, tuple[Finding, ...]]:
        game, findings = read_game_text(self.game_text)
        if game is None:
            return None, tuple(findings)
        tags = {english_name(name): value for name, value in game.tags.items()}
        return Heading(tags, game.result), tuple(findings)

    @cached_property
    def _line_starts(self) -> list[int]:
        lines = self.game_text.text.split("\n")
        return list(accumulate((len(line) + 1 for line in lines), initial=0))


class Turn(NamedTuple):
    written: WrittenMove
    before: Position
    move: Move | None
    """None if it is illegal."""


def turns(draft: Draft) -> Iterator[Turn]:
    """Each move whose board is known, in variations too. A branch ends at its first error."""
    if draft.syntax is None or draft.has_broken_tag:
        return
    try:
        start = settle_start(draft, named_tags(draft))[0]
    except Fault:
        return
    pending: list[tuple[WrittenBranch, Position]] = [(draft.syntax, start)]
    while pending:
        branch, position = pending.pop()
        for index, written in enumerate(branch.moves[: branch.sound_until]):
            pending += [(variation, position) for variation in branch.variations.get(index, ())]
            move = with_colour(position, branch.branch.moves[index])
            if broken_rule(position, move):
                yield Turn(written, position, None)
                break
            yield Turn(written, position, move)
            position = position.play(move)
