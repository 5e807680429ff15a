"""The programs that can take a seat: plank's own levels, and other people's engines.

The levels count nodes, not seconds, so a seed fixes their games.
"""

from random import Random
from typing import TYPE_CHECKING, NamedTuple, Protocol

from plank._messages.languages import Language, Locale
from plank._messages.translation import pgettext
from plank._notation.limits import writable_moves
from plank._rules.pieces import COLOURS, PLATES, PLATES_OF_A_KIND, Move, side_of, sides
from plank._rules.position import Position, dealt

from ..search.search import MAX_MOVES, OutOfTime, Search
from ..search.solver import set_clock

if TYPE_CHECKING:
    from .referee import Log


class Level(NamedTuple):
    attack: int
    """It finds its own wins of up to this many moves."""
    defence: int
    """It avoids losses of up to this many moves."""
    nodes: int = 100_000
    """The most that it searches for one move."""


LEVELS = {
    "random": Level(0, 0),
    "beginner": Level(1, 0),
    "casual": Level(1, 1),
    "club": Level(2, 2),
    "strong": Level(4, 4, 5_000),
    "best": Level(12, 12, 25_000),
}
_LEVEL_NAMES = {
    "random": pgettext("level", "random"),
    "beginner": pgettext("level", "beginner"),
    "casual": pgettext("level", "casual"),
    "club": pgettext("level", "club"),
    "strong": pgettext("level", "strong"),
    "best": pgettext("level", "best"),
}
_DRAW_SIGHT = 4


def on_the_clock(level: Level) -> Level:
    """A level whose search will be stopped from outside. The best one then uses all of its time."""
    if level != LEVELS["best"]:
        return level
    return level._replace(attack=MAX_MOVES, defence=MAX_MOVES, nodes=10**15)


def random_deal(players: int, rng: Random) -> Position:
    plates = list(COLOURS) * PLATES_OF_A_KIND
    rng.shuffle(plates)
    share = PLATES // players
    hands = (plates[seat * share : (seat + 1) * share] for seat in range(players))
    return dealt(tuple((*map(hand.count, COLOURS), 0) for hand in hands))


def choose(level: Level, position: Position, search: Search, rng: Random) -> Move:
    """The fastest win in sight; else a move that puts off any loss for longest.

    If the search runs out of time, the answer is the best move so far.
    """
    moves = writable_moves(position)
    if not level.attack:
        return rng.choice(moves)
    rng.shuffle(moves)
    side = side_of(position.seat, position.players)
    others = [other for other in range(sides(position.players)) if other != side]

    def has_win(move: Move, winner: int, within: int) -> bool:
        if within > 1:  # However short the time, a line that takes one move is never missed.
            search.check_clock()
        return search.wins(position.play(move), winner, within)

    def is_safe(move: Move, depth: int) -> bool:
        return not any(has_win(move, other, depth) for other in others)

    search.budget = search.nodes + level.nodes
    try:
        for depth in range(1, level.attack + 1):
            # Asking move by move means that a win, once proved, cannot be lost to the clock.
            for move in moves if depth > 2 or search.wins(position, side, depth) else ():
                if has_win(move, side, depth - 1):
                    return move
            if depth <= level.defence:
                safe = next((at for at, move in enumerate(moves) if is_safe(move, depth)), None)
                if safe is None:
                    break
                del moves[:safe]
    except OutOfTime:
        pass
    finally:
        search.budget = None
    return moves[0]


class Player(Protocol):
    def new_game(self) -> None: ...

    def move(self, position: Position, rng: Random) -> Move:
        """A legal move. Raises `Forfeit`."""

    def takes_draw(self, position: Position, side: int) -> bool: ...

    def close(self) -> None: ...


class Program(NamedTuple):
    """A level, or an engine with the command that starts it."""

    name: str
    command: tuple[str, ...] = ()

    def label(self, locale: Locale | Language | None) -> str:
        """What stands for it in a `Player` tag."""
        return self.name if self.command else f"plank ({_LEVEL_NAMES[self.name].text(locale)})"

    @property
    def needs_deal(self) -> bool:
        return self.name != "random"

    def player(self, seconds: float | None, log: "Log | None" = None) -> Player:
        """`seconds` is the time for a move. Without it a level is not timed."""
        if not self.command:
            return _LevelPlayer(self.name, seconds)
        from .referee import OutsideEngine  # It loads subprocess and threading.

        return OutsideEngine(self.command, seconds, log)


class _LevelPlayer:
    def __init__(self, name: str, seconds: float | None) -> None:
        self._level = LEVELS[name] if seconds is None else on_the_clock(LEVELS[name])
        self._seconds = seconds
        self._search = Search()

    def new_game(self) -> None:
        if self._search.nodes:
            self._search = Search()

    def move(self, position: Position, rng: Random) -> Move:
        set_clock(self._search, self._seconds)
        return choose(self._level, position, self._search, rng)

    def takes_draw(self, position: Position, side: int) -> bool:
        """It does unless it sees a win."""
        set_clock(self._search, None)
        return not self._search.wins(position, side, min(self._level.attack, _DRAW_SIGHT))

    def close(self) -> None:
        pass
