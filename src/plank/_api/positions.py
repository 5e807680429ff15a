"""The library's moves and positions, and solving a position."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, get_args

from plank._engine import (
    DEFAULT_MEMORY,
    LEVELS,
    Search,
    Verdict,
    choose,
    random_deal,
    solve_and_grade,
    ungraded,
    unsolved,
)
from plank._formats import read_turn
from plank._messages import LANGUAGES, Fault, Language, _
from plank._notation import (
    COLOUR_NAMES,
    SEATS,
    plate_words,
    read_deal,
    read_position,
    short_move,
    square_name,
    writable_moves,
    write_position,
)
from plank._records import illegal
from plank._render import Scene, draw_ascii, draw_svg
from plank._render.reports import best_first
from plank._rules import PASS, Symmetry, square_at, with_colour
from plank._rules import Move as InnerMove
from plank._rules import Position as InnerPosition

from .errors import public_error, public_errors, require

Diagram = Literal["ascii", "svg"]
Axis = Literal["left-right", "top-bottom"]


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A move. Get one from a `Position` or a `Game`. `str` gives its short form in English."""

    _move: InnerMove

    def __post_init__(self) -> None:
        if not isinstance(self._move, InnerMove):
            raise TypeError("get a Move from Position.parse_move or Position.legal_moves")

    @property
    def is_pass(self) -> bool:
        return self._move == PASS

    @property
    def plate(self) -> str | None:
        """The plate laid, such as "red-blue-white"."""
        return self._move.face and plate_words(self._move.face, "en")

    @property
    def colour(self) -> str | None:
        """The marker's colour: "red", "white" or "blue"."""
        return None if self.is_pass else COLOUR_NAMES["en"][self._move.colour]

    @property
    def origin(self) -> str | None:
        """The square that the marker leaves, or None if it comes from the hand."""
        return None if self._move.origin is None else square_name(self._move.origin)

    @property
    def target(self) -> str | None:
        """The square that the marker goes to, such as "b12"."""
        return None if self.is_pass else square_name(self._move.target)

    def __str__(self) -> str:
        return short_move(self._move, "en")

    def __repr__(self) -> str:
        return f"<Move {self}>"


class Position:
    """The table, the hands and the turn: an immutable value. `str` gives its position string."""

    __slots__ = ("_position",)
    _position: InnerPosition

    def __init__(self, text: str) -> None:
        """Read a position string, in English or Spanish letters."""
        with public_errors():
            self._position = read_position(text)[0]

    @classmethod
    def from_deal(cls, deal: str) -> "Position":
        """The empty table for a deal such as "rrwbbb/rrwwwb"."""
        with public_errors():
            return public_position(read_deal(deal)[0])

    @classmethod
    def random_deal(cls, players: int = 2, *, seed: int | None = None) -> "Position":
        """The empty table, with the plates shuffled and shared. A seed gives the same each time."""
        if players not in (2, 3, 4):
            raise ValueError(f"players must be 2, 3 or 4, not {players!r}")
        return public_position(random_deal(players, Random(seed)))

    @property
    def players(self) -> int:
        return self._position.players

    @property
    def seat(self) -> str:
        """Who is to move: "A" to "D"."""
        return SEATS[self._position.seat]

    @property
    def number(self) -> int:
        """The number of the next move."""
        return self._position.number

    @property
    def winner(self) -> str | None:
        """The seat with a line."""
        seat = self._position.winner()
        return None if seat is None else SEATS[seat]

    def plates(self, seat: str) -> tuple[str | None, ...]:
        """The centre colour of each plate in a seat's hand; None where the deal is unknown."""
        return _each(self._position.hands[self._seat(seat)])

    def markers(self, seat: str) -> tuple[str, ...]:
        """The colour of each marker in a seat's hand."""
        return tuple(filter(None, _each(self._position.stock(self._seat(seat)))))

    def _seat(self, name: str) -> int:
        require("seat", name, tuple(SEATS[: self.players]))
        return SEATS.index(name)

    def squares(self) -> dict[str, tuple[str, str | None]]:
        """Each square's colour and the seat on it, if any, by name and in reading order."""
        inner, found = self._position, {}
        for row, face in zip(inner.rows, inner.faces, strict=True):
            for square, colour in enumerate(face, square_at(row, 0)):
                seat = inner.seat_at(square)
                occupant = None if seat is None else SEATS[seat]
                found[square_name(square)] = COLOUR_NAMES["en"][colour], occupant
        return found

    def legal_moves(self) -> list[Move]:
        """None once the game is won; only the pass when nothing else is legal."""
        return [Move(move) for move in writable_moves(self._position)]

    def parse_move(self, text: str, language: Language = "en") -> Move:
        """A legal move from its short form. Raises `NotationError` or `IllegalMoveError`."""
        require("language", language, LANGUAGES)
        with public_errors():
            move = read_turn(text, language).move
        return Move(self._legal(move, language))

    def play(self, move: Move | str) -> "Position":
        """The position after a move, which may be text in English letters."""
        inner = self.parse_move(move)._move if isinstance(move, str) else self._legal(move._move)
        return public_position(self._position.play(inner))

    def _legal(self, move: InnerMove, language: Language = "en") -> InnerMove:
        if fault := illegal(self._position, move, language):
            raise public_error(fault)
        return with_colour(self._position, move)

    def bot_move(self, level: str = "club", *, seed: int | None = None) -> Move:
        """The choice of one of the bots of `plank generate`, from "random" to "best".

        Raises a `PlankError` if the game is won or, but for "random", if the deal is unknown.
        """
        require("level", level, tuple(LEVELS))
        with public_errors():
            if self.winner:
                raise Fault("game-over", _("the game is over, so there is no move to choose"))
            if self._position.hidden and level != "random":
                raise Fault("unknown-deal", _("a bot needs to know the plates in hand"))
        return Move(choose(LEVELS[level], self._position, Search(), Random(seed)))

    def mirrored(self, axis: Axis = "left-right") -> "Position":
        """The mirror image, with the same top row."""
        inner, mirror = self._position, mirror_of(axis)
        top = min(inner.rows, key=mirror.row, default=inner.top)
        return public_position(mirror.moving_row(top, inner.top).position(inner))

    def draw(self, format: Diagram = "ascii", *, language: Language = "en") -> str:
        """A diagram, as `plank render` gives it."""
        return draw_scene(Scene(self._position, language), format)

    def __str__(self) -> str:
        return write_position(self._position, "en")

    def __repr__(self) -> str:
        return f"Position({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._position == other._position

    def __hash__(self) -> int:
        return hash(self._position)


def _each(counts: Sequence[int]) -> tuple[str | None, ...]:
    names = zip((*COLOUR_NAMES["en"], None), counts, strict=False)
    return tuple(name for name, count in names for _ in range(count))


def mirror_of(axis: Axis) -> Symmetry:
    require("axis", axis, get_args(Axis))
    return Symmetry(axis == "left-right", axis == "top-bottom")


def public_position(inner: InnerPosition) -> Position:
    made = Position.__new__(Position)
    made._position = inner
    return made


def draw_scene(scene: Scene, form: str) -> str:
    require("format", form, ("ascii", "svg"))
    require("language", scene.language, LANGUAGES)
    return draw_svg(scene) if form == "svg" else draw_ascii(scene)


@dataclass(frozen=True, slots=True, kw_only=True)
class Grade:
    """What one move is proved to lead to, as in the `grades` of `plank solve --all-moves`."""

    move: Move
    outcome: Literal["win", "loss", "unknown"]
    """For the side that plays it."""
    winners: tuple[str, ...]
    moves: int | None
    """How many of the winner's own moves the fastest win takes, this one included."""
    depth: int
    """No side can force a win within this many of its moves."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Solution:
    """What has been proved, as in `plank solve --format json`."""

    outcome: Literal["win", "loss", "draw", "unknown"]
    """For the side to move."""
    winners: tuple[str, ...]
    moves: int | None
    """How many of the winner's own moves the fastest win takes."""
    line: tuple[Move, ...]
    """Best play, to the win."""
    depth: int
    """No side can force a win within this many of its moves."""
    grades: tuple[Grade, ...] = ()
    """With `all_moves`, one for every legal move, the best first."""


def solve(
    position: Position,
    *,
    max_moves: int | None = None,
    seconds: float | None = None,
    memory: int = DEFAULT_MEMORY,
    all_moves: bool = False,
) -> Solution:
    """Search for a forced win, for 30 seconds if neither limit is given. `memory` is in MB.

    With `all_moves`, half of the time goes to the `grades` of the legal moves.
    Raises `PlankError` with the code `unknown-deal` while unknown plates are in hand.
    """
    if (max_moves is not None and max_moves < 1) or memory < 1:
        raise ValueError("max_moves and memory must be at least 1")
    try:
        verdict = unsolved(position._position)
    except Fault as fault:
        raise public_error(fault) from None
    grades = ungraded(verdict) if all_moves else []
    solve_and_grade(Search(memory), verdict, grades, max_moves, seconds)
    return Solution(
        outcome=verdict.outcome,
        winners=_winners(verdict),
        moves=verdict.moves,
        line=tuple(map(Move, verdict.line)),
        depth=verdict.depth,
        grades=tuple(
            Grade(
                move=Move(move),
                outcome=each.outcome,
                winners=_winners(each),
                moves=each.moves,
                depth=each.depth,
            )
            for move, each in (best_first(verdict, grades) if grades else ())
        ),
    )


def _winners(verdict: Verdict) -> tuple[str, ...]:
    return tuple(SEATS[seat] for seat in verdict.winners)
