"""Merging, sorting, ranking and exploring, as the commands do them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from plank._collection import (
    Encounter,
    Exploration,
    Merger,
    Ordering,
    Query,
    encounter,
    invalid_encounter,
)
from plank._collection.standings import ORDERS, Order, Rules, standings_of
from plank._files import Context
from plank._notation import DATE_ORDERS, DateOrder
from plank._records import copy_of

from .errors import PlankError, public_errors, require
from .games import Game
from .positions import Move, Position


def merge_games(
    games: Iterable[Game], *, depth: int | None = None, counts: bool = False
) -> list[Game]:
    """As `plank merge`: a game with variations for each different start among some games."""
    if depth is not None and depth < 1:
        raise ValueError("depth must be at least 1")
    merger = Merger(depth, counts)
    with public_errors():
        for game in games:
            merger.add(copy_of(game._game))
        return [Game._of(book.game()) for book in merger.books()]


def sort_games(
    games: Iterable[Game],
    by: str | Iterable[str],
    *,
    reverse: bool = False,
    date_order: DateOrder | None = None,
) -> list[Game]:
    """As `plank sort`, but in memory. `by` is "length" or a tag's name, or a list of those.

    A date such as 03/04/2026 raises a `PlankError` unless `date_order` is "dmy" or "mdy".
    """
    require("date_order", date_order or "dmy", DATE_ORDERS)
    ordering = Ordering((by,) if isinstance(by, str) else tuple(by), date_order)

    def key(game: Game) -> list[tuple[bool, str]]:
        return [((each is None) != reverse, each or "") for each in ordering.keys(game._game)]

    with public_errors():
        return sorted(games, key=key, reverse=reverse)


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    """One player's row, as in `plank standings --format json`."""

    rank: int
    name: str
    games: int
    wins: int
    draws: int
    losses: int
    points: float
    tiebreak: float
    """Sonneborn-Berger."""
    rating: int
    rating_low: int
    rating_high: int
    """The ends of the rating's 95% interval."""
    cross: tuple[float | None, ...]
    """The points made against each player, in the table's order. None if they have not met."""


def standings(
    games: Iterable[Game],
    *,
    by: Order = "points",
    drop_copies: bool = False,
    count_invalid: Iterable[PlankError] = (),
) -> list[Standing]:
    """As `plank standings`, the best first. Only finished games between named players count.

    `by` is "points" or "rating". An invalid game is never a `Game`, so `count_invalid` takes the
    errors that were given to `on_error`. It is looked at only once `games` has been read.
    """
    require("by", by, ORDERS)
    if isinstance(count_invalid, bool):
        raise TypeError("count_invalid takes the errors that were given to on_error")

    def encounters() -> Iterator[Encounter]:
        yield from (encounter(game._game, Context(1, "short", [])) for game in games)
        # A game may have several errors.
        texts = {id(error._invalid_game): error._invalid_game for error in count_invalid}
        yield from map(invalid_encounter, filter(None, texts.values()))

    table = standings_of(encounters(), Rules(by, drop_copies, count_invalid=True))
    rows = table.figures(cross=True)["players"]
    return [Standing(**row | {"cross": tuple(row["cross"])}) for row in rows]


@dataclass(frozen=True, slots=True, kw_only=True)
class Continuation:
    """A move that was played from a position, as in `plank explore --format json`."""

    move: Move
    games: int
    wins: int
    """For the side that played the move, like the other results."""
    draws: int
    losses: int
    unfinished: int
    score: float | None
    """The share of the points in finished games. None if there are none."""
    outcome: Literal["win", "loss", "unknown"]
    """What a short search proves that the move leads to."""
    moves: int | None
    """How many of the winner's own moves that takes, this one included."""


def explore(
    games: Iterable[Game],
    position: Position | None = None,
    *,
    after: str | Iterable[Move | str] = "",
) -> list[Continuation]:
    """As `plank explore`: the moves that games played from a position, the commonest first.

    `after` is some moves from `position`, or by default from the empty table with any deal.
    Raises a `PlankError` if they cannot be played.
    """
    text = after if isinstance(after, str) else " ".join(map(str, after))
    with public_errors():
        question = Query(position._position if position else None, text)
    exploration = Exploration()
    for game in games:
        if visit := question.visit(game._game):
            exploration.add(visit)
    return [Continuation(move=Move(move), **row) for move, row in exploration.rows().items()]
