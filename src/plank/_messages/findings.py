"""What is wrong with a record, and the fixes for it.

A `Fault` is raised, and knows only its place in one game's text. A `Finding` is reported: it is a
fault with its file, line and severity.
"""

from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from plank._rules import Position

from .codes import Code, Severity
from .languages import Language
from .safe_text import harmless_line
from .translation import Message, _

Span = tuple[int, int]
"""Offsets in one game's text: that of the first character, and one past the last."""

Place = tuple[int | str, ...]
"""Where in a game's text: a `Span` or, in JSON, a path from "$"."""

GAME_START: Place = ()


class Range(NamedTuple):
    """Lines and columns count characters from 1. The end is one past the last character."""

    line: int
    column: int
    end_line: int
    end_column: int


if TYPE_CHECKING:  # Python has a default for a type variable only from 3.13 on.
    import typing_extensions

    Where = typing_extensions.TypeVar("Where", Place, Range, default=Place)
else:
    Where = TypeVar("Where")


class Edit(NamedTuple, Generic[Where]):
    place: Where
    """A `Place` in a fault's fix, and a `Range` in a finding's."""
    text: str
    """What to put there."""


class Fix(NamedTuple, Generic[Where]):
    """One way to fix a fault."""

    safe: bool
    """Whether the text can only have meant this."""
    message: Message
    edits: tuple[Edit[Where], ...]
    settled: bool = False
    """Whether the rest of the game allows this fix and no other, though it is not safe."""
    is_guess: bool = False
    """Whether it must be left to the writer, even if the game is then valid."""
    is_in_help: bool = False
    """Whether the fault's help names it, so that a report need not."""
    position: Position | None = None
    """Before the move that it changes, adds or takes away."""


def write_instead(text: str) -> Message:
    return _("write {text}", text=harmless_line(text))


def fix_replacing(span: Span, text: str, is_safe: bool) -> Fix:
    """The fix that puts one piece of text in place of another."""
    return Fix(is_safe, write_instead(text), (Edit(span, text),))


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


class Excerpt(NamedTuple):
    """Part of a source line, split around the fault."""

    before: str
    fault: str
    after: str


class Finding(NamedTuple):
    file: str
    game: int
    range: Range
    severity: Severity
    code: Code
    message: Message
    help: Message | None = None
    fixes: tuple[Fix[Range], ...] = ()
    excerpt: Excerpt | None = None
    position: Position | None = None
    """Before the move at fault."""
    in_variation: bool = False
    language: Language = "en"
    """Of the game's letters."""
