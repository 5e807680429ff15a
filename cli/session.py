"""One run of a command: its shared options, and the pipeline from input to results."""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cached_property, partial
from typing import NamedTuple

from plank._files.folders import FolderContents
from plank._files.jobs import ordered_map
from plank._files.reading import Batch, FileEnd, Task, Value, joined, run_task
from plank._files.saving import Snapshot, snapshot
from plank._files.sources import split_bytes
from plank._formats.detection import notation_of
from plank._formats.game_text import GameText, Notation
from plank._formats.writing import Written
from plank._messages.codes import Code
from plank._messages.extras import MissingExtra
from plank._messages.findings import Finding
from plank._messages.languages import Language, letters_of
from plank._messages.translation import _, ngettext, pgettext

from .console import FAILED, INVALID, Console, is_terminal
from .errors import Failure
from .files.inputs import Inputs, Unreadable
from .files.keeping import keep, may_replace
from .files.output import Output
from .files.output_names import Content

_USAGE_CODES: tuple[Code, ...] = ("no-such-move",)
_LOSSES: tuple[Code, ...] = ("left-out", "late-comment", "variations-dropped")
"""The warnings that say some of the input was not kept."""


class FileSummary(NamedTuple):
    name: str
    was_read: bool
    """False if reading it failed, which has been reported."""
    games: int
    errors: int
    warnings: int


class Session:
    def __init__(self) -> None:
        self.console = Console()
        # The shared options set these.
        self.files: tuple[str, ...] = ()
        self.notation: Notation | None = None
        self.encoding: str | None = None
        self.destination: str | None = None
        self.jobs = 1
        self.game: int | None = None
        # A command may set these.
        self.on_finding: Callable[[Finding], None] = self.complain
        self.on_reject: Callable[[GameText], None] | None = None
        self.on_file: Callable[[FileSummary], None] | None = None
        """Called for each input in turn: after its last finding or value, and before the next."""
        self.stdin_name: str | None = None
        self.with_documents = False
        """Whether a folder includes its .txt and .xlsx records. Set it before any reading."""

        self.games = self.bad_games = self.errors = self.warnings = 0
        self.losses: Counter[str] = Counter()
        """For each input's name, how often something in it was left out."""
        self.formats: defaultdict[str, set[Notation]] = defaultdict(set)
        self._summed = 0, 0, 0
        self._snapshots: dict[str, Snapshot | None] = {}
        """Of an output that is also an input, from before it was read."""
        self._outputs: list[Output] = []

    @cached_property
    def inputs(self) -> Inputs:
        folders = FolderContents(self.with_documents, self.encoding)
        inputs = Inputs(self.console, self.files, self.stdin_name, folders)
        if not self.with_documents:  # Otherwise this belongs in the command's own summary.
            for summary in filter(None, (folders.passed_over_summary(), folders.left_summary())):
                self.console.remark(summary)
        if self.destination and self.destination != "-" and inputs.include(self.destination):
            self._snapshots[self.destination] = snapshot(self.destination)
        return inputs

    @property
    def valid_games(self) -> int:
        return self.games - self.bad_games

    @property
    def letters(self) -> Language | None:
        """The letters that `--lang` or `PLANK_LANG` asks for."""
        return letters_of(self.console.chosen_locale)

    def complain(self, finding: Finding) -> None:
        from plank._render.reports.findings import full

        self.console.write(full(finding, self.console.colours(sys.stderr), self.console.locale))

    # Input

    def values(self, task: Task[Value] | None, grain: int | None = None) -> Iterator[Value]:
        """What a task makes of each valid game. `grain` is the most games to work on at a time."""
        inputs = self.inputs
        size = inputs.size() if grain is None else None
        self.console.start_progress(None if size else pgettext("progress", "games"), size)
        done = (lambda: inputs.bytes_read) if size else (lambda: self.games)
        yield from self.run(task, self._game_texts(), grain, done)
        self.console.end_progress()

    def run(
        self,
        task: Task[Value] | None,
        game_texts: Iterable[list[GameText] | FileEnd],
        grain: int | None = None,
        done: Callable[[], int] = int,
    ) -> Iterator[Value]:
        reports = ordered_map(partial(run_task, task), self._batches(game_texts, grain), self.jobs)
        with closing(reports):
            for report in reports:
                if isinstance(report, FileEnd):
                    self._end_file(report)
                    continue
                self.games += report.games
                for findings, value, rejected in report.outcomes:
                    for finding in findings:
                        self._count(finding)
                        self.on_finding(finding)
                    if rejected:
                        self.bad_games += rejected.details.is_game
                        if self.on_reject:
                            self.on_reject(rejected)
                    if value is not None:
                        yield value
                for output in self._outputs:
                    output.flush()
                self.console.progress(done())

    def _count(self, finding: Finding) -> None:
        if finding.severity == "warning":
            self.warnings += 1
            # A sheet never had the variations that `annotate` cannot write to it.
            was_new = finding.code == "variations-dropped" and "csv" in self.formats[finding.file]
            self.losses[finding.file] += finding.code in _LOSSES and not was_new
        else:
            self.errors += 1
            self.console.raise_status(FAILED if finding.code in _USAGE_CODES else INVALID)

    def _end_file(self, end: FileEnd) -> None:
        games, errors, warnings = self._summed
        self._summed = self.games, self.errors, self.warnings
        if self.on_file:
            counts = self.games - games, self.errors - errors, self.warnings - warnings
            self.on_file(FileSummary(*end, *counts))

    def _game_texts(self) -> Iterator[list[GameText] | FileEnd]:
        inputs = self.inputs
        for path in inputs.paths:
            name, found, was_read = inputs.label(path), False, False
            # With --jobs, a pause lets earlier findings out before a message about this file.
            if path != "-" and not os.access(path, os.R_OK):
                yield []
            try:
                for batch in split_bytes(inputs.chunks(path), name, self.notation, self.encoding):
                    if batch:
                        found = True
                        self.formats[name].update((batch[0].format, batch[-1].format))
                    yield batch
                was_read = True
            except Unreadable:
                pass
            except (MissingExtra, OSError) as error:
                yield []
                inputs.fail(path, error)
            if was_read and not found:
                yield []
                self.console.remark(_("no games in {file}", file=name))
            if self.on_file:
                yield FileEnd(name, was_read)
        if not inputs.paths and not inputs.failed:
            self.console.remark(_("no games in {file}", file=", ".join(self.files)))

    def _batches(
        self, stream: Iterable[list[GameText] | FileEnd], grain: int | None
    ) -> Iterator[Batch | FileEnd | None]:
        """None is a pause in the input."""
        before = 0
        notation: Notation | None = None
        for game_texts in joined(stream) if self.jobs > 1 else stream:
            if isinstance(game_texts, FileEnd) or not game_texts:
                yield game_texts if isinstance(game_texts, FileEnd) else None
                continue
            notation = notation or next(filter(None, map(notation_of, game_texts)), None)
            step = 1 if self.game else grain or len(game_texts)
            for start in range(0, len(game_texts), step):
                batch = Batch(game_texts[start : start + step], before, notation or "short")
                before += sum([game_text.details.is_game for game_text in batch.game_texts])
                if self.game in (None, before):
                    yield batch
                if self.game == before:
                    return
        if self.game and not self.inputs.failed:
            message = ngettext(
                "there is no game {number}: the input has {count} game",
                "there is no game {number}: the input has {count} games",
                before,
                number=self.game,
            )
            self.console.fail(message)

    # Output

    @contextmanager
    def output(self, path: str | None = None, content: Content | None = "text") -> Iterator[Output]:
        """To a path, or else where `-o` says. A file is replaced only if that loses nothing."""
        with Output(self.console, path or self.destination, content=content) as output:
            self._outputs.append(output)
            yield output
            self._outputs.remove(output)
            if output.replaces_a_file and output.path and "inputs" in vars(self):
                keep(self, output, output.path, self._snapshots.get(output.path))
            else:
                output.commit()

    def report(self, content: Content | None = "text") -> AbstractContextManager[Output]:
        """Output that is not games, and so must never take the place of a record."""
        if self.destination not in (None, "-") and (self.files or not is_terminal(sys.stdin)):
            if self.inputs.include(self.destination or ""):
                raise Failure(
                    _("{file} is an input, so it cannot take this output", file=self.destination)
                )
        return self.output(content=content)

    def may_replace(self, path: str) -> bool:
        """Whether the games that were read may go here. A refusal is reported, with status 1."""
        return may_replace(self, path)

    def write_games(
        self, games: Iterable[Written], path: str | None = None, bom: bool = False
    ) -> None:
        with self.output(path) as output:
            for number, game in enumerate(games, 1):
                if bom and number == 1 and not output.is_terminal:
                    output.write("\ufeff")
                output.write_record(game.text(number))
