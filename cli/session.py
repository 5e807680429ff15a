"""One run of a command: its shared options, and the pipeline from input to results."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import cached_property, partial

from plank._collection.jobs import ordered_map
from plank._collection.tasks import Batch, Task, Value, joined, run_task
from plank._formats.detection import notation_of
from plank._formats.game_text import GameText, Notation
from plank._formats.sources import split_bytes
from plank._formats.writing import Written
from plank._messages.findings import Finding
from plank._messages.languages import Language, letters_of
from plank._messages.safe_text import plural

from .console import FAILED, INVALID, Console, is_terminal
from .errors import Failure
from .inputs import Inputs, Unreadable, label
from .output import Output

_USAGE_CODES = ("no-such-move",)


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

        self.games = self.errors = self.warnings = 0
        self._outputs: list[Output] = []

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs(self.console, self.files)

    @property
    def letters(self) -> Language | None:
        """The letters that `--lang` or `PLANK_LANG` asks for."""
        return letters_of(self.console.chosen_locale)

    def complain(self, finding: Finding) -> None:
        from plank._render.findings import full

        self.console.write(full(finding, self.console.colours(sys.stderr), self.console.locale))

    # Input

    def values(self, task: Task[Value] | None, grain: int | None = None) -> Iterator[Value]:
        """What a task makes of each valid game. `grain` is the most games to work on at a time."""
        inputs = self.inputs
        size = inputs.size() if grain is None else None
        self.console.start_progress("B" if size else " games", size)
        done = (lambda: inputs.bytes_read) if size else (lambda: self.games)
        yield from self.run(task, self._game_texts(), grain, done)
        self.console.end_progress()

    def run(
        self,
        task: Task[Value] | None,
        game_texts: Iterable[list[GameText]],
        grain: int | None = None,
        done: Callable[[], int] = int,
    ) -> Iterator[Value]:
        reports = ordered_map(partial(run_task, task), self._batches(game_texts, grain), self.jobs)
        with closing(reports):
            for report in reports:
                self.games += report.games
                for findings, value, rejected in report.outcomes:
                    for finding in findings:
                        self._count(finding)
                        self.on_finding(finding)
                    if rejected and self.on_reject:
                        self.on_reject(rejected)
                    if value is not None:
                        yield value
                for output in self._outputs:
                    output.flush()
                self.console.progress(done())

    def _count(self, finding: Finding) -> None:
        if finding.severity == "warning":
            self.warnings += 1
        else:
            self.errors += 1
            self.console.raise_status(FAILED if finding.code in _USAGE_CODES else INVALID)

    def _game_texts(self) -> Iterator[list[GameText]]:
        for path in self.inputs.paths:
            found = False
            # With --jobs, a pause lets earlier findings out before a message about this file.
            if path != "-" and not os.access(path, os.R_OK):
                yield []
            with suppress(Unreadable):
                chunks = self.inputs.chunks(path)
                for game_texts in split_bytes(chunks, label(path), self.notation, self.encoding):
                    found = found or bool(game_texts)
                    yield game_texts
                if not found:
                    yield []
                    self.console.note(f"plank: no games in {label(path)}")
        if not self.inputs.paths and not self.inputs.failed:
            self.console.note(f"plank: no games in {', '.join(self.files)}")

    def _batches(
        self, stream: Iterable[list[GameText]], grain: int | None
    ) -> Iterator[Batch | None]:
        """None is a pause in the input."""
        before = 0
        notation: Notation | None = None
        for game_texts in joined(stream) if self.jobs > 1 else stream:
            if not game_texts:
                yield None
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
            self.console.fail(
                f"there is no game {self.game}: the input has {plural(before, 'game')}"
            )

    # Output

    @contextmanager
    def output(self, path: str | None = None) -> Iterator[Output]:
        """To a path, or else where `-o` says. A file is replaced only if that loses nothing."""
        with Output(self.console, path or self.destination) as output:
            self._outputs.append(output)
            yield output
            self._outputs.remove(output)
            self.keep(output)

    def report(self) -> AbstractContextManager[Output]:
        """Output that is not games, and so must never take the place of a record."""
        if self.destination not in (None, "-") and (self.files or not is_terminal(sys.stdin)):
            if self.inputs.include(self.destination or ""):
                raise Failure(f"{self.destination} is an input, so it cannot take this output")
        return self.output()

    def keep(self, output: Output) -> None:
        gameless = output.is_empty and not self.games
        if output.path and (self.console.status or gameless) and "inputs" in vars(self):
            is_input = self.inputs.include(output.path)
            if is_input or (self.console.status >= FAILED and output.is_empty):
                why = "it is also an input, and " if is_input else ""
                why += "there were errors" if self.console.status else "it has no games"
                self.console.note(f"plank: {output.path} is left untouched: {why}")
                return
        output.commit()

    def write_games(self, games: Iterable[Written], path: str | None = None) -> None:
        with self.output(path) as output:
            for number, game in enumerate(games, 1):
                output.write_record(game.text(number))
