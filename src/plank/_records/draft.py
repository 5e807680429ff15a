"""A game as written, before it is checked. Every notation's reader makes one."""

from dataclasses import dataclass, field
from typing import NamedTuple

from plank._messages.faults import GAME_START, Fault, Place
from plank._rules.pieces import Move

from .game import Branch


class Claim(NamedTuple):
    """Where a move was written, and what the text says about it that the checker can test."""

    place: Place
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


@dataclass(slots=True)
class Draft:
    tags: list[tuple[str, str]]
    main_line: Branch
    result: str | None = None
    language: str | None = None
    tag_places: list[Place] = field(default_factory=list)
    tag_comments: dict[int, list[str]] = field(default_factory=dict)
    """By the index of the tag that they stand before."""
    result_place: Place = GAME_START
    players: tuple[int, Place] | None = None
    """The number of players, where it is stated outside the tags."""
    claims: dict[int, list[Claim]] = field(default_factory=dict)
    """One for each move, by the `id` of its line. The fast lane gives none."""
    warnings: list[Fault] = field(default_factory=list)

    def tag_place(self, name: str) -> Place:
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

    def add(
        self, branch: Branch, move: Move, claim: Claim, mark: str = "", glyph: str = ""
    ) -> None:
        """Add a move to one of the game's lines."""
        if mark == "#":
            claim, mark = claim._replace(wins=claim.wins or claim.place), ""
        branch.moves.append(move)
        self.claims.setdefault(id(branch), []).append(claim)
        if mark or glyph:
            note = branch.own_note(len(branch.moves) - 1)
            note.mark, note.glyph = mark, glyph
