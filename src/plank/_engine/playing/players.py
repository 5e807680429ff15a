"""Until `cli/interactive/dialogue.py` imports this from `bots`."""

from .bots import Program

__all__ = ["Program"]
