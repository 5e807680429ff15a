"""The loop that every record's moves go through, compiled if possible.

`python_referee` says what it does.
"""

from typing import TYPE_CHECKING

from .core import IS_COMPILED

if TYPE_CHECKING or IS_COMPILED:
    from plank._core import Referee
else:
    from .python_referee import Referee

__all__ = ["Referee"]
