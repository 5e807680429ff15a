"""Read, check, draw and solve records of the board game Plank.

The names in `__all__` are the whole public interface; every submodule is private.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

__version__ = "0.1.0"

__all__ = [
    "Continuation",
    "Fix",
    "Game",
    "Grade",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "PlankError",
    "Position",
    "RecordError",
    "Solution",
    "Standing",
    "Turn",
    "explore",
    "find_mistakes",
    "merge_games",
    "parse_games",
    "read_games",
    "solve",
    "sort_games",
    "standings",
    "write_games",
]

if _TYPE_CHECKING:
    from ._api.club import Continuation, Standing, explore, merge_games, sort_games, standings
    from ._api.errors import Fix, IllegalMoveError, NotationError, PlankError, RecordError
    from ._api.files import find_mistakes, parse_games, read_games, write_games
    from ._api.games import Game
    from ._api.positions import Grade, Move, Position, Solution, solve
    from ._api.turns import Turn
else:
    # Imported on first use, so that the command does not pay for the library.
    def __getattr__(name: str) -> object:
        if name in __all__:
            for module in "errors", "positions", "turns", "games", "files", "club":
                if found := getattr(_import_module(f"._api.{module}", __name__), name, None):
                    globals()[name] = found
                    return found
        raise AttributeError(f"module 'plank' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
