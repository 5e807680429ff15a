"""Where the record of `play` comes from, and where it goes."""

import codecs
import os
import sys
import time
from itertools import islice

from plank._engine.playing.match import Match
from plank._files.inputs import ReadOptions
from plank._files.reading import Context, Reader
from plank._files.rewriting import Overwrite
from plank._files.streams import compression_of
from plank._files.writing import Writing, check_name
from plank._formats.game_text import Notation
from plank._formats.table import FORMATS
from plank._formats.writing import write_game
from plank._messages.notices import Failure
from plank._messages.translation import _
from plank._records.game import Game

from ..console import Console, is_terminal
from ..output import BY_NAME, Packing, open_output, save

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def rescue_name() -> str:
    """For work that would be lost with the terminal."""
    return f"unsaved-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.plank"


class GameFile:
    """A file that is replaced after every move or, without one, standard output at the end."""

    def __init__(
        self, console: Console, destination: str | None, resumed: str | None, writing: Writing
    ) -> None:
        self._console, self._resumed, self._writing = console, resumed, writing
        self._reader = Reader(ReadOptions((resumed or "-",)))
        self._path = None if destination == "-" else destination or resumed
        self._notation: Notation = writing.choose()
        self._packing: Packing = BY_NAME
        self._mark = ""
        self._was_on_screen = is_terminal(sys.stdout)

    def load(self, path: str) -> Game | None:
        """The one game in a file. None once an error has been reported."""

        def with_notation(game: Game, context: Context) -> tuple[Game, Notation]:
            return game, context.notation

        results = self._reader.read(with_notation)
        games: list[tuple[Game, Notation]] = list(islice(self._console.follow(results), 2))
        if self._console.status:
            return None
        if len(games) != 1 or not os.path.isfile(path):
            raise Failure(
                _("--resume needs a file with exactly one game, which {file} is not", file=path)
            )
        game, self._notation = games[0][0], self._writing.choose(games[0][1])
        self._console.end_progress()
        if path == self._path:
            with open(path, "rb") as file:
                head = file.read(16)
            self._packing = compression_of(head)
            # Excel needs the mark to show accents.
            self._mark = (
                "\ufeff" if FORMATS[self._notation].keeps_bom and head.startswith(_MARKS) else ""
            )
        return game

    def may_be_written(self) -> bool:
        """Whether saving would lose nothing. A refusal is raised, or has been reported."""
        path = self._path
        if path and os.path.isfile(path) and os.path.getsize(path):
            if not (self._resumed and os.path.samefile(path, self._resumed)):
                raise Failure(
                    _("{file} exists; go on with it by --resume, or choose another name", file=path)
                )
            if loss := Overwrite(self._reader, path).loss():
                self._console.show(loss)
                self._console.note(_("to go on with the game in a new file, add -o FILE"))
                return False
        check_name(path, "text")
        return True

    def save(self, match: Match) -> None:
        if self._path:
            save(self._console, self._path, self._mark + self._text(match), self._packing)

    def finish(self, match: Match) -> None:
        """Print a game that has no file. If the screen for that has gone, give it a file."""
        if self._path:
            return
        if not self._was_on_screen or is_terminal(sys.stdout):
            with open_output(self._console, None) as output:
                output.write_record(self._text(match))
        elif match.game.main_line.moves:
            save(self._console, rescue_name(), self._text(match))

    def _text(self, match: Match) -> str:
        game = match.record(FORMATS[self._notation].holds_variations)
        return write_game(game, self._notation, game.language).text(1)
