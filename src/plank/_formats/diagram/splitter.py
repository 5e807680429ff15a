"""Recognising diagrams, and cutting a file into them, each with the tags and comments above it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from plank._messages import Fault, Message, Place, Span, _
from plank._notation import MAX_GAME
from plank._notation.tokens import common, diagram
from plank._notation.tokens.lookalikes import LIKE_A_TAG, LIKE_MOVES

from ..game_text import NO_DETAILS, FileStart, Notation, Recognition, SplitDetails
from ..splitting import Cut, InputState, Splitter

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
GRID_ADVICE = _(
    "a line is one plate: three colour letters, with each marker's number, as in r5 b1 w"
)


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


def bad_diagram(message: Message, place: Place, advice: Message | None = None) -> Fault:
    return Fault("bad-diagram", message, place, advice)


def is_title(part: Part) -> bool:
    if part.kind != "other" or re.match(diagram.LIKE_A_ROW, part.text):
        return False
    return not re.search(rf"{LIKE_MOVES}|{LIKE_A_TAG}|^[\[|]", part.text)


def no_diagram(place: Place) -> Fault:
    return bad_diagram(_("there is no diagram in this text"), place, GRID_ADVICE)


def recognise(start: FileStart) -> Recognition:
    """Only as `plank render` draws it. A bare grid needs `--from diagram`.

    A picture above a record's moves is only its title, unless it names a move itself.
    """
    above = "\n".join(start.above)
    if above.count("{") > above.count("}"):
        return "no"
    has_plates = has_hands = False
    for part in parts_of(without_colours("\n".join(start.whole_lines))):
        has_plates |= part.kind == "row"
        has_hands |= part.kind == "hand"
        if part.kind == "last_move" and has_plates:
            return "yes"
        if part.kind == "unclosed":
            return "no" if start.is_whole else "wait"
        if part.kind == "other" and re.search(LIKE_MOVES, part.text):
            return "no"
    if not start.is_whole:
        return "wait"
    return "yes" if has_plates or has_hands else "no"


_Frame = Literal["none", "top", "row", "ruled"]
"""What was last drawn of a table's frame: nothing, its top, a row, or a rule under a row."""


def _goes_on(frame: _Frame, part: Part) -> bool:
    """Whether a part is the next line of a drawn table, whatever blank lines came between."""
    if part.kind not in TABLE or frame == "none":
        return False
    return (
        frame != "ruled" if part.text.startswith("+") else frame != "row" and part.text[-1] == "|"
    )


def _frame_after(frame: _Frame, part: Part) -> _Frame:
    if part.kind == "frame" and part.text.startswith("+"):
        return "top" if frame in ("none", "top") else "ruled"
    if part.kind in TABLE and frame != "none":
        return "row" if part.text.endswith("|") else "none"
    return frame


class DiagramSplitter(Splitter):
    limit = MAX_GAME
    kind = "diagram"
    _buffer = _plain = ""

    def cut(self, text: str, start: int, state: InputState) -> Cut | None:
        if text is not self._buffer:
            self._buffer, self._plain = text, without_colours(text)
        ended = state == InputState.ENDED
        stop = len(text) if ended else text.rfind("\n") + 1
        parts: list[Part] = []
        has_table = awaits_status = False
        frame: _Frame = "none"
        gap_at = None  # Of blank lines, which end the diagram unless more of it follows.
        for part in parts_of(self._plain, start, stop):
            if part.kind == "unclosed" and part.span[1] >= stop - 1 and not ended:
                return None
            if has_table and part.kind == "blank":
                gap_at = gap_at or part.span[0]
                if frame == "none" and not awaits_status:
                    return Cut(gap_at, self.kind)
            elif has_table:
                # Beside a small table, a blank line comes between the hands and the last move.
                if gap_at and not (_goes_on(frame, part) or (awaits_status and part.kind in PANEL)):
                    return Cut(gap_at, self.kind)
                if part.kind in ("heading", "tag"):
                    return Cut(part.span[0], self.kind)
                gap_at = None
            parts.append(part)
            frame = _frame_after(frame, part)
            has_table |= part.kind in TABLE
            awaits_status = part.kind in PANEL[:2] or (awaits_status and part.kind not in PANEL)
        if gap_at and frame == "ruled" and state > InputState.FLOWING and not awaits_status:
            return Cut(gap_at, self.kind)
        if not ended:
            return None
        if has_table:
            return Cut(len(text), self.kind)
        return self._without_table(parts, start, len(text))

    def _without_table(self, parts: list[Part], start: int, end: int) -> Cut:
        """The end of the file, after any diagrams."""
        parts = [part for part in parts if part.kind not in ("blank", "fence")]
        if not parts:
            return Cut(end)
        if not all(part.kind == "comment" or is_title(part) for part in parts):
            return Cut(end, self.kind, NO_DETAILS)
        place = parts[0].span[0] - start, parts[0].span[1] - start
        if self.games:
            warning = Fault("left-out", _("the text after the last diagram is left out"), place)
        elif all(part.kind == "comment" for part in parts):
            warning = Fault("no-games", _("there are only comments here"))
        else:
            return Cut(end, self.kind, SplitDetails(no_diagram(place), is_game=False))
        return Cut(end, self.kind, SplitDetails(warnings=(warning,), is_game=False))

    def resumption(self) -> re.Pattern[str]:
        return re.compile(rf"\n(?=\n| *{diagram.HEADING})")


def splitter(file: str, notation: Notation | None) -> Splitter:
    return DiagramSplitter(file)
