"""A game as written, before it is checked. Every format's reader makes one.

A reader can work in two ways. `skim` is quick, keeps no places, and gives up at anything unusual.
`read` builds the syntax tree too, so that findings and editors can point at the text.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from plank._messages.faults import GAME_START, Fault, Place, Span
from plank._messages.languages import Language
from plank._notation.results import Result, WordedResult

from .game import Branch
from .syntax import WrittenBranch


class StatedWinner(NamedTuple):
    """A result in words, or any result after the first."""

    result: Result | WordedResult
    place: Place
    doubt: tuple[str, Fault] | None = None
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

    # Only `skim` fills these in. It also sets `Branch.won` where the last move is marked "#".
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
