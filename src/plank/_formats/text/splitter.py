"""Cutting short notation and words into games."""

import re
from collections import deque

from plank._messages import Fault, Span, _
from plank._notation import MAX_GAME
from plank._notation.tokens import common, lookalikes, standard

from ..game_text import Kind, Notation, SplitDetails
from ..splitting import USUAL_LENGTH, Cut, InputState, Splitter

_CAME_LATE = _("this came after a pause, when the last game had already been passed on")


def _starts_with_comment(text: str, start: int) -> bool:
    return bool(re.compile(rf"{common.BLANKS}\{{").match(text, start))


class TextSplitter(Splitter):
    limit = MAX_GAME

    def __init__(self, file: str, notation: Notation | None) -> None:
        super().__init__(file)
        self.kind = notation or "text"
        self._shapes: tuple[tuple[str, Kind], ...] = (
            (standard.PLAIN_GAME, self.kind if notation == "words" else "plain"),
            (standard.NOTED_GAME, self.kind),
            (standard.WORDED_GAME, self.kind),
        )
        """Those of whole games as plank writes them."""
        self._indented = self._was_standard = False
        self._sheets: deque[tuple[int, list[Span]]] = deque()
        """The rest of a file that is all score sheets with no moves."""
        self._left_in_line = False
        """Whether the last game was passed on in a pause, before the end of its result's line."""

    def cut(self, text: str, start: int, state: InputState) -> Cut | None:
        cut = self._next_cut(text, start, state)
        if cut is None:
            return None
        if not cut.kind:
            self._left_in_line &= "\n" not in text[start : cut.end]
            return cut
        if self._left_in_line and cut.details.is_game and _starts_with_comment(text, start):
            advice = _("it is kept with the next game; send it together with its result")
            late = Fault("late-comment", _CAME_LATE, (0, 1), advice)
            cut = cut._replace(details=cut.details._replace(warnings=(late, *cut.details.warnings)))
        is_paused = state > InputState.FLOWING
        self._left_in_line = is_paused and cut.end == len(text) and text[-1] != "\n"
        return cut

    def _next_cut(self, text: str, start: int, state: InputState) -> Cut | None:
        if self._sheets:
            return self._next_sheet(start)
        for shape, kind in self._shapes:
            if found := re.compile(shape).match(text, start):
                if found.end() == len(text) and not state:
                    return None  # Comments may follow.
                self._indented, self._was_standard = False, True
                self.plain_game = found.re if kind == "plain" else None
                return Cut(found.end(), kind)
        if self._was_standard and not state and len(text) - start < USUAL_LENGTH:
            return None  # Most likely another such game, which the end of the chunk has cut.
        self._was_standard, self.plain_game = False, None
        return self._cut_carefully(text, start, state)

    def _cut_carefully(self, text: str, start: int, state: InputState) -> Cut | None:
        from .game_end import Scan  # Compiling its expressions slows a short run.
        from .labels import sheets_without_moves
        from .scanner import NeedMore

        starts_line = self.column == 1 or self._indented
        if (space := re.compile(common.GAP).match(text, start)) and space[0]:
            self._indented = starts_line or "\n" in space[0]
            return Cut(space.end())
        scan = Scan(text, start, state, starts_line)
        try:
            end = scan.end()
        except NeedMore:
            return None
        self._indented = False
        details = scan.details(end)
        if details.is_game:
            return Cut(end, self.kind, details)
        if not self.games:
            self._sheets += sheets_without_moves(text[start:end], details.prose)
        if self._sheets:
            return self._next_sheet(start)
        return Cut(end, self.kind, self._without_game(details))

    def _next_sheet(self, start: int) -> Cut:
        length, prose = self._sheets.popleft()
        return Cut(start + length, self.kind, SplitDetails(prose=tuple(prose)))

    def _without_game(self, details: SplitDetails) -> SplitDetails:
        """What to say about comments or prose that no game comes with."""
        if self.games:
            advice = _("it is left out; put it on the line of that game's result")
            return details._replace(warnings=(Fault("late-comment", _CAME_LATE, help=advice),))
        if details.prose:
            advice = _("a record looks like this: 1. RBW:Bb12 2. WBR:Rc11 *")
            fault = Fault("syntax", _("there is no game in this text"), details.prose[0], advice)
            return details._replace(fault=fault)
        return details._replace(warnings=(Fault("no-games", _("there are only comments here")),))

    def resumption(self) -> re.Pattern[str]:
        blanks, tag = common.BLANKS, lookalikes.TAG_START
        return re.compile(
            rf"{lookalikes.BARE_RESULT}(?>(?:{blanks}{common.BRACE_COMMENT})*){blanks}"
            rf"(?=\n|{tag}|{lookalikes.FIRST_NUMBER})|[^\]]\n(?={tag})"
        )


def splitter(file: str, notation: Notation | None) -> Splitter:
    return TextSplitter(file, notation)
