"""The games that the viewer has read, and the files that their changes are saved in."""

import os
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from plank._collection.editing import save_games
from plank._files import (
    Context,
    Event,
    Reader,
    Rejected,
    Snapshot,
    check_name,
    compression_for,
    save_text,
    snapshot,
    write_whole,
    writing_for,
)
from plank._messages import Failure, Fault, Message, Notice, _, ngettext, remark, warning
from plank._records import Game

from .game_file import rescue_name
from .study import Study


class OpenGame(NamedTuple):
    study: Study
    context: Context

    @property
    def source(self) -> str:
        """The name of its input."""
        return self.context.file


class NeedsName(Exception):
    """An input's games cannot be saved in its file. A pipe needs no `reason`."""

    def __init__(self, reason: Message | None = None) -> None:
        super().__init__()
        self.reason = reason


class _Copy(NamedTuple):
    """A new file that has taken an input's place."""

    path: str
    written: Snapshot | None
    omissions: list[Message]
    """What the input had, and it has not."""


def _opened(game: Game, context: Context) -> OpenGame:
    return OpenGame(Study(game), context)


class OpenGames:
    def __init__(self, reader: Reader) -> None:
        self.games: list[OpenGame] = []
        self.is_complete = False
        """Whether the input has ended."""
        self._reader = reader
        self._copies: dict[str, _Copy] = {}
        self._invalid: Counter[str] = Counter()
        """How many games have errors, by input."""

    def read(self) -> Iterator[Event | OpenGame]:
        """The caller adds each to `games` when it is wanted."""
        seen = set()
        for each in self._reader.read(_opened, grain=1):
            if isinstance(each, Rejected):
                self._invalid[each.game_text.file] += 1
            elif isinstance(each, OpenGame):
                # A file that is named twice opens once, or one save would undo the other.
                if (place := (os.path.realpath(each.source), each.context.number_in_file)) in seen:
                    continue
                seen.add(place)
            yield each

    @property
    def left_out(self) -> int:
        """How many games so far have errors."""
        return self._reader.tally.bad_games

    def unsaved(self) -> list[OpenGame]:
        return [each for each in self.games if each.study.is_changed()]

    def is_last(self, index: int) -> bool:
        return self.is_complete and index + 1 == len(self.games)

    def has_all_of(self, source: str) -> bool:
        return self.is_complete or self.games[-1].source != source

    def has_file(self, source: str) -> bool:
        """False for a pipe, until its games have been saved."""
        is_named = source in self._reader.inputs.paths and os.path.isfile(source)
        return is_named or source in self._copies

    def save(self, source: str) -> str:
        """Save the changes to one input's games, and return the file's name. Raises `NeedsName`."""
        if not self.has_file(source):
            is_gone = source in self._reader.inputs.paths and not os.path.exists(source)
            raise NeedsName(_("{file} is no longer there", file=source) if is_gone else None)
        changed = [each for each in self.unsaved() if each.source == source]
        try:
            if copy := self._copies.get(source):
                self.save_as(source, copy.path)
                return copy.path
            pairs = {at.number_in_file: (study.saved, study.game) for study, at in changed}
            save_games(self._reader.options, source, pairs)
        except (Fault, Failure) as failure:
            raise NeedsName(failure.message) from None
        for study, _context in changed:
            study.saved = study.game
        return source

    def require_new(self, source: str, path: str) -> None:
        """Raises `Failure` rather than let a file be replaced that the viewer did not write."""
        copy = self._copies.get(source)
        if os.path.lexists(path) and not (copy and copy[:2] == (path, snapshot(path))):
            raise Failure(_("{file} exists; choose another name", file=path))

    def save_as(self, source: str, path: str) -> int:
        """Write an input's games, as far as they are read, to a new file. Returns how many.

        Later changes are saved there too. Raises `Failure`, as when the notation that the name
        asks for cannot hold a game.
        """
        self.require_new(source, path)
        omissions = list(self._omitted(source, path))
        studies = [each.study for each in self.games if each.source == source]
        self._write(studies, path)
        self._copies[source] = _Copy(path, snapshot(path), omissions)
        return len(studies)

    def _omitted(self, source: str, path: str) -> Iterator[Message]:
        if count := self._invalid[source]:
            yield ngettext(
                "{file} lacks {count} game that has errors",
                "{file} lacks {count} games that have errors",
                count,
                file=path,
            )
        if self._reader.options.games:
            yield _("{file} has only the games that --game chose", file=path)
        if not self.has_all_of(source):
            yield _("{file} has only the games that had been read when it was saved", file=path)
        if self._reader.tally.losses[source]:
            yield _("{file} lacks the parts of the input that plank left out", file=path)

    def omissions(self, source: str) -> list[Message]:
        """What an input had that its new file has not."""
        return self._copies[source].omissions

    def all_omissions(self) -> list[Notice]:
        return [warning(each) for copy in self._copies.values() for each in copy.omissions]

    def rescue(self) -> Notice | None:
        """Keep the unsaved games in a file of their own, when there is nobody to ask."""
        if not (studies := [each.study for each in self.unsaved()]):
            return None
        self._write(studies, path := rescue_name())
        return remark(_("the unsaved games are kept in {file}", file=path))

    def _write(self, studies: list[Study], path: str) -> None:
        notation = writing_for(path).choose()
        texts = []
        for number, study in enumerate(studies, 1):
            try:
                texts.append(write_whole(study.game, notation).text(number))
            except Fault as fault:
                message = _("game {number}: {problem}", number=number, problem=fault.message)
                raise Failure(message) from None
        check_name(path, "text")
        save_text(path, "".join(texts), compression_for(path))
        for study in studies:
            study.saved = study.game
