"""Changing one game's text where it stands, so that the rest stays as it was typed.

Each format that can be rewritten has an `Editor` in its own `editing.py`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from plank._messages import Language, Place, Span
from plank._notation import SEATS, Result
from plank._notation.tokens import common, words
from plank._records import WrittenBranch, WrittenMove
from plank._rules import Move

from .game_text import GameText


class Change(NamedTuple):
    """An edit whose place is known as a span, even in JSON."""

    span: Span
    text: str


def changed(text: str, changes: Iterable[Change], within: Span | None = None) -> str:
    """A text, or a part of it that has all the changes. They must not overlap."""
    done, stop = within or (0, len(text))
    parts = []
    for (start, end), new in sorted(changes, key=lambda change: change.span):
        parts += [text[done:start], new]
        done = end
    return "".join(parts) + text[done:stop]


class Field(NamedTuple):
    text: str
    span: Span
    """With the quotes around it, if it has any."""


class Turn(NamedTuple):
    """One move of a line, as the line should be."""

    source: int | None
    """The index of the typed move that goes here. None for a move that was not typed."""
    move: Move
    seat: int
    number: int
    """That of the move or of its round, as the record counts."""
    is_numbered: bool
    """Whether the record's way of numbering gives this turn a number."""
    ellipsis: bool
    """Whether that number is of a round that has already begun, as in `2...`."""
    comment: str = ""


class Part(NamedTuple):
    """Some of a long game, that can be read by itself for the faults in its spelling."""

    game_text: GameText
    trusted: Span
    """In that text. What is found outside this may only come of the cutting."""
    shift: int = 0
    """From an offset there to the same place in the whole game."""


class Editor:
    """One game's text, seen as fields: the moves of a text, the values of JSON, or cells.

    This class itself changes nothing, and serves the formats that are never rewritten.
    """

    is_running_text = False
    """Whether a move may be several words, all of which a comment must follow."""

    def __init__(self, game_text: GameText) -> None:
        self.game_text = game_text
        self.text = game_text.text

    def span(self, place: Place) -> Span:
        start, end = (min(int(at), len(self.text)) for at in place or (0, 0))
        return start, end

    def at(self, place: Place) -> Field:
        return Field("", self.span(place))

    def of_move(self, place: Place) -> dict[str, Field]:
        """By name, the fields of the move that has a field at this place."""
        return {"move": self.at(place)}

    def comment(self, place: Place, text: str) -> list[Change]:
        """Add a comment after the move or result at a place. Empty if there is nowhere for it."""
        return []

    def rearranged(
        self, line: WrittenBranch, turns: Sequence[Turn], language: Language
    ) -> list[Change]:
        """Make a line into these turns: its own with one more, one fewer, or in another order.

        Empty if that cannot be written without a loss.
        """
        return []

    def parts(self) -> Iterator[Part]:
        """Short enough for the reader to find all their faults quickly."""
        yield Part(self.game_text, (0, len(self.text) + 1))

    def result(self, result: Result, players: int) -> str:
        """As it is written outside the tags."""
        return result

    def without_result(self, place: Place) -> list[Change]:
        """Take away a result that another one makes needless. Empty if it must stay."""
        return []

    def replaced(self, field: Field, new: str, old: str | None = None) -> tuple[Change, ...]:
        """Put new text in place of a field's, or of a part of it. Empty if escapes hide that."""
        old = field.text if old is None else old
        start = self.text.rfind(old, *field.span)
        return (Change((start, start + len(old)), new),) if old and start >= 0 else ()

    def relabelled(self, claim: WrittenMove, number: int | None, seat: int | None) -> list[Change]:
        """Give a move another number or seat, if it has one that differs."""
        texts: dict[Place, str] = {}  # One field may hold both.
        if number is not None and claim.number not in (None, number):
            place = claim.number_place
            texts[place] = re.sub(common.DIGITS, str(number), self.at(place).text, count=1)
        if seat is not None and claim.seat not in (None, seat):
            place = claim.seat_place
            text = texts.get(place) or self.at(place).text
            texts[place] = re.sub(rf"\b{words.SEAT_LETTER}\b", SEATS[seat], text, count=1)
        return [
            each for place, text in texts.items() for each in self.replaced(self.at(place), text)
        ]


def first_difference(turns: Sequence[Turn]) -> int:
    """The index of the first turn that is not the move typed there."""
    return next((index for index, turn in enumerate(turns) if turn.source != index), len(turns))


class ListEditor(Editor, ABC):
    """For a format that has each move, with its signs and comments, in one stretch of text.

    That stretch is the move's body. Its number and seat may be inside it or before it.
    """

    @abstractmethod
    def body(self, claim: WrittenMove) -> Span: ...

    @abstractmethod
    def new_body(self, turn: Turn, like: WrittenMove, language: Language) -> str: ...

    @abstractmethod
    def added(self, claims: list[WrittenMove], index: int, turn: Turn, body: str) -> Change:
        """A new turn before the one with this index, or after the last."""

    @abstractmethod
    def removed(self, claims: list[WrittenMove], index: int) -> Change:
        """Without a turn, which is not the first."""

    def has_fixed_places(self, line: WrittenBranch) -> bool:
        """Whether a turn's place shows whose it is, so that later moves must each move along."""
        return False

    def rearranged(
        self, line: WrittenBranch, turns: Sequence[Turn], language: Language
    ) -> list[Change]:
        claims, first = line.moves, first_difference(turns)
        where = first
        if self.has_fixed_places(line):
            pairs = zip(claims[first:], turns[first:], strict=False)
            for claim, turn in pairs:
                if claim.number != (turn.number if turn.is_numbered else None):
                    break
                where += 1
        places: list[int | None] = list(range(len(claims)))
        changes = []
        if len(turns) > len(claims):
            places.insert(where, None)
        elif len(turns) < len(claims):
            changes.append(self.removed(claims, where))
            del places[where]
        for place, turn in list(zip(places, turns, strict=True))[max(0, first - 1) :]:
            if place is None:
                changes.append(self.added(claims, where, turn, self._text(claims, turn, language)))
            elif place == turn.source:
                changes += self._touched_up(claims[place], turn)
            else:
                start, end = span = self.body(claims[place])
                labels = self.relabelled(claims[place], turn.number, turn.seat)
                changes += [each for each in labels if not start <= each.span[0] < end]
                changes.append(Change(span, self._text(claims, turn, language)))
        return changes

    def _touched_up(self, claim: WrittenMove, turn: Turn) -> list[Change]:
        comment = self.comment(claim.place, turn.comment) if turn.comment else []
        return [*self.relabelled(claim, turn.number, turn.seat), *comment]

    def _text(self, claims: list[WrittenMove], turn: Turn, language: Language) -> str:
        """A turn's body, to be put in another place."""
        if turn.source is None:
            return self.new_body(turn, claims[-1], language)
        start, end = span = self.body(claims[turn.source])
        changes = self._touched_up(claims[turn.source], turn)
        return changed(self.text, (each for each in changes if start <= each.span[0] <= end), span)
