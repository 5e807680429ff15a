"""A game as written, before it is checked. Every format's reader makes one.

A reader can work in two ways. `read_quickly` keeps no places, and gives up at anything unusual.
`read` builds the syntax tree too, so that findings and editors can point at the text.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from plank._messages import GAME_START, Fault, Language, Place, Span
from plank._notation import Glyph, Mark, Result, WordedResult
from plank._rules import UNSTATED, Move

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
    has_colour: bool = True
    """If not, the checker fills the colour in."""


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

    def stop_here(self, includes_last_move: bool = False) -> None:
        """Note a syntax error, after which no move can be judged."""
        if self.sound_until is None:
            self.sound_until = max(0, len(self.moves) - includes_last_move)

    def add(self, move: Move, written: WrittenMove, mark: Mark = "", glyph: Glyph = "") -> None:
        if mark == "#":
            written, mark = written._replace(wins=written.wins or written.place), ""
        if move.colour == UNSTATED:
            written = written._replace(has_colour=False)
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


class StatedWinner(NamedTuple):
    """A result in words, or any result after the first."""

    result: Result | WordedResult
    place: Place
    as_title: tuple[str, Fault] | None = None
    """If it could be a title: the comment and the warning that it becomes if it does not fit."""


@dataclass(slots=True)
class Draft:
    tags: list[tuple[str, str]]
    main_line: Branch
    result: Result | None = None
    language: Language | None = None
    tag_comments: dict[int, list[str]] = field(default_factory=dict)
    """By the index of the tag that they stand before."""
    players: tuple[int, Place] | None = None
    """The number of players, where it is stated outside the tags."""
    warnings: list[Fault] = field(default_factory=list)
    errors: list[Fault] = field(default_factory=list)
    """Those that the reader was able to go on after."""

    # Only `read` fills these in.
    syntax: WrittenBranch | None = None
    tag_places: list[Place] = field(default_factory=list)
    comment_places: list[Span] = field(default_factory=list)
    result_place: Place = GAME_START
    worded_results: list[StatedWinner] = field(default_factory=list)
    has_broken_tag: bool = False
    resigned: bool = False
    """Whether `result` was written as a resignation."""

    # Only a quick reading fills these in. It also sets `Branch.won` for a last move marked "#".
    first_number: int | None = None
    """The moves of every branch are numbered one by one, those of the main line from this."""
    seats: str = ""
    """The seat named for each move in turn, from the first, if all have one."""

    # The checker fills these in.
    spanish_names: dict[str, str] = field(default_factory=dict)
    """By English name, the Spanish tags that stand for known ones."""
    has_other_tags: bool = False
    """Whether any tag is not an English one in its usual case."""
    start_language: Language | None = None
    """That of the letters in the deal or the position."""
    plain_tags: frozenset[str] = frozenset()
    """The Spanish tags that are to be taken for plain text."""

    def tag_key(self, name: str) -> str:
        """The name under which this game has, or would have, a known tag."""
        return self.spanish_names.get(name, name)

    def tag_place(self, name: str) -> Place:
        name = self.tag_key(name)
        for (written, _), place in zip(self.tags, self.tag_places, strict=False):
            if written.lower() == name.lower():
                return place
        return GAME_START

    def add_tag(self, name: str, value: str, place: Place) -> None:
        """The comments read so far, which are in the main line's intro, stand before it."""
        if self.main_line.intro:
            self.tag_comments[len(self.tags)], self.main_line.intro = self.main_line.intro, []
        self.tags.append((name, value))
        self.tag_places.append(place)


def empty_draft() -> tuple[Draft, WrittenBranch]:
    """A draft with a syntax tree, and the root of that tree."""
    root = WrittenBranch()
    return Draft([], root.branch, syntax=root), root
