"""A checked game: its tags, its moves, and the notes on them.

Variations are counted from 1 through the whole game, in the order of their opening parentheses.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from plank._messages import Fault, Language, _, ngettext, quoted
from plank._notation import Glyph, Mark, Result, write_deal, write_position
from plank._rules import Move, Position

from .tag_names import english_name, proper_name


class Address(NamedTuple):
    number: int
    """0 is the start of the game."""
    variation: int = 0
    """0 is the main line."""

    def __str__(self) -> str:
        return f"{self.number}v{self.variation}" if self.variation else str(self.number)


At = int | Address
"""A plain number is a move of the main line."""


def read_address(text: str) -> Address:
    """Raises `no-such-move` if the text is not an address."""
    try:
        numbers = [int(part) for part in text.lower().split("v", 1)]
    except ValueError:
        numbers = [-1]
    if min(numbers) < 0:
        message = _(
            "{text} is not a move's number, such as 8, or 8v1 for move 8 in variation 1",
            text=quoted(text),
        )
        raise Fault("no-such-move", message)
    return Address(*numbers)


@dataclass(slots=True)
class Note:
    """Everything written about one move."""

    mark: Mark = ""
    """`+` or `++`. Whether a move gets `#` is up to `Line.won`."""
    glyph: Glyph = ""
    before: list[str] = field(default_factory=list)
    """Comments between the move's number and the move."""
    comments: list[str] = field(default_factory=list)
    variations: list["Branch"] = field(default_factory=list)

    def main_line_comments(self) -> list[str]:
        """Those after the move that stay when its variations are left out."""
        return self.comments + [text for each in self.variations for text in each.outro]


NO_NOTE = Note()
"""Stands in for a missing note. Never changed."""


@dataclass(slots=True)
class Branch:
    """The main line or a variation."""

    moves: list[Move] = field(default_factory=list)
    notes: dict[int, Note] = field(default_factory=dict)
    """By index in `moves`. Most moves have none."""
    intro: list[str] = field(default_factory=list)
    """Comments before the first move."""
    outro: list[str] = field(default_factory=list)
    """Comments after the result or, in a variation, after the closing parenthesis."""
    won: bool = False
    """Whether the last move completes a line."""

    def note(self, index: int) -> Note:
        """A move's note, to read."""
        return self.notes.get(index, NO_NOTE)

    def own_note(self, index: int) -> Note:
        """A move's note, to change."""
        return self.notes.setdefault(index, Note())

    def last_comments(self) -> list[str]:
        """The list that a comment joins if it is written after all that the branch has so far."""
        if not self.moves:
            return self.intro
        note = self.own_note(len(self.moves) - 1)
        return note.variations[-1].outro if note.variations else note.comments

    def mark(self, index: int) -> Mark:
        return "#" if self.won and index == len(self.moves) - 1 else self.note(index).mark

    def suffix(self, index: int) -> str:
        return self.mark(index) + self.note(index).glyph

    def branches(self) -> Iterator["Branch"]:
        """This line and all the variations within it."""
        pending = [self]
        while pending:
            branch = pending.pop()
            yield branch
            for note in branch.notes.values():
                pending += note.variations


class Spot(NamedTuple):
    """Where a move is in a game's branches.

    Adding to the game leaves it on its move, though its address may then be out of date.
    """

    branch: Branch
    ply: int
    """The move's index in the branch. The start of the game is -1."""
    address: Address
    replaces: "Spot | None" = None
    """In a variation, the move that it branches from."""

    def moved(self, by: int) -> "Spot":
        """So many moves later in the same branch."""
        number, variation = self.address
        return Spot(self.branch, self.ply + by, Address(number + by, variation), self.replaces)

    def previous(self) -> "Spot":
        """The move before it, or the start."""
        return self.fork().moved(-1)

    def fork(self) -> "Spot":
        """Itself or, for a variation's first move, the outermost move that it is a choice to."""
        return self.replaces.fork() if self.replaces and self.ply == 0 else self

    def is_last(self) -> bool:
        return self.ply == len(self.branch.moves) - 1

    def move(self) -> Move:
        return self.branch.moves[self.ply]

    def note(self) -> Note:
        return self.branch.note(self.ply)

    def moves_before(self) -> list[Move]:
        """From the start of the game, through any variations."""
        earlier = self.replaces.moves_before() if self.replaces else []
        return earlier + self.branch.moves[: max(0, self.ply)]

    def moves(self) -> list[Move]:
        """Those before it, and then the move itself."""
        return [*self.moves_before(), self.move()] if self.ply >= 0 else []


@dataclass(slots=True)
class Game:
    tags: dict[str, str]
    """In order. `Deal` and `Position` are in the game's own letters."""
    tag_comments: dict[str, list[str]]
    """The comments that stand before each tag."""
    start: Position
    main_line: Branch
    result: Result
    language: Language
    plain_tags: frozenset[str] = frozenset()
    """Spanish tags that are only text here, since the game would be invalid by them."""

    def tag_name(self, name: str) -> str:
        """The key in `tags` for a tag in either language and any case, or the key to add."""
        if name in self.tags:
            return name
        return _tag_name(name, tuple(self.tags), self.plain_tags)

    def tag(self, name: str) -> str | None:
        """A tag's value, under its English or its Spanish name."""
        return self.tags.get(self.tag_name(name))

    def end(self) -> Position:
        return self.start.after(self.main_line.moves)

    def lines(self) -> Iterator[Spot]:
        """The first move of the main line and of each variation, in the order of their numbers."""
        numbers = count(1)

        def within(first: Spot) -> Iterator[Spot]:
            yield first
            for ply, note in sorted(first.branch.notes.items()):
                for variation in note.variations:
                    replaced = first.moved(ply)
                    address = Address(replaced.address.number, next(numbers))
                    yield from within(Spot(variation, 0, address, replaced))

        return within(Spot(self.main_line, 0, Address(self.start.number)))

    def find(self, at: At | None) -> Spot:
        """The move with an address; 0 is the start, and None the end. Raises `no-such-move`."""
        if at is None:
            at = self.start.number + len(self.main_line.moves) - 1
        number, variation = at if isinstance(at, Address) else Address(at)
        first = next((each for each in self.lines() if each.address.variation == variation), None)
        if first is None:
            raise _no_such_variation(variation, sum(1 for _line in self.lines()) - 1)
        ply = number - first.address.number if number or variation else -1
        if not (0 if variation else -1) <= ply < len(first.branch.moves):
            raise _no_such_move(Address(number, variation), first)
        return first.moved(ply)

    def reached_by(self, moves: Sequence[Move]) -> list[Spot]:
        """The last of some moves from the start, in each line that has them all."""
        firsts = {id(first.branch): first for first in self.lines()}

        def choices(spot: Spot) -> Iterator[Spot]:
            yield spot
            for variation in spot.note().variations:
                yield from choices(firsts[id(variation)])

        spots = [self.find(0)]
        for move in moves:
            following = (spot.moved(1) for spot in spots if not spot.is_last())
            spots = [each for spot in following for each in choices(spot) if each.move() == move]
        return spots

    def comments_on(self, spot: Spot) -> list[list[str]]:
        """The lists of all the comments that belong to a move, or to the start, in their order.

        Those after a variation belong to the move that it replaces, and those after the result to
        the last move.
        """
        note = spot.note()
        if spot.ply < 0:
            lists = [*self.tag_comments.values(), self.main_line.intro]
        else:
            lists = [spot.branch.intro] if spot.replaces and spot.ply == 0 else []
            lists += [note.before, note.comments, *(each.outro for each in note.variations)]
        return [*lists, self.main_line.outro] if spot.is_last() and not spot.replaces else lists

    def moves_until(self, at: At | None) -> list[Move]:
        """From the start up to a move, as `find` takes it."""
        return self.main_line.moves[:] if at is None else self.find(at).moves()

    def position_at(self, at: At | None) -> Position:
        return self.start.after(self.moves_until(at))

    def opening_comments(self) -> list[str]:
        """All those before the first move, among the tags or after them."""
        return [
            text for texts in self.tag_comments.values() for text in texts
        ] + self.main_line.intro

    def tags_in(self, language: Language) -> dict[str, str]:
        """The tags, with the start spelt in a language's letters."""
        if (name := self.tag_name("Deal")) in self.tags:
            return self.tags | {name: write_deal(self.start.hands, language)}
        if (name := self.tag_name("Position")) in self.tags:
            return self.tags | {name: write_position(self.start, language)}
        return self.tags

    def comment_lists(self) -> Iterator[list[str]]:
        """Every list of comments in the game."""
        yield from self.tag_comments.values()
        for branch in self.main_line.branches():
            yield branch.intro
            yield branch.outro
            for note in branch.notes.values():
                yield note.before
                yield note.comments


@lru_cache(256)
def _tag_name(name: str, keys: tuple[str, ...], plain_tags: frozenset[str]) -> str:
    """The games of a collection mostly have the same tags, so the answer is worth remembering."""
    name, english = proper_name(name), english_name(name)
    for wanted in name, english:
        for key in keys:
            if key.lower() == wanted.lower():
                return key
    meant = (key for key in keys if key not in plain_tags)
    return next((key for key in meant if english_name(key) == english), name)


def _no_such_move(address: Address, line: Spot) -> Fault:
    first, last = line.address, line.moved(len(line.branch.moves) - 1).address
    if address.variation:
        message = _(
            "there is no move {number}; that variation has moves {first} to {last}",
            number=str(address),
            first=str(first),
            last=str(last),
        )
    elif line.branch.moves:
        message = _(
            "there is no move {number}; this game has moves {first} to {last}",
            number=address.number,
            first=first.number,
            last=last.number,
        )
    else:
        message = _("there is no move {number}; this game has no moves", number=address.number)
    return Fault("no-such-move", message)


def _no_such_variation(number: int, total: int) -> Fault:
    message = ngettext(
        "there is no variation {number}; this game has {count} variation",
        "there is no variation {number}; this game has {count} variations",
        total,
        number=number,
    )
    return Fault("no-such-move", message)


def copy_of(game: Game) -> Game:
    """One that can be changed without changing the original."""
    comments = {name: list(texts) for name, texts in game.tag_comments.items()}
    return replace(
        game, tags=dict(game.tags), tag_comments=comments, main_line=_copied(game.main_line)
    )


def _copied(branch: Branch) -> Branch:
    notes = {
        index: replace(
            note,
            before=list(note.before),
            comments=list(note.comments),
            variations=list(map(_copied, note.variations)),
        )
        for index, note in branch.notes.items()
    }
    return Branch(list(branch.moves), notes, list(branch.intro), list(branch.outro), branch.won)


def is_same_record(one: Game, other: Game) -> bool:
    """Whether two games say the same. Their letters and the order of their tags do not count."""
    if (one.start, one.result, one.opening_comments()) != (
        other.start,
        other.result,
        other.opening_comments(),
    ):
        return False
    lines = (replace(game.main_line, intro=[]) for game in (one, other))
    return one.tags_in("en") == other.tags_in("en") and _is_same_line(*lines)


def _is_same_line(one: Branch, other: Branch) -> bool:
    if (one.moves, one.intro, one.outro) != (other.moves, other.intro, other.outro):
        return False
    for index in one.notes.keys() | other.notes.keys():
        ours, theirs = one.note(index), other.note(index)
        if (
            replace(ours, variations=[]) != replace(theirs, variations=[])
            or len(ours.variations) != len(theirs.variations)
            or not all(map(_is_same_line, ours.variations, theirs.variations))
        ):
            return False
    return True
