"""Running a command's function of one game over a batch of pieces."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from plank._fixes.findings import read_game_text
from plank._formats.game_text import GameText, Notation
from plank._formats.reading import Locator
from plank._formats.writing import Written, write_game
from plank._messages.findings import Fault, Finding
from plank._records.game import Game

Value = TypeVar("Value")

_JOINED_SIZE = 180_000
"""Characters."""
_LONGEST_HOLD = 0.1
"""Seconds."""


class Batch(NamedTuple):
    game_texts: list[GameText]
    before: int
    """How many games of the whole input come before these."""
    notation: Notation
    """That of the input's first game."""

    def __reduce__(self) -> tuple[Callable[..., "Batch"], tuple[object, ...]]:
        # Named tuples are slow to pickle one by one, and the parent process is the bottleneck.
        return _from_columns, (list(zip(*self.game_texts, strict=True)), self.before, self.notation)


def _from_columns(columns: list[tuple[Any, ...]], before: int, notation: Notation) -> Batch:
    return Batch(list(map(GameText._make, zip(*columns, strict=True))), before, notation)


class Context(NamedTuple):
    """What a task may know beyond its game."""

    number: int
    """In the whole input, from 1."""
    notation: Notation
    warnings: list[Fault]
    """For the task to add to."""
    file: str = ""
    """The name of the game's input."""


Task = Callable[[Game, Context], Value | None]
"""It may raise a `Fault`, which makes the game a bad one. With `--jobs` it must be picklable."""


class Outcome(NamedTuple, Generic[Value]):
    findings: Sequence[Finding]
    value: Value | None
    rejected: GameText | None


class Report(NamedTuple, Generic[Value]):
    games: int
    outcomes: list[Outcome[Value]]
    """Only for the pieces that gave anything."""


class FileEnd(NamedTuple):
    """Goes among the batches, so that it comes out after the reports on its file's games."""

    name: str
    was_read: bool


def write_like_input(game: Game, context: Context) -> Written:
    """In the notation of the input's first game, and in its own letters."""
    return write_game(game, context.notation, game.language)


def joined(stream: Iterable[list[GameText] | FileEnd]) -> Iterator[list[GameText] | FileEnd]:
    """Fewer and larger lists, which cost less to send to other processes. Pauses are kept."""
    held: list[GameText] = []
    size, due = 0, 0.0
    for game_texts in stream:
        if isinstance(game_texts, FileEnd):
            if held:
                yield held
            yield game_texts
            held, size = [], 0
            continue
        due = due if held else time.monotonic() + _LONGEST_HOLD
        held += game_texts
        size += sum([len(game_text.text) for game_text in game_texts])
        if held and (not game_texts or size > _JOINED_SIZE or time.monotonic() > due):
            yield held
            held, size = [], 0
        if not game_texts:
            yield game_texts
    if held:
        yield held


def run_task(task: Task[Value] | None, batch: Batch | FileEnd) -> Report[Value] | FileEnd:
    if isinstance(batch, FileEnd):
        return batch
    outcomes: list[Outcome[Value]] = []
    number = batch.before
    for game_text in batch.game_texts:
        number += game_text.details.is_game
        game, findings = read_game_text(game_text)
        value = None
        if game and task:
            context = Context(number, batch.notation, [], game_text.file)
            language = game.language
            try:
                value = task(game, context)
            except Fault as fault:
                error = Locator(game_text, language).finding(fault, "error")
                game, findings = None, [*findings, error]
            for warning in context.warnings:
                findings = [*findings, Locator(game_text, language).finding(warning, "warning")]
        if findings or value is not None:
            bad = any(finding.severity == "error" for finding in findings) if findings else False
            outcomes.append(Outcome(findings, value, game_text if bad else None))
    return Report(number - batch.before, outcomes)
