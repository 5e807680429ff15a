"""The syntax tree: where each move was written, and what the text claims about it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from plank._messages.faults import GAME_START, Place
from plank._notation.moves import Glyph, Mark
from plank._rules.pieces import Move

from .game import Branch


class WrittenMove(NamedTuple):
    """One move's place in the text, and the claims beside it that the checker can test."""

    place: Place
    """Of the move itself, without its number, mark or glyph."""
    number: int | None = None
    number_place: Place = GAME_START
    ellipsis: bool | None = None
    """Whether the number is written as in `2...`; None in notations that have no dots."""
    seat: int | None = None
    seat_place: Place = GAME_START
    row: int | None = None
    """The row named for the plate, in words."""
    wins: Place | None = None
    """Where the move is marked `#`."""
    twin: tuple[Move, Place] | None = None
    """A second spelling of the move that differs from the first, in JSON or CSV."""
    in_words: bool = False
    """Whether it is a sentence."""


@dataclass(slots=True)
class WrittenBranch:
    """A branch of the game, with a `WrittenMove` for each of its moves."""

    branch: Branch = field(default_factory=Branch)
    moves: list[WrittenMove] = field(default_factory=list)
    variations: dict[int, list["WrittenBranch"]] = field(default_factory=dict)
    """By the index of the move that they replace."""
    place: Place = GAME_START
    """Of a variation in short notation or words, with its parentheses."""
    sound_until: int | None = None
    """How many moves come before the branch's first syntax error, if it has one."""
    skips: set[int] = field(default_factory=set)
    """The indexes of the passes that are written as dashes."""
    source: str = ""
    """The text of a variation with such a pass, which may only be there to show a threat."""
    may_be_signed: bool = False
    """Whether the last move is a line of dashes with prose under it."""

    def stop_here(self, doubts_last_move: bool = False) -> None:
        """Note a syntax error, after which no move can be judged."""
        if self.sound_until is None:
            self.sound_until = max(0, len(self.moves) - doubts_last_move)

    def add(self, move: Move, written: WrittenMove, mark: Mark = "", glyph: Glyph = "") -> None:
        if mark == "#":
            written, mark = written._replace(wins=written.wins or written.place), ""
        self.branch.moves.append(move)
        self.moves.append(written)
        if mark or glyph:
            note = self.branch.own_note(len(self.moves) - 1)
            note.mark, note.glyph = mark, glyph

    def add_variation(self, variation: "WrittenBranch") -> None:
        """Add one in place of the last move."""
        index = len(self.moves) - 1
        self.branch.own_note(index).variations.append(variation.branch)
        self.variations.setdefault(index, []).append(variation)
