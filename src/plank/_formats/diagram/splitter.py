"""Cutting a file into diagrams, each with the tags and comments above it."""

import re

from plank._messages.findings import Fault
from plank._messages.translation import _
from plank._notation.limits import MAX_GAME
from plank._notation.tokens.diagram import HEADING

from ..game_text import NO_DETAILS, Notation, SplitDetails
from ..splitting import Cut, InputState, Splitter
from .parts import PANEL, TABLE, Part, parts_of, without_colours
from .reader import is_title, no_diagram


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
        for part in parts_of(self._plain, start, stop):
            if part.kind == "unclosed" and part.span[1] >= stop - 1 and not ended:
                return None
            if has_table:
                # Beside a small table, a blank line comes between the hands and the last move.
                after_blank = parts[-1].kind == "blank" and part.kind not in PANEL
                is_end = part.kind == "blank" and not awaits_status
                if after_blank or is_end or part.kind in ("heading", "tag"):
                    return Cut(part.span[0], self.kind)
            parts.append(part)
            has_table |= part.kind in TABLE
            awaits_status = part.kind in PANEL[:2] or (awaits_status and part.kind not in PANEL)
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
        return re.compile(rf"\n(?=\n| *{HEADING})")


def splitter(file: str, notation: Notation | None) -> Splitter:
    return DiagramSplitter(file)
