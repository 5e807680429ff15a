"""The loop that cuts a stream of text into games, before any is parsed."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from plank._messages import Code, Fault, Message, Place, _
from plank._notation import too_long

from .game_text import NO_DETAILS, GameText, Kind, SplitDetails

CHUNK = 1 << 16
"""How much of a file is read at a time."""
USUAL_LENGTH = 4096
"""Most games have fewer characters than this."""


class DamagedArchive(Exception):
    """Raised after everything that could be unpacked."""

    def __init__(self, message: Message, code: Code = "bad-archive") -> None:
        super().__init__(message)
        self.message = message
        self.code = code

    def fault(self, place: Place) -> Fault:
        """As a fault in a file of games."""
        if self.code == "limit":
            advice = _("unpack it with `xz -d`, and give plank the result")
        else:
            advice = _("the games before this point were read; get a whole copy for the rest")
        return Fault(self.code, self.message, place, advice)


class InputState(IntEnum):
    """What is known of the text beyond the buffer."""

    FLOWING = 0
    PAUSED = 1
    STALLED = 2
    """Paused for long enough to stop waiting for the end of a line."""
    OVERFLOWING = 3
    """There may be more, but the buffer already holds more than a game may."""
    ENDED = 4


class Cut(NamedTuple):
    end: int
    kind: Kind | None = None
    """None for text between games, which is passed over."""
    details: SplitDetails = NO_DETAILS


class Splitter(ABC):
    """Cuts one file into games. Each notation says where its games end."""

    limit: int
    kind: Kind
    plain_game: re.Pattern[str] | None = None
    """Matches a whole game of the kind "plain". It is set only while such games are being met."""

    def __init__(self, file: str) -> None:
        self._file = file
        self.games = 0
        self._line = 1
        self.column = 1
        """Where the text that `cut` is given starts in its line."""
        self._skipping = False

    @abstractmethod
    def cut(self, text: str, start: int, state: InputState) -> Cut | None:
        """Where whatever starts at `start` ends; None to be asked again with more text."""

    @abstractmethod
    def resumption(self) -> re.Pattern[str]:
        """Matches up to where reading can go on after a game that is too long."""

    def unfinished(self) -> Fault | None:
        """What is wrong with the file as a whole, now that it has ended."""
        return None

    def split(self, chunks: Iterator[str]) -> Iterator[list[GameText]]:
        """Batches of games. An empty batch means that the input has paused."""
        held: list[str] = []
        size = tried = pauses = 0
        try:
            for chunk in chunks:
                held.append(chunk)
                size += len(chunk)
                pauses = 0 if chunk else min(pauses + 1, InputState.STALLED)
                # A long game is looked at again only when it has doubled, so time stays linear.
                if chunk and CHUNK < size < 2 * tried and size <= self.limit + CHUNK:
                    continue
                game_texts, rest = self._take("".join(held), InputState(pauses))
                held, size, tried = [rest], len(rest), len(rest)
                if game_texts:
                    yield game_texts
                if not chunk:
                    yield []
        except DamagedArchive as damage:
            game_texts, rest = self._take("".join(held), InputState.STALLED)
            fault = damage.fault((len(rest), len(rest)))
            details = SplitDetails(fault, is_game=bool(rest.strip()))
            yield [*game_texts, self._game_text(rest, Cut(0, self.kind, details))]
            return
        game_texts, _ = self._take("".join(held), InputState.ENDED)
        if last := self.unfinished():
            game_texts.append(
                self._game_text("", Cut(0, self.kind, SplitDetails(last, is_game=False)))
            )
        if game_texts:
            yield game_texts

    def _take(self, text: str, state: InputState) -> tuple[list[GameText], str]:
        """The games that are complete, and the text after them."""
        game_texts: list[GameText] = []
        start = 0
        while start < len(text):
            if self._skipping:
                cut = self._skip(text, start, state)
            else:
                if self.plain_game:
                    start = self._take_plain_games(self.plain_game, text, start, game_texts)
                cut = self.cut(text, start, state)
                if cut is None and len(text) - start > self.limit + CHUNK:
                    cut = self.cut(text, start, InputState.OVERFLOWING)
                    if cut is None or cut.end == len(text):
                        cut, self._skipping = Cut(start + self.limit + 1, self.kind), True
            if cut is None:
                break
            taken = text[start : cut.end]
            if len(taken) > self.limit and cut.kind and (self._skipping or self._too_long(taken)):
                details = SplitDetails(too_long(self.limit), is_clipped=True)
                game_texts.append(self._game_text(taken[:200], Cut(0, self.kind, details)))
            elif cut.kind:
                game_texts.append(self._game_text(taken, cut))
            if lines := taken.count("\n"):
                self._line += lines
                self.column = len(taken) - taken.rfind("\n")
            else:
                self.column += len(taken)
            start = cut.end
        return game_texts, text[start:]

    def _take_plain_games(
        self, shape: re.Pattern[str], text: str, start: int, game_texts: list[GameText]
    ) -> int:
        """Add as many as follow one another, with less work for each than `cut`."""
        match, file, line, number = shape.match, self._file, self._line, self.games
        while self.column == 1 and (found := match(text, start)):
            taken = found[0]
            if found.end() == len(text) or taken[-1] != "\n" or len(taken) > self.limit:
                break
            number += 1
            fields = file, number, line, 1, taken, "plain", NO_DETAILS
            game_texts.append(tuple.__new__(GameText, fields))
            line += taken.count("\n")
            start = found.end()
        self._line, self.games = line, number
        return start

    def _too_long(self, text: str) -> bool:
        return len(text.rstrip()) > self.limit

    def _skip(self, text: str, start: int, state: InputState) -> Cut | None:
        if found := self.resumption().search(text, start):
            self._skipping = False
            return Cut(found.end())
        end = len(text) if state == InputState.ENDED else len(text) - 200
        return Cut(end) if end > start else None

    def _game_text(self, text: str, cut: Cut) -> GameText:
        self.games += cut.details.is_game
        number = self.games or 1
        return GameText(
            self._file, number, self._line, self.column, text, cut.kind or self.kind, cut.details
        )
