"""Cutting short notation and words into games."""

import re

from plank._messages.faults import Fault
from plank._messages.safe_text import SPACES
from plank._notation.limits import MAX_GAME

from ..game_text import Notation, SplitDetails
from ..splitting import Cut, InputState, Splitter
from .fast_lane import FAST_GAME


class TextSplitter(Splitter):
    limit = MAX_GAME

    def __init__(self, file: str, notation: Notation | None) -> None:
        super().__init__(file)
        self.kind = notation or "text"
        self._indented = False

    def cut(self, text: str, start: int, state: InputState) -> Cut | None:
        plain = FAST_GAME.match(text, start) if self.kind != "words" else None
        if plain:
            if plain.end() == len(text) and not state:
                return None  # Comments may follow.
            self._indented = False
            return Cut(plain.end(), "fast")
        return self._cut_carefully(text, start, state)

    def _cut_carefully(self, text: str, start: int, state: InputState) -> Cut | None:
        from .game_end import Scan
        from .scanner import NeedMore

        starts_line = self.column == 1 or self._indented
        if space := re.compile(f"[\n{SPACES}]+").match(text, start):
            self._indented = starts_line or "\n" in space[0]
            return Cut(space.end())
        scan = Scan(text, start, state, starts_line)
        try:
            end = scan.end()
        except NeedMore:
            return None
        self._indented = False
        details = scan.details()
        if self.kind != "words" and FAST_GAME.fullmatch(text[start:end] + "\n"):
            return Cut(end, "fast")  # Only what came after it was unusual, or not there yet.
        return Cut(end, self.kind, details if details.is_game else self._without_game(details))

    def _without_game(self, details: SplitDetails) -> SplitDetails:
        """What to say about comments or prose that no game comes with."""
        if self.games:
            message = "this came after a pause, when the last game had already been passed on"
            advice = "it is left out; put it on the line of that game's result"
            return details._replace(warnings=(Fault("late-comment", message, help=advice),))
        if details.prose:
            advice = "a record looks like this: 1. RBW:Bb12 2. WBR:Rc11 *"
            fault = Fault("syntax", "there is no game in this text", details.prose[0], advice)
            return details._replace(fault=fault)
        return details._replace(warnings=(Fault("no-games", "there are only comments here"),))

    def resumption(self) -> re.Pattern[str]:
        from plank._notation.patterns import BLANKS, COMMENT, FIRST_NUMBER, RESULT, TAG_START

        return re.compile(
            rf"{RESULT}(?>(?:{BLANKS}{COMMENT})*){BLANKS}(?=\n|{TAG_START}|{FIRST_NUMBER})"
            rf"|[^\]]\n(?={TAG_START})"
        )


def splitter(file: str, notation: Notation | None) -> Splitter:
    return TextSplitter(file, notation)
