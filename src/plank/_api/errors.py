"""The library's exceptions."""

from plank._messages.codes import REGISTRY, Category
from plank._messages.faults import Fault
from plank._messages.findings import Finding


class PlankError(ValueError):
    """Something wrong in a record, a position or a move. Also what a warning is given as.

    `code` is one of the codes that `plank validate` uses. `file`, `game`, `line` and `column`
    count from 1, and are None where there is no record.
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
        error.line, error.column = source.range[:2]
    return error


def require(name: str, value: str, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise ValueError(f"{name} must be one of {', '.join(allowed)}, not {value!r}")
