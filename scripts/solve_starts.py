"""Remakes the tables of docs/openings.md, by searching every way that a game can begin."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

import click

from plank._engine.search.search import DEFAULT_MEMORY, MAX_MOVES, Search
from plank._engine.search.solver import Verdict, grade, solve, ungraded, unsolved
from plank._notation.deals import write_deal
from plank._notation.moves import short_move
from plank._render.reports.verdicts import claim, rank
from plank._rules.pieces import COLOURS, PLATES, PLATES_OF_A_KIND
from plank._rules.position import Position, dealt
from plank._rules.symmetry import MIRRORS_AND_COLOURS

PAGE = Path(__file__).parent.parent / "docs" / "openings.md"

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
    """Print the table of two-player openings, or of the deals for three or for four."""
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
