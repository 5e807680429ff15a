"""Where the record of `play` comes from, and where it goes."""

import codecs
import os
import time
from collections.abc import Iterator
from typing import NamedTuple

from plank._files import (
    BOM,
    Event,
    Reader,
    ReadOptions,
    Writing,
    check_name,
    compression_for,
    compression_of,
    save_text,
)
from plank._files.rewriting import Overwrite
from plank._formats import FORMATS, Notation, write_game
from plank._messages import Failure, Notice, _
from plank._records import Game

from .match import Match

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def rescue_name() -> str:
    """For work that would be lost with the terminal."""
    return f"unsaved-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.plank"


class _Loaded(NamedTuple):
    notation: Notation
    game: Game


class GameFile:
    """The file, if there is one, that is replaced after every move."""

    def __init__(self, destination: str | None, resumed: str | None, writing: Writing) -> None:
        self.path = None if destination == "-" else destination or resumed
        self._resumed, self._writing = resumed, writing
        self._reader = Reader(ReadOptions((resumed or "-",)))
        self._notation: Notation = writing.choose()
        self._compression = compression_for(self.path or "")
        self._mark = ""

    def load(self, path: str) -> Iterator[Event | Game]:
        """The one game in a file, unless there is an error."""
        games = []
        for each in self._reader.read(lambda game, context: _Loaded(context.notation, game)):
            if not isinstance(each, _Loaded):
                yield each
                continue
            games.append(each)
            if len(games) > 1:
                break
        if self._reader.tally.errors or self._reader.tally.failed:
            return
        if len(games) != 1 or not os.path.isfile(path):
            raise Failure(
                _("--resume needs a file with exactly one game, which {file} is not", file=path)
            )
        notation, game = games[0]
        self._notation = self._writing.choose(notation)
        if path == self.path:
            with open(path, "rb") as file:
                head = file.read(16)
            self._compression = compression_of(head)
            if FORMATS[self._notation].keeps_bom and head.startswith(_MARKS):
                self._mark = BOM
        yield game

    def refusal(self) -> list[Notice]:
        """Why saving would lose something, if it would. Raises `Failure` for a bad name."""
        path = self.path
        if path and os.path.isfile(path) and os.path.getsize(path):
            if not (self._resumed and os.path.samefile(path, self._resumed)):
                raise Failure(
                    _("{file} exists; go on with it by --resume, or choose another name", file=path)
                )
            if loss := Overwrite(self._reader, path).loss():
                return [loss, Notice(_("to go on with the game in a new file, add -o FILE"))]
        check_name(path, "text")
        return []

    def save(self, match: Match) -> None:
        if self.path:
            save_text(self.path, self._mark + self.text(match), self._compression)

    def rescue(self, match: Match) -> None:
        """Give a game a file of its own, when the screen that it was to be printed on has gone."""
        if match.game.main_line.moves:
            save_text(rescue_name(), self.text(match), None)

    def text(self, match: Match) -> str:
        game = match.record(FORMATS[self._notation].holds_variations)
        return write_game(game, self._notation, game.language).text(1)
