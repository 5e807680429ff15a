"""The parts that a diagram's text is made of."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from plank._messages.findings import Span
from plank._notation.tokens import common, diagram

PartKind = Literal[
    "blank", "tag", "comment", "unclosed", "fence", "heading", "frame", "row", "hand",
    "last_move", "undecided", "victory", "result", "other",
]  # fmt: skip

_KINDS: dict[PartKind, str] = {
    "blank": rf"\n{common.BLANKS}(?=\n)",
    "tag": common.TAG,
    "comment": f"{common.BRACE_COMMENT}|{common.LINE_COMMENT}",
    "unclosed": common.OPEN_COMMENT,
    "fence": common.FENCE,
    "heading": diagram.HEADING,
    "frame": f"{diagram.RULE}|{diagram.EMPTY_TABLE}",
    "hand": diagram.HAND,
    "row": diagram.PLATE_ROW,
    "last_move": diagram.LAST_MOVE,
    "undecided": diagram.UNDECIDED,
    "victory": diagram.VICTORY,
    "result": common.RESULT,
    "other": r"\S[^{\n]*+",
}
_PART = re.compile(
    f"(?:(?!{common.BLANK})|(?={common.LINE_COMMENT_START}))"
    f"(?:{'|'.join(f'(?P<{kind}>{pattern})' for kind, pattern in _KINDS.items())})"
)

TABLE: tuple[PartKind, ...] = ("frame", "row")
PANEL: tuple[PartKind, ...] = ("hand", "last_move", "undecided", "victory", "result")


class Part(NamedTuple):
    kind: PartKind
    text: str
    span: Span


def without_colours(text: str) -> str:
    """With a terminal's colour codes blanked out, so that offsets stay the same."""
    if "\x1b" not in text:
        return text
    return re.sub(r"\x1b\[[0-9;]*m", lambda found: "\u2060" * len(found[0]), text)


def parts_of(text: str, start: int = 0, stop: int | None = None) -> Iterator[Part]:
    for found in _PART.finditer(text, start, len(text) if stop is None else stop):
        yield Part(cast(PartKind, found.lastgroup), found[0], found.span())
