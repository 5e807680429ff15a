"""A fault with its place in a file."""

from typing import NamedTuple

from plank._rules.position import Position

from .codes import Code, Severity
from .languages import Language
from .translation import Message


class Range(NamedTuple):
    """Lines and columns count characters from 1. The end is one past the last character."""

    line: int
    column: int
    end_line: int
    end_column: int


class FileEdit(NamedTuple):
    range: Range
    text: str


class FileFix(NamedTuple):
    """A `Fix`, with its edits placed in the file."""

    safe: bool
    message: Message
    edits: tuple[FileEdit, ...]
    settled: bool = False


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
    fixes: tuple[FileFix, ...] = ()
    excerpt: Excerpt | None = None
    position: Position | None = None
    """Before the move at fault."""
    in_variation: bool = False
    language: Language = "en"
    """Of the game's letters."""
