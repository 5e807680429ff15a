"""A repair that has been thought of, but not yet judged by the rest of the game."""

import sys
from collections.abc import Iterable
from typing import Literal, NamedTuple

from plank._messages.findings import Place, Span

THE_END = sys.maxsize
"""An offset beyond any text."""


class Change(NamedTuple):
    """An edit whose place is known as a span, even in JSON."""

    span: Span
    text: str


class Candidate(NamedTuple):
    text: str
    """The move, number or result as it would then be."""
    changes: tuple[Change, ...]
    place: Place
    """Of what it replaces."""
    standing: Literal["slip", "guess", "ruled out"] = "slip"
    """A guess may be suggested, but is never applied. One that is ruled out needs no trial."""
    earlier: int | None = None
    """The number of the move that it changes, if that comes before the move at fault."""
    is_whole_move: bool = False
    """Whether its place is that of a move, and not of a word or a number."""
    enough: int = THE_END
    """How far the text must then be free of errors."""


def changed(text: str, changes: Iterable[Change]) -> str:
    """The changes must not overlap."""
    parts, done = [], 0
    for (start, end), new in sorted(changes, key=lambda change: change.span):
        parts += [text[done:start], new]
        done = end
    return "".join(parts) + text[done:]


def offset_before(offset: int, changes: Iterable[Change], is_end: bool = False) -> int:
    """Where an offset in the changed text was. One inside new text goes to an edge of the old."""
    if offset == THE_END:
        return offset
    for (start, end), new in sorted(changes, key=lambda change: change.span):
        if offset <= start:
            break
        if offset < start + len(new):
            return end if is_end else start
        offset += end - start - len(new)
    return offset


def joined(changes: Iterable[Change]) -> list[Change]:
    """The same changes in order, with those that touch made one."""
    result: list[Change] = []
    for change in sorted(changes, key=lambda change: change.span):
        if result and result[-1].span[1] == change.span[0]:
            (start, _), text = result.pop()
            change = Change((start, change.span[1]), text + change.text)
        result.append(change)
    return result
