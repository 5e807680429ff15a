"""Until `cli/interactive/dialogue.py` imports these from `referee`."""

from .referee import Forfeit, conceded

__all__ = ["Forfeit", "conceded"]
