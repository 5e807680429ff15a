"""Whether the search and the referee are compiled, or run in Python. The answers are the same."""

import os
from importlib import import_module


def _loads() -> bool:
    try:
        import_module("plank._core")
    except ImportError:
        return False
    return True


WANTS_PURE = os.environ.get("PLANK_PURE", "") not in ("", "0")
IS_COMPILED = not WANTS_PURE and _loads()
