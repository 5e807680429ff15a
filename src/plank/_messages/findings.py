"""A fault with its place in a file."""

from typing import NamedTuple

from plank._rules.position import Position


class Excerpt(NamedTuple):
    """Part of a source line, split around the fault."""

    before: str
    fault: str
    after: str


class Finding(NamedTuple):
    file: str
    game: int
    line: int
    column: int
    severity: str
    """`error` or `warning`."""
    code: str
    message: str
    help: str = ""
    excerpt: Excerpt | None = None
    position: Position | None = None
    """Before the move at fault."""
    in_variation: bool = False
    language: str = "en"
    """Of the game's letters."""
