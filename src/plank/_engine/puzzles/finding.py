"""Where puzzles come from: games that people have played, and games that plank plays itself."""

import itertools
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from random import Random
from typing import NamedTuple

from plank._files import Context, Event, Progress, Reader, ordered_map
from plank._messages import Fault, _, ngettext, pgettext, remark
from plank._notation import UNFINISHED, winning_side
from plank._records import Game
from plank._rules import Position, side_of

from ..search.levels import LEVELS, choose, random_deal
from ..search.search import OutOfTime
from ..search.solver import set_clock
from .puzzle import Origin, Puzzle, canonical, puzzle_at, shared_search


def puzzles_in(game: Game, name: str, lengths: range, seconds: float) -> tuple[list[Puzzle], int]:
    """The puzzles in a main line, and how many positions took too long to judge.

    The later steps of a puzzle that was played correctly are left out: they would give it away.
    """
    search, moves = shared_search(), game.main_line.moves
    found, undecided = [], 0
    under_way: dict[int, int] = {}  # The moves that a side needs to finish such a puzzle.
    for position, played in zip(game.start.walk(moves), [*moves, None], strict=True):
        if position.hidden:
            continue
        side = side_of(position.seat, position.players)
        expected = under_way.pop(side, 0)
        set_clock(search, seconds)
        try:
            puzzle = puzzle_at(search, position, lengths)
        except OutOfTime:
            puzzle, undecided = None, undecided + 1
        finally:
            set_clock(search, None)
        if puzzle is None:
            if expected > 1:
                under_way[side] = expected - 1
            continue
        if played is None:
            missed = game.result != UNFINISHED and winning_side(game.result) != side
        else:
            missed = played != puzzle.solution[0]
        if missed or puzzle.moves > expected:
            origin = Origin(name, game.language, missed, played)
            found.append(puzzle._replace(origin=origin))
        if not missed:
            under_way[side] = puzzle.moves - 1
    return found, undecided


def selection(found: Iterable[Puzzle], count: int | None, seed: int | None) -> list[Puzzle]:
    """Without repeats: the missed wins and then the others, each easiest first.

    If there are too many, the lengths take turns. A seed picks at random, and None the earliest.
    """
    distinct: dict[Position, Puzzle] = {}
    for puzzle in found:
        key = canonical(puzzle.position)
        if key not in distinct or _group(puzzle) < _group(distinct[key]):
            distinct[key] = puzzle
    puzzles = list(distinct.values())
    if seed is not None:
        Random(str(seed)).shuffle(puzzles)
    taken: Counter[tuple[bool, int]] = Counter()

    def turn(puzzle: Puzzle) -> tuple[bool, int, int]:
        seen, moves = group = _group(puzzle)
        taken[group] += 1
        return seen, taken[group], moves

    return sorted(sorted(puzzles, key=turn)[:count], key=_group)


def _group(puzzle: Puzzle) -> tuple[bool, int]:
    return not (isinstance(puzzle.origin, Origin) and puzzle.origin.missed), puzzle.moves


_LEVELS = (LEVELS["casual"], LEVELS["club"])
"""They take a win and block a threat, but overlook longer combinations."""
_MOST_ROUNDS = 12
_MOST_ROWS = {2: 7, 3: 8, 4: 9}
"""A longer table would be printed too small on a worksheet."""


def attempt(seed: int, players: int, moves: int, seconds: float, number: int) -> Puzzle | None:
    """Play one game of a series, up to its first puzzle for A. Raises `OutOfTime`."""
    rng, search = Random(f"{seed}/{moves}/{number}"), shared_search()
    position = random_deal(players, rng)
    levels = [rng.choice(_LEVELS) for _seat in range(players)]
    # Early positions are much alike, so some games must go further before they count.
    rounds = range(rng.randint(2, 4), _MOST_ROUNDS)
    while _goes_on(position):
        if position.seat == 0 and position.number // players in rounds:
            set_clock(search, seconds)
            try:
                if puzzle := puzzle_at(search, position, range(moves, moves + 1)):
                    return puzzle
            finally:
                set_clock(search, None)
        position = position.play(choose(levels[position.seat], position, search, rng))
    return None


def _goes_on(position: Position) -> bool:
    return (
        position.winner() is None
        and len(position.faces) <= _MOST_ROWS[position.players]
        and position.number <= _MOST_ROUNDS * position.players
    )


def fresh(attempts: Iterator[Puzzle | None], seconds: float) -> Iterator[Puzzle | None]:
    """The attempts, with None for a repeat. They end when so long has passed with nothing new."""
    tables: set[Position] = set()
    deadline = time.monotonic() + seconds
    with suppress(OutOfTime):
        for puzzle in attempts:
            if puzzle and (table := _table(puzzle)) not in tables:
                tables.add(table)
                yield puzzle
                deadline = time.monotonic() + seconds
            elif time.monotonic() > deadline:
                return
            else:
                yield None


def _table(puzzle: Puzzle) -> Position:
    """Puzzles that differ only in the plates in hand would look like repeats."""
    position = puzzle.position
    return canonical(position._replace(hands=((0, 0, 0, 0),) * position.players))


def shares(count: int, lengths: range) -> dict[int, int]:
    """How many puzzles of each length to make. The easier ones get what is left over."""
    each, extra = divmod(count, len(lengths))
    return {moves: each + (index < extra) for index, moves in enumerate(lengths[:count])}


USUAL_COUNT = 6
"""One page."""


Naming = Callable[[Game, Context], str]
"""Says which game a puzzle comes from."""


class Wanted(NamedTuple):
    number: int | None
    lengths: range
    players: int | None
    seconds: float


def invented(asked: Wanted, seed: int, jobs: int) -> Iterator[Event | Puzzle]:
    done, unit = 0, pgettext("progress", "puzzles")
    count, players, seconds = asked.number or USUAL_COUNT, asked.players or 2, asked.seconds
    yield Progress(0, count, unit)
    for moves, wanted in shares(count, asked.lengths).items():
        one_game, made = partial(attempt, seed, players, moves, seconds), 0
        with closing(ordered_map(one_game, itertools.count(1), jobs)) as attempts:
            for puzzle in fresh(attempts, seconds):
                if puzzle:
                    made += 1
                    yield puzzle
                yield Progress(done + made, count, unit)
                if made == wanted:
                    break
        done += made
        if made < wanted:
            message = ngettext(
                "found only {made} of {wanted} puzzles with a win in {count} move; "
                "a longer --time may find more",
                "found only {made} of {wanted} puzzles with a win in {count} moves; "
                "a longer --time may find more",
                moves,
                made=made,
                wanted=wanted,
            )
            yield remark(message)


class _Found(NamedTuple):
    puzzles: list[Puzzle]
    undecided: int


def _in_game(asked: Wanted, name: Naming, game: Game, context: Context) -> _Found | None:
    if asked.players not in (None, game.start.players):
        return None
    if game.start.hidden:
        message = _("the deal is unknown, so there are no puzzles while plates are in hand")
        advice = _('add a tag such as [Deal "rrwbbb/rrwwwb"]')
        context.warnings.append(Fault("unknown-deal", message, help=advice))
    return _Found(*puzzles_in(game, name(game, context), asked.lengths, asked.seconds))


def discovered(
    reader: Reader, asked: Wanted, seed: int | None, name: Naming
) -> Iterator[Event | Puzzle]:
    """Those in the input's games."""
    count, found, undecided = asked.number, [], 0
    for each in reader.read(partial(_in_game, asked, name), grain=2):
        if isinstance(each, _Found):
            found += each.puzzles
            undecided += each.undecided
        else:
            yield each
    chosen = selection(found, count, seed)
    yield from chosen
    if undecided:
        yield remark(
            ngettext(
                "{count} position took too long to judge; a longer --time may find more",
                "{count} positions took too long to judge; a longer --time may find more",
                undecided,
            )
        )
    if not chosen:
        yield remark(_("found no puzzles in these games; a wider range of --moves may find some"))
    elif count and len(chosen) < count:
        yield remark(
            _(
                "found only {made} of {wanted} puzzles in these games",
                made=len(chosen),
                wanted=count,
            )
        )
