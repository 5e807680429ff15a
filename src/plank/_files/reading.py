"""Reading many games: the one loop that the commands, the library and the language server share.

A `Reader` gives a stream of results in the order of the input. Each is either what a task made of
a valid game, or an `Event`. Nothing here prints.
"""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from plank._fixes import MOST_NOTES, may_get_note, note_on, read_game_text
from plank._formats import FORMATS, GameText, Locator, Notation, notation_of
from plank._messages import (
    FAILED,
    Fault,
    Finding,
    Message,
    MissingExtra,
    Notice,
    _,
    failure,
    ngettext,
    pgettext,
    remark,
)
from plank._records import Game

from .decoding import Decoder, lines_of
from .inputs import Inputs, ReadOptions
from .jobs import ordered_map
from .sources import split_bytes
from .tally import Tally

if TYPE_CHECKING:
    from plank._fixes.copies import Comparison

Value = TypeVar("Value")

_JOINED_SIZE = 180_000
"""Characters."""
_LONGEST_HOLD = 0.1
"""Seconds."""
_GAMES = pgettext("progress", "games")


class Context(NamedTuple):
    """What a task may know beyond its game."""

    number: int
    """In the whole input, from 1."""
    notation: Notation
    """That of the input's first game."""
    warnings: list[Fault]
    """For the task to add to."""
    file: str = ""
    """The name of the game's input."""
    number_in_file: int = 1


Task = Callable[[Game, Context], Value | None]
"""It may raise a `Fault`, which makes the game a bad one. With `--jobs` it must be picklable."""


class Rejected(NamedTuple):
    """A bad game. It comes after its findings."""

    game_text: GameText


class FileEnd(NamedTuple):
    """Comes after all else about an input."""

    name: str
    was_read: bool


class Progress(NamedTuple):
    """All that has been read so far has been given. A new piece of work starts with 0 done."""

    done: int
    total: int | None = None
    unit: Message | None = _GAMES
    """None counts bytes."""


class BadLine(NamedTuple):
    """A fault in a list of positions or deals, which is not a record."""

    file: str
    line: int
    fault: Fault


Event = Finding | Rejected | FileEnd | Notice | Progress | BadLine

Texts = Iterable[list[GameText] | FileEnd | Notice]
"""Games as they were written, in batches. An empty batch is a pause in the input."""


class Outcome(NamedTuple, Generic[Value]):
    findings: Sequence[Finding]
    value: Value | None
    rejected: GameText | None
    without_line: GameText | None
    """A game that may get a note. Only the first few of a run do, whichever process read them."""


class Checked(NamedTuple, Generic[Value]):
    """A batch of games."""

    games: int
    outcomes: list[Outcome[Value]]
    """Only for those that gave anything."""


class Reader:
    """One pass over some inputs. One that cannot be read gives a notice, and the rest go on."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.tally = Tally()
        self.games_passed = 0
        """How many games have been split off, whether or not the options choose them."""
        self.comparison: Comparison | None = None
        """If the records of one game are to be held to each other."""
        self.decoder = Decoder(options.encoding)
        """That of the latest input."""

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs(self.options)

    def read(
        self, task: Task[Value] | None, grain: int | None = None, may_be_empty: bool = False
    ) -> Generator[Event | Value, None, None]:
        """Every input. `grain` is the most games to work on at a time."""
        yield from self.opening_notices()
        size = self.inputs.size() if grain is None else None
        for each in self.check(task, self._texts(may_be_empty), grain):
            if size and isinstance(each, Progress):
                each = Progress(self.inputs.bytes_read if each.done else 0, size, None)
            yield each
        yield from self.missing_games(self.options.games)

    def opening_notices(self) -> Iterator[Notice]:
        """About the folders that were named."""
        inputs = self.inputs
        self.tally.failed |= bool(inputs.failures)
        yield from inputs.failures
        if inputs.folders and not self.options.with_documents:
            summaries = inputs.folders.passed_over_summary(), inputs.folders.left_summary()
            yield from map(remark, filter(None, summaries))
        if not inputs.paths and not inputs.failures:
            yield no_games(", ".join(self.options.files))

    def closing_notices(self) -> Iterator[Notice]:
        """The summary of `validate`."""
        if self.inputs.folders and (passed_over := self.inputs.folders.passed_over_summary()):
            yield Notice(passed_over)
        yield from map(Notice, self.tally.totals())

    def missing_games(self, numbers: Iterable[range]) -> Iterator[Notice]:
        """At the end, for a game that was asked for in vain."""
        missing = [each.start for each in numbers if each.start > self.games_passed]
        if missing and not self.tally.failed:
            yield failure(
                ngettext(
                    "there is no game {number}: the input has {count} game",
                    "there is no game {number}: the input has {count} games",
                    self.games_passed,
                    number=missing[0],
                )
            )

    def _texts(self, may_be_empty: bool) -> Texts:
        inputs = self.inputs
        for path in inputs.paths:
            name, found = inputs.label(path), may_be_empty
            try:
                for batch in self.split(inputs.chunks(path), name):
                    found = found or bool(batch)
                    yield batch
            except (MissingExtra, OSError) as error:
                yield from (inputs.cannot_read(path, error), FileEnd(name, False))
                continue
            if not found:
                yield no_games(name)
            yield FileEnd(name, True)

    def split(self, chunks: Iterator[bytes], name: str) -> Iterator[list[GameText]]:
        options = self.options
        self.decoder = Decoder(options.encoding)
        for batch in split_bytes(chunks, name, options.notation, self.decoder, options.columns):
            if batch:
                self.tally.formats[name].update((batch[0].format, batch[-1].format))
                if FORMATS[batch[0].format].is_sheet and any(
                    each.details.is_own_layout for each in batch
                ):
                    self.tally.own_layouts.add(name)
            yield batch

    def check(
        self, task: Task[Value] | None, texts: Texts, grain: int | None = None
    ) -> Generator[Event | Value, None, None]:
        with closing(self.checked(task, texts, grain)) as results:
            yield from self.counted(results)

    def checked(
        self, task: Task[Value] | None, texts: Texts, grain: int | None = None
    ) -> Generator[Checked[Value] | FileEnd | Notice, None, None]:
        """The first half of `check`. It leaves the tally alone, so it may be only a trial."""
        jobs = self.options.jobs
        batches = self._batches(_joined(texts) if jobs > 1 else texts, grain)
        return ordered_map(
            partial(_check_batch, task, self.options.with_notes, self.comparison), batches, jobs
        )

    def counted(
        self, results: Iterable[Checked[Value] | FileEnd | Notice]
    ) -> Iterator[Event | Value]:
        """The second half of `check`."""
        tally, before = self.tally, self.tally.games
        yield Progress(0)
        for result in results:
            if not isinstance(result, Checked):
                tally.failed |= isinstance(result, Notice) and result.status == FAILED
                yield result
                continue
            tally.games += result.games
            for findings, value, rejected, without_line in result.outcomes:
                if without_line:
                    tally.without_line += 1
                    if tally.without_line <= MOST_NOTES and (note := note_on(without_line)):
                        findings = [*findings, note]
                for finding in findings:
                    tally.add(finding)
                    yield finding
                if rejected:
                    tally.bad_games += rejected.details.is_game
                    yield Rejected(rejected)
                if value is not None:
                    yield value
            yield Progress(tally.games - before)

    def _batches(
        self, texts: Texts, grain: int | None
    ) -> Iterator["_Batch | FileEnd | Notice | None"]:
        """None is a pause. After the last game that the options choose, nothing more is read."""
        chosen = self.options.games
        last = max((each.stop - 1 for each in chosen), default=None)
        notation: Notation | None = None
        for game_texts in texts:
            if not isinstance(game_texts, list) or not game_texts:
                yield None if isinstance(game_texts, list) else game_texts
                continue
            notation = notation or next(filter(None, map(notation_of, game_texts)), None)
            step = 1 if chosen else grain or len(game_texts)
            for start in range(0, len(game_texts), step):
                batch = _Batch(game_texts[start : start + step], self.games_passed, notation)
                games = sum([each.details.is_game for each in batch.game_texts])
                self.games_passed += games
                if not chosen or (games and any(self.games_passed in each for each in chosen)):
                    yield batch
                if last and self.games_passed >= last:
                    yield FileEnd(game_texts[start].file, True)
                    return

    def lines(self, read: Callable[[str], Value]) -> Iterator[Event | Value]:
        """What a function makes of each line of the inputs, when they are lists and not records."""
        yield from self.opening_notices()
        for path in self.inputs.paths:
            lines = lines_of(self.inputs.chunks(path), self.options.encoding)
            try:
                yield from read_lines(read, lines, self.inputs.label(path))
            except OSError as error:
                yield self.inputs.cannot_read(path, error)


def read_lines(
    read: Callable[[str], Value], lines: Iterable[str | Fault], file: str
) -> Iterator[BadLine | Value]:
    """Blank lines, and lines that start with `#`, are passed over."""
    for number, line in enumerate(lines, 1):
        try:
            if isinstance(line, Fault):
                raise line
            if line.strip()[:1] not in ("", "#"):
                yield read(line)
        except Fault as fault:
            yield BadLine(file, number, fault)


def no_games(name: str) -> Notice:
    return remark(_("no games in {file}", file=name))


class _Batch(NamedTuple):
    game_texts: list[GameText]
    before: int
    """How many games of the whole input come before these."""
    notation: Notation | None

    def __reduce__(self) -> tuple[Callable[..., "_Batch"], tuple[object, ...]]:
        # Named tuples are slow to pickle one by one, and the parent process is the bottleneck.
        return _from_columns, (list(zip(*self.game_texts, strict=True)), self.before, self.notation)


def _from_columns(columns: list[tuple[Any, ...]], before: int, notation: Notation | None) -> _Batch:
    return _Batch(list(map(GameText._make, zip(*columns, strict=True))), before, notation)


def _joined(texts: Texts) -> Texts:
    """Fewer and larger batches, which cost less to send to other processes. Pauses are kept."""
    held: list[GameText] = []
    size, due = 0, 0.0
    for each in texts:
        games = each if isinstance(each, list) else []
        due = due if held else time.monotonic() + _LONGEST_HOLD
        held += games
        size += sum([len(game_text.text) for game_text in games])
        if held and (not games or size > _JOINED_SIZE or time.monotonic() > due):
            yield held
            held, size = [], 0
        if not games:
            yield each
    if held:
        yield held


def _check_batch(
    task: Task[Value] | None,
    with_notes: bool,
    comparison: "Comparison | None",
    batch: _Batch | FileEnd | Notice,
) -> Checked[Value] | FileEnd | Notice:
    """This is what `--jobs` does in other processes."""
    if not isinstance(batch, _Batch):
        return batch
    outcomes: list[Outcome[Value]] = []
    number = batch.before
    for game_text in batch.game_texts:
        number += game_text.details.is_game
        game, findings = read_game_text(game_text, comparison)
        lacks_line = with_notes and game and not game.main_line.won and may_get_note(game, findings)
        value = None
        if game and task:
            context = Context(number, batch.notation or "short", [], game_text.file, game_text.game)
            language = game.language
            try:
                value = task(game, context)
            except Fault as fault:
                findings = [*findings, Locator(game_text, language).finding(fault, "error")]
            for warning in context.warnings:
                findings = [*findings, Locator(game_text, language).finding(warning, "warning")]
        if findings or lacks_line or value is not None:
            bad = any(finding.severity == "error" for finding in findings) if findings else False
            outcomes.append(
                Outcome(
                    findings, value, game_text if bad else None, game_text if lacks_line else None
                )
            )
    return Checked(number - batch.before, outcomes)
