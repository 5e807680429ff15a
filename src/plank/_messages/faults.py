"""What every reader and check raises, and the repairs that it may suggest."""

from typing import NamedTuple

from plank._rules.position import Position

from .codes import Code
from .translation import Message

Span = tuple[int, int]
"""Offsets in one game's text: that of the first character, and one past the last."""

Place = tuple[int | str, ...]
"""Where in a game's text: a `Span` or, in JSON, a path from "$"."""

GAME_START: Place = ()


class Edit(NamedTuple):
    place: Place
    text: str
    """What to put there."""


class Fix(NamedTuple):
    """One way to mend a fault."""

    safe: bool
    """Whether the text can only have meant this."""
    message: Message
    edits: tuple[Edit, ...]
    settled: bool = False
    """Whether the rest of the game allows this fix and no other, though it is not safe."""
    is_guess: bool = False
    """Whether it must be left to the writer, even if the game is then valid."""


class Fault(Exception):
    """Something wrong in one game. It becomes a finding once its file and line are known."""

    def __init__(
        self,
        code: Code,
        message: Message,
        place: Place = GAME_START,
        help: Message | None = None,
        position: Position | None = None,
        fixes: tuple[Fix, ...] = (),
    ) -> None:
        super().__init__(code, message)  # The arguments that pickle will pass back.
        self.code = code
        self.message = message
        self.place = place
        self.help = help
        self.position = position
        """The position before the move at fault."""
        self.fixes = fixes
        """The likeliest first."""
        self.in_variation = False

    def at(self, place: Place) -> "Fault":
        """Move the fault to another text, where its fixes would not apply."""
        self.place, self.fixes = place, ()
        return self
