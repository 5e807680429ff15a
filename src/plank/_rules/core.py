"""Whether the search and the referee are compiled, or run in Python. The answers are the same.

`python_referee` says what it does.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING


def _loads() -> bool:
    try:
        import_module("plank._core")
    except ImportError:
        return False
    return True


WANTS_PURE = os.environ.get("PLANK_PURE", "") not in ("", "0")
IS_COMPILED = not WANTS_PURE and _loads()


if TYPE_CHECKING or IS_COMPILED:
    from plank._core import Referee
else:
    from .python_referee import Referee

__all__ = ["Referee"]
