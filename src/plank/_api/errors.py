"""The library's exceptions, and the fixes that come with them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO

from plank._files import patched
from plank._formats import GameText
from plank._messages import REGISTRY, Category, Edit, Fault, Finding, Range, Severity
from plank._messages import Fix as InnerFix


@dataclass(frozen=True, slots=True, kw_only=True)
class Fix:
    """One way to mend a mistake in a text, as in `plank validate --format json`."""

    safe: bool
    """Whether the text can only have meant this."""
    message: str
    edits: tuple[tuple[int, int, int, int, str], ...]
    """Each is a line, a column, an end line, an end column, and the text to put there."""

    def apply(self, text: str) -> str:
        """The text in which the mistake was found, with this fix made."""
        edits = [Edit(Range(*edit[:4]), edit[4]) for edit in self.edits]
        data = patched(BytesIO(text.encode(errors="surrogateescape")), edits, "utf-8")
        return b"".join(data).decode(errors="surrogateescape")


class PlankError(ValueError):
    """Something wrong in a record, a position or a move. Also what a warning is given as.

    `code` is one of the codes that `plank validate` uses. `file`, `game`, `line` and `column`
    count from 1, and are None where there is no record. So are `end_line` and `end_column`, which
    are one past the last character at fault. `fixes` has the likeliest first.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.help = ""
        self.file: str | None = None
        self.game: int | None = None
        self.line: int | None = None
        self.column: int | None = None
        self.end_line: int | None = None
        self.end_column: int | None = None
        self.severity: Severity = "error"
        self.fixes: tuple[Fix, ...] = ()
        self._invalid_game: GameText | None = None

    def __str__(self) -> str:
        place = "" if self.line is None else f"{self.file}:{self.line}:{self.column}: "
        return f"{place}{self.message} [{self.code}]"


class NotationError(PlankError):
    """The text cannot be read."""


class IllegalMoveError(PlankError):
    """A move breaks a rule."""


class RecordError(PlankError):
    """A record or position contradicts itself, or the set of pieces."""


_KINDS: dict[Category, type[PlankError]] = {
    "unreadable": NotationError,
    "illegal": IllegalMoveError,
    "contradiction": RecordError,
}


def public_error(source: Fault | Finding) -> PlankError:
    error = _KINDS.get(REGISTRY[source.code].category, PlankError)(source.code, str(source.message))
    error.help = str(source.help or "")
    if isinstance(source, Finding):
        error.file, error.game = source.file, source.game
        error.line, error.column, error.end_line, error.end_column = source.range
        error.severity, error.fixes = source.severity, tuple(map(_public_fix, source.fixes))
    return error


def _public_fix(fix: InnerFix[Range]) -> Fix:
    edits = tuple((*edit.place, edit.text) for edit in fix.edits)
    return Fix(safe=fix.safe, message=str(fix.message), edits=edits)


@contextmanager
def public_errors() -> Iterator[None]:
    """Turns a `Fault` into a `PlankError`."""
    try:
        yield
    except Fault as fault:
        raise public_error(fault) from None


def require(name: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise ValueError(f"{name} must be one of {', '.join(allowed)}, not {value!r}")
