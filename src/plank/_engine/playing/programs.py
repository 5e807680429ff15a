"""The programs that can take a seat: plank's own levels, and other people's engines."""

from random import Random
from typing import NamedTuple, Protocol

from plank._messages import Language, Locale, pgettext
from plank._rules import Move, Position

from ..search.levels import LEVELS, choose, on_the_clock
from ..search.search import Search
from ..search.solver import set_clock
from .referee import Log, OutsideEngine

_LEVEL_NAMES = {
    "random": pgettext("level", "random"),
    "beginner": pgettext("level", "beginner"),
    "casual": pgettext("level", "casual"),
    "club": pgettext("level", "club"),
    "strong": pgettext("level", "strong"),
    "best": pgettext("level", "best"),
}
_DRAW_SIGHT = 4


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

    def player(self, seconds: float | None, log: Log | None = None) -> Player:
        """`seconds` is the time for a move. Without it a level is not timed."""
        if not self.command:
            return _LevelPlayer(self.name, seconds)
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
