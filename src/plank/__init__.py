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
    from ._api import (
        Continuation,
        Fix,
        Game,
        Grade,
        IllegalMoveError,
        Move,
        NotationError,
        PlankError,
        Position,
        RecordError,
        Solution,
        Standing,
        Turn,
        explore,
        find_mistakes,
        merge_games,
        parse_games,
        read_games,
        solve,
        sort_games,
        standings,
        write_games,
    )
else:
    # Imported on first use, so that the command does not pay for the library.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'plank' has no attribute {name!r}")
        globals()[name] = found = getattr(_import_module("._api", __name__), name)
        return found

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
