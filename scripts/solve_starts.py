"""Remakes the tables of docs/openings.md, by searching every way that a game can begin."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

import click

from plank._engine.playing.programs import Program
from plank._engine.playing.series import Opening, Series
from plank._engine.search.search import DEFAULT_MEMORY, MAX_MOVES, Search
from plank._engine.search.solver import Verdict, fastest_win, grade, solve, ungraded, unsolved
from plank._notation.deals import write_deal
from plank._notation.moves import short_move
from plank._render.reports.verdicts import claim, rank
from plank._rules.moves import legal_moves
from plank._rules.pieces import COLOURS, PLATES, PLATES_OF_A_KIND, Move
from plank._rules.position import Position, dealt
from plank._rules.symmetry import MIRRORS_AND_COLOURS, alike_moves

PAGE = Path(__file__).parent.parent / "docs" / "openings.md"

CHOICE = 3
"""How many safe moves each player should have on their first turn from a fair start."""
GAMES = 1000
EVEN_SCORE = 0.45, 0.55
_QUICK_LOOK = 7

Rows = Iterator[tuple[str, ...]]


def deal_classes(players: int) -> Counter[Position]:
    """A deal for each class, with the number of deals that differ from it only in colours."""
    counts = product(range(PLATES_OF_A_KIND + 1), repeat=len(COLOURS))
    possible = [(*hand, 0) for hand in counts if sum(hand) == PLATES // players]
    return Counter(
        max(each.position(dealt(hands)) for each in MIRRORS_AND_COLOURS)
        for hands in product(possible, repeat=players)
        if all(sum(hand[kind] for hand in hands) == PLATES_OF_A_KIND for kind in COLOURS)
    )


def _deal(start: Position) -> str:
    return f"`{write_deal(start.hands, 'en')}`"


def _result(verdict: Verdict) -> str:
    return claim(verdict).text(None)


def openings(moves: int | None, memory: int) -> Rows:
    yield "deal", "A's first move", "result"
    for start in sorted(deal_classes(2), reverse=True):
        grades = ungraded(unsolved(start))
        for each in grades:
            grade(Search(memory), [each], moves or MAX_MOVES)
        for alike, verdict in sorted(grades, key=lambda each: rank(each.verdict)):
            names = " ".join(f"`{short_move(move, 'en')}`" for move in alike)
            yield _deal(start), names, _result(verdict)


def _different_moves(position: Position) -> list[Move]:
    return [alike[0] for alike in alike_moves(position, legal_moves(position))]


def starts(length: int) -> list[Opening]:
    """One way to reach each two-player position after so many moves, but for symmetry."""
    found = [Opening(deal) for deal in sorted(deal_classes(2), reverse=True)]
    for _move in range(length):
        longer: dict[Position, Opening] = {}
        for deal, moves in found:
            before = deal.after(moves)
            for move in _different_moves(before):
                forms = (each.position(before.play(move)) for each in MIRRORS_AND_COLOURS)
                key = min(form._replace(top=0) for form in forms)
                longer.setdefault(key, Opening(deal, (*moves, move)))
        found = list(longer.values())
    return found


def safe_moves(search: Search, position: Position, depth: int) -> list[Move]:
    """The moves after which the opponent cannot force a win within so many moves."""
    return [
        move
        for move in _different_moves(position)
        if fastest_win(search, position.play(move), 1 - position.seat, depth) is None
    ]


def choices(search: Search, start: Opening, depth: int) -> dict[Move, int]:
    """Each safe move, with its number of safe replies. There is none if a side has a win."""
    position = start.start.after(start.moves)
    if any(search.wins(position, side, n) for n in range(1, depth + 1) for side in (0, 1)):
        return {}
    safe = safe_moves(search, position, depth)
    return {move: len(safe_moves(search, position.play(move), depth)) for move in safe}


def club_score(start: Opening) -> float:
    """A's share of the points in the games of `plank generate --bot club --seed 1`."""
    series = Series(1, [Program("club")] * 2, None, [start], 1, 200, None)
    results = Counter(series.play(number).game.result for number in range(1, GAMES + 1))
    return (GAMES + results["1-0"] - results["0-1"]) / (2 * GAMES)


def fair_starts(moves: int | None, memory: int) -> Rows:
    """The even starts with enough safe moves that each leave enough safe replies, the best first.

    The cheap tests come first. Any other safe move may leave fewer replies.
    """
    search, horizon = Search(memory), moves or MAX_MOVES
    left = starts(2) + starts(3)
    click.echo(f"{len(left)} positions", err=True)
    scores: dict[Opening, float] = {}
    for depth in range(min(_QUICK_LOOK, horizon), horizon + 1):
        # A deeper search finds no more safe moves, so a start that is dropped here cannot pass.
        replies = {start: choices(search, start, depth).values() for start in left}
        left = [start for start in left if sum(n >= CHOICE for n in replies[start]) >= CHOICE]
        scores = scores or {start: club_score(start) for start in left}
        left = [start for start in left if EVEN_SCORE[0] <= scores[start] <= EVEN_SCORE[1]]
        click.echo(f"{time.process_time():.0f} s: {len(left)} left at depth {depth}", err=True)
    yield "deal", "moves", "safe moves", "safe replies to each", "A's score"
    for start in sorted(left, key=lambda start: abs(scores[start] - 0.5)):
        numbered = (f"{n}. {short_move(move, 'en')}" for n, move in enumerate(start.moves, 1))
        counts = sorted(replies[start], reverse=True)
        figures = str(len(counts)), ", ".join(map(str, counts)), f"{scores[start]:.0%}"
        yield _deal(start.start), f"`{' '.join(numbered)}`", *figures


def _deals(players: int, moves: int | None, memory: int) -> Rows:
    yield "result", "deals", "classes", "one deal of each class"
    classes = deal_classes(players)
    found: dict[str, list[Position]] = {}
    for start in sorted(classes, reverse=True):
        verdict = unsolved(start)
        solve(Search(memory), verdict, moves)
        found.setdefault(_result(verdict), []).append(start)
        click.echo(f"{time.process_time():.0f} s: {_deal(start)} {_result(verdict)}", err=True)
    commonest = max(found.values(), key=len)
    for result, starts in sorted(found.items(), key=lambda item: len(item[1])):
        listed = " ".join(map(_deal, starts))
        if starts is commonest:
            listed = "every other deal" if len(found) > 1 else "every deal"
        yield result, str(sum(classes[start] for start in starts)), str(len(starts)), listed


TABLES: dict[str, Callable[[int | None, int], Rows]] = {
    "fair": fair_starts,
    "openings": openings,
    "three": lambda moves, memory: _deals(3, moves, memory),
    "four": lambda moves, memory: _deals(4, moves, memory),
}


def markdown(rows: Rows) -> str:
    heading, *body = rows
    lines = heading, ("---",) * len(heading), *body
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


@click.command()
@click.argument("table", type=click.Choice(list(TABLES)))
@click.option("--moves", type=click.IntRange(1), help="How deep to search, if there is a limit.")
@click.option("--memory", type=click.IntRange(1), default=DEFAULT_MEMORY, help="In megabytes.")
@click.option("--write", is_flag=True, help="Also put the table in docs/openings.md.")
def main(table: str, moves: int | None, memory: int, write: bool) -> None:
    """Print the table of fair starts, of two-player openings, or of the deals for three or four."""
    if moves is None and table != "three":
        raise click.UsageError("this search would never end without --moves")
    text = markdown(TABLES[table](moves, memory))
    click.echo(text, nl=False)
    click.echo(f"{time.process_time():.0f} seconds of processor time", err=True)
    if write:
        place = re.compile(rf"(<!-- {table} -->\n)(\|.*\n)*")
        page, count = place.subn(lambda match: match[1] + text, PAGE.read_text("utf-8"))
        if count != 1:
            raise click.ClickException(f"{PAGE} needs one line <!-- {table} -->")
        PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
