"""Gathering a verdict on each file from a reader's results."""

from collections.abc import Iterator
from typing import NamedTuple

from plank._files.reading import Context, Event, FileEnd, Rejected
from plank._formats.reading import examine
from plank._messages.findings import Finding
from plank._messages.languages import Locale
from plank._notation.results import Result
from plank._records.game import Game

from .summary import FileVerdict, summary_lines


class Heading(NamedTuple):
    """Of a valid game."""

    tags: list[tuple[str, str]]
    players: int
    result: Result


class Summary:
    """Takes a reader's results as they come."""

    def __init__(self) -> None:
        self._files: list[FileVerdict] = []
        self.file = FileVerdict()
        """The one that is being read."""

    @staticmethod
    def heading(game: Game, context: Context) -> Heading:
        """The task to read with."""
        return Heading(list(game.tags.items()), game.start.players, game.result)

    def add_game(self, heading: Heading) -> None:
        self.file.games += 1
        self.file.add_game(*heading)

    def add(self, event: Event) -> None:
        file = self.file
        if isinstance(event, Finding):
            file.errors += event.severity == "error"
            file.warnings += event.severity == "warning"
        elif isinstance(event, Rejected) and event.game_text.details.is_game:
            file.games += 1
            draft = examine(event.game_text).draft
            file.add_game(draft.tags if draft else (), None, None)
        elif isinstance(event, FileEnd):
            file.name, file.was_read = event
            self._files.append(file)
            self.file = FileVerdict()

    def lines(self, strict: bool, colour: bool, locale: Locale | None) -> Iterator[str]:
        return summary_lines(self._files, strict, colour, locale)
