"""Addresses of moves: `8` is move 8 of the main line, and `8v1` is move 8 in variation 1.

Variations are counted from 1 through the whole game, in the order of their opening parentheses.
"""

from typing import NamedTuple

from plank._messages.findings import Fault
from plank._messages.safe_text import quoted
from plank._messages.translation import _


class Address(NamedTuple):
    number: int
    """0 is the start of the game."""
    variation: int = 0
    """0 is the main line."""

    def __str__(self) -> str:
        return f"{self.number}v{self.variation}" if self.variation else str(self.number)


At = int | Address
"""A plain number is a move of the main line."""


def read_address(text: str) -> Address:
    """Raises `no-such-move` if the text is not an address."""
    try:
        numbers = [int(part) for part in text.lower().split("v", 1)]
    except ValueError:
        numbers = [-1]
    if min(numbers) < 0:
        message = _(
            "{text} is not a move's number, such as 8, or 8v1 for move 8 in variation 1",
            text=quoted(text),
        )
        raise Fault("no-such-move", message)
    return Address(*numbers)
