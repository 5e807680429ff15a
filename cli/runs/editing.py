"""Carrying out `plank edit`, to the output or in place."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from plank._collection.changes import Changes
from plank._collection.people import Sighting, sightings
from plank._files.reading import Context
from plank._fixes.findings import read_game_text
from plank._formats.game_text import GameText
from plank._formats.writing import Written
from plank._messages.findings import Finding
from plank._messages.translation import _, ngettext
from plank._records.game import Game, copy_of, is_same_record

from ..files.rewriting import Rewrite, rewrites
from ..options.collection import Writing, write_whole
from ..session import Session
from .name_watch import NameWatch


class _Edited(NamedTuple):
    written: Written
    is_changed: bool
    sightings: list[Sighting]


@dataclass(frozen=True)
class Edit:
    """What is done to each game."""

    changes: Changes
    numbers: tuple[range, ...]
    writing: Writing
    before: int = 0
    """How many games come before those that `Context.number` counts."""

    def __call__(self, game: Game, context: Context) -> _Edited:
        notation = self.writing.choose(context.notation)
        if self.numbers and not any(self.before + context.number in each for each in self.numbers):
            return _Edited(write_whole(game, notation), False, [])
        edited = copy_of(game)
        context.warnings.extend(self.changes.make(edited))
        is_changed = not is_same_record(game, edited)
        seen = sightings(game, self.changes.renames)
        return _Edited(write_whole(edited, notation), is_changed, seen)


class EditRun:
    def __init__(self, session: Session, edit: Edit, renamed: list[str]) -> None:
        self._session, self._edit = session, edit
        self._watch = NameWatch(renamed, edit.changes.renames.values())
        self._changed = 0
        self._is_refused = False

    def games(self) -> Iterator[Written]:
        yield from self._noted(self._session.values(self._edit))
        self._report_misses()

    def rewrite_files(self) -> None:
        """After a refusal no file is changed, so the same command can be mended and given again.

        With several files, a trial comes first and those that change are read once more. To hold
        them all until the end would take an open temporary file for each.
        """
        session = self._session
        session.on_reject = self._note_refusal
        changing: dict[str, Edit] = {}
        for rewrite in rewrites(session):
            edit = replace(self._edit, before=session.games)
            if not self._prepare(rewrite, edit):
                continue
            if len(session.inputs.paths) == 1:
                if self._may_save():
                    self._save(rewrite)
                return
            changing.setdefault(os.path.realpath(rewrite.path), edit)
        if self._may_save() and changing:
            session.on_finding = self._complain_of_errors
            for rewrite in rewrites(session):
                tried = changing.pop(os.path.realpath(rewrite.path), None)
                if tried and self._prepare(rewrite, tried):
                    self._save(rewrite)

    def _noted(self, games: Iterable[_Edited]) -> Iterator[Written]:
        for game in games:
            self._watch.add(game.sightings)
            self._changed += game.is_changed
            yield game.written

    def _note_refusal(self, game_text: GameText) -> None:
        """A game that is valid as it stands was rejected for the edit's sake."""
        self._is_refused = self._is_refused or read_game_text(game_text)[0] is not None

    def _complain_of_errors(self, finding: Finding) -> None:
        if finding.severity == "error":
            self._session.complain(finding)

    def _prepare(self, rewrite: Rewrite, edit: Edit) -> bool:
        """Whether the file changes, and is ready to be saved. One that does not keeps its bytes."""
        self._changed, errors = 0, self._session.errors
        rewrite.write_games(self._noted(rewrite.values(edit)))
        if self._is_refused:
            return False
        return bool(self._changed or self._session.errors > errors) and rewrite.is_ready()

    def _may_save(self) -> bool:
        if self._report_misses() or self._is_refused:
            self._session.console.remark(_("no file has been changed"))
            return False
        return True

    def _save(self, rewrite: Rewrite) -> None:
        if rewrite.save():
            message = ngettext(
                "edited {count} game in {file}",
                "edited {count} games in {file}",
                self._changed,
                file=rewrite.name,
            )
            self._session.console.note(message)

    def _report_misses(self) -> bool:
        """Say which players and games were named in vain. Returns whether any game was."""
        session, numbers = self._session, self._edit.numbers
        if session.games and not session.errors:
            self._watch.report_lookalikes(session.console)
            self._watch.report_absences(session.console)
        if session.inputs.failed:  # The games after the gap have the wrong numbers.
            return bool(numbers)
        missing = [each.start for each in numbers if each.start > session.games]
        if missing:
            message = ngettext(
                "there is no game {number}: the input has {count} game",
                "there is no game {number}: the input has {count} games",
                session.games,
                number=missing[0],
            )
            session.console.fail(message)
        return bool(missing)
