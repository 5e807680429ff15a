"""`plank generate`: a series of games between programs, and the openings that they start from."""

import os
import pickle
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import count, islice
from random import Random
from typing import IO, NamedTuple

from plank._files import (
    BadLine,
    Context,
    Event,
    Progress,
    Reader,
    lines_of,
    ordered_map,
    read_lines,
)
from plank._formats import Notation, Written, split_name, translate_tags, write_game
from plank._messages import (
    Failure,
    Fault,
    Locale,
    Notice,
    _,
    harmless_line,
    letters_of,
    reason,
    remark,
)
from plank._notation import MAX_NUMBER, SEATS, UNFINISHED, read_deal, read_position
from plank._records import PLAYER_TAGS, Game, new_game
from plank._records.editing import append_move, result_on_table, set_result, set_tag
from plank._rules import Move, Position

from ..search.levels import random_deal
from ..teaching.mistakes import fitting_starts
from .programs import Player, Program
from .referee import Forfeit, record_forfeit

_LINES_TO_TELL = 20
_QUICK_LEVELS, _QUICK_GAMES = {"random", "beginner"}, 25
"""Levels whose games are so quick that many are played at a time."""


class Opening(NamedTuple):
    start: Position
    moves: Sequence[Move] = ()


def read_openings(reader: Reader) -> Iterator[Event | Opening]:
    """From files of records, or from lists of positions and deals."""
    inputs = reader.inputs
    yield from reader.opening_notices()
    for path in inputs.paths:
        try:
            name, chunks = inputs.label(path), list(inputs.chunks(path))
        except OSError as error:
            yield inputs.cannot_read(path, error)
            continue
        lines = list(lines_of(iter(chunks), None))
        first = islice(read_lines(_start, lines, name), _LINES_TO_TELL)
        if all(isinstance(each, BadLine) for each in first):
            yield from reader.check(_of_game, reader.split(iter(chunks), name))
        else:
            yield from read_lines(lambda line: _playable(Opening(_start(line))), lines, name)


def _start(line: str) -> Position:
    """A position string has a number in it, and a deal has none."""
    return (read_position if any(map(str.isdigit, line)) else read_deal)(line)[0]


def _of_game(game: Game, context: Context) -> Opening:
    return _playable(Opening(game.start, game.main_line.moves))


def _playable(opening: Opening) -> Opening:
    if opening.start.after(opening.moves).winner() is not None:
        raise Fault("game-over", _("this opening is already won, so there is nothing to play"))
    return opening


class Played(NamedTuple):
    game: Game
    notices: Sequence[Notice] = ()
    """About a forfeit."""


@dataclass
class Series:
    """Among untimed levels, a game depends on nothing but these settings and its number."""

    seed: int
    programs: Sequence[Program]
    """By seat, in the first game."""
    start: Position | None
    openings: Sequence[Opening]
    """Taken in turn. With neither these nor a start, deals are random."""
    sittings: int
    """How many games in a row have the same start. The programs move round a seat each time."""
    most_moves: int
    seconds: float | None
    locale: Locale | None = None
    """The language of the letters and the tags."""
    log: str | None = None
    """A file to add to, with what each engine is sent and what it answers."""
    _players: list[Player] = field(default_factory=list)
    _number = 0
    """That of the game being played."""

    def written(
        self, games: int, notation: Notation, jobs: int
    ) -> Generator[Event | Written, None, None]:
        """The first so many games, in order."""
        step = _QUICK_GAMES if {each.name for each in self.programs} <= _QUICK_LEVELS else 1
        numbers = range(1, games + 1)
        batches = (numbers[first : first + step] for first in range(0, games, step))
        yield Progress(0, games)
        results = ordered_map(partial(self._batch, notation, games), batches, jobs)
        with closing(self), closing(results):
            for batch in results:
                yield from batch

    def _batch(self, notation: Notation, games: int, numbers: range) -> list[Event | Written]:
        results: list[Event | Written] = []
        for game, notices in map(self.play, numbers):
            if game.language == "es":
                translate_tags(game, notation)
            results += *notices, write_game(game, notation, game.language)
        return [*results, Progress(numbers[-1], games)]

    def play(self, number: int) -> Played:
        """The game with this number, from 1. Engines stay running until `close`."""
        self._number = number
        self._players = self._players or [
            each.player(self.seconds, partial(self._add_to_log, at) if self.log else None)
            for at, each in enumerate(self.programs)
        ]
        turn, sitting = divmod(number - 1, self.sittings)
        seats = range(len(self.programs))
        seated = [(seat + sitting) % len(seats) for seat in seats]
        rng = Random(f"{self.seed}/{number}")
        dealer = rng if self.sittings == 1 else Random(f"{self.seed}/start {turn}")
        start, moves = self._opening(turn, dealer)

        event = _("plank generate, seed {seed}", seed=str(self.seed))
        tags = {"Event": event.text(self.locale), "Round": str(number)}
        for tag, at in zip(PLAYER_TAGS, seated, strict=False):
            tags[tag] = self.programs[at].label(self.locale)
        game = new_game(start, tags, letters_of(self.locale) or "en")
        set_tag(game, "Result", UNFINISHED)
        set_result(game, result_on_table(start))
        position = start
        for move in moves:
            position = append_move(game, move, position)
        for player in self._players:
            player.new_game()
        most_moves = min(self.most_moves, MAX_NUMBER - start.number)
        while game.result == UNFINISHED and len(game.main_line.moves) < most_moves:
            at = seated[position.seat]
            try:
                position = append_move(game, self._players[at].move(position, rng), position)
            except Forfeit as forfeit:
                record_forfeit(game, position, forfeit.why, self.locale)
                message = _(
                    "{name} forfeits game {number}: {reason}",
                    name=self.programs[at].name,
                    number=number,
                    reason=forfeit.why,
                )
                return Played(game, [remark(message), *forfeit.quotation()])
        return Played(game)

    def _add_to_log(self, at: int, sign: str, lines: Sequence[str]) -> None:
        """In one write to the end of the file, so that several processes can share it."""
        seat = SEATS[(at - (self._number - 1) % self.sittings) % len(self.programs)]
        start = f"{self._number} {seat} {self.programs[at].name} {sign}"
        text = "".join(f"{start} {harmless_line(line)}\n" for line in lines)
        try:
            with open(self.log or os.devnull, "ab") as file:
                file.write(text.encode())
        except OSError as error:  # A closed pipe too, since the games are still wanted.
            message = _("cannot write {file}: {reason}", file=self.log, reason=reason(error))
            raise Failure(message) from None

    def close(self) -> None:
        while self._players:
            self._players.pop().close()

    def _opening(self, turn: int, rng: Random) -> Opening:
        if not self.openings:
            return Opening(self.start or random_deal(len(self.programs), rng))
        start, moves = self.openings[turn % len(self.openings)]
        return Opening(rng.choice(fitting_starts(start, moves)), moves)


class FinishedGames:
    """A copy on disk of the games of a series so far, to save if the series is stopped.

    The output itself will not do: a workbook or a compressed file is useless until it is whole.
    """

    def __init__(self, spare: IO[bytes]) -> None:
        self._spare = spare
        self.count = 0

    def copying(self, games: Iterable[Written]) -> Iterator[Written]:
        for game in games:
            pickle.dump(game, self._spare)
            self.count += 1
            yield game

    def __iter__(self) -> Iterator[Written]:
        self._spare.seek(0)
        return (pickle.load(self._spare) for _game in range(self.count))


def name_beside(path: str) -> str:
    """A name that is not in use, such as `games.partial.plank` for `games.plank`."""
    stem, suffix, compression = split_name(path)
    marks = (f".partial-{number}" if number > 1 else ".partial" for number in count(1))
    names = (stem + mark + suffix + compression for mark in marks)
    return next(name for name in names if not os.path.lexists(name))
