"""`plank solve`."""

import json
from contextlib import closing
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

import click

from plank._engine.search.search import DEFAULT_MEMORY, Search
from plank._engine.search.solver import (
    DEFAULT_SECONDS,
    Grade,
    Verdict,
    solve_and_grade,
    ungraded,
    unsolved,
)
from plank._files.jobs import ordered_map
from plank._files.reading import Context, Reader
from plank._messages.languages import Language
from plank._messages.translation import _, pgettext
from plank._notation.positions import read_position
from plank._records.game import At, Game
from plank._render.reports.verdicts import verdict_fields, verdict_text

from ..console import Console
from ..errors import usage_error
from ..options.common import PATH, Seconds, format_option, jobs_option, pass_console, writes
from ..options.language import letters_option
from ..options.position import given_games, position_options
from ..output import open_report


class _Question(NamedTuple):
    verdict: Verdict
    letters: Language


class _Answer(NamedTuple):
    verdict: Verdict
    letters: Language
    grades: list[Grade] | None


@cache
def _search(memory: int) -> Search:
    """One for each process, so that its table serves every position."""
    return Search(memory)


class _Solver(NamedTuple):
    max_moves: int | None
    seconds: float | None
    all_moves: bool
    memory: int

    def blank(self, question: _Question) -> _Answer:
        return _Answer(*question, ungraded(question.verdict) if self.all_moves else None)

    def fill(self, answer: _Answer) -> _Answer:
        verdict, grades = answer.verdict, answer.grades
        solve_and_grade(_search(self.memory), verdict, grades, self.max_moves, self.seconds)
        return answer


@click.command("solve")
@click.option(
    "--max-moves",
    type=click.IntRange(1),
    metavar="N",
    help="Look for wins of up to N of the winner's moves.",
)
@click.option(
    "--time",
    "seconds",
    type=Seconds(),
    metavar="S",
    help=f"Give each position S seconds. The default is {DEFAULT_SECONDS:g}, "
    "or no limit with --max-moves.",
)
@click.option(
    "--all-moves",
    is_flag=True,
    help="Grade every legal move. Moves that mirror each other share a line.",
)
@click.option(
    "--memory",
    type=click.IntRange(1),
    default=DEFAULT_MEMORY,
    show_default=True,
    metavar="MB",
    help="The cap on the table of positions.",
)
@format_option("text", "json")
@click.option(
    "--positions", "listing", type=PATH, metavar="FILE", help="One position string a line."
)
@jobs_option
@position_options
@letters_option
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    max_moves: int | None,
    seconds: float | None,
    all_moves: bool,
    memory: int,
    form: Literal["text", "json"],
    listing: str | None,
    position: str | None,
    deal: str | None,
    at: At | None,
    language: Language | None,
) -> None:
    """Find who wins, how fast, and a best line.

    The outcome is for the side to move. It is win or loss only when proved, and otherwise unknown.
    With three players, a win is against both others together, and a loss means that one of them
    has such a win.

    \b
    Examples:
      plank solve --deal rrwbbb/rrwwwb
      plank example | plank solve --at 8 --all-moves --max-moves 3
    """

    options, is_finished = reader.options, False

    def question(game: Game, context: Context) -> _Question:
        nonlocal is_finished
        is_finished |= bool(game.main_line.moves) and at is None and game.end().winner() is not None
        return _Question(unsolved(game.position_at(at)), game.language)

    if listing is None:
        reader = Reader(replace(options, jobs=1))  # The other processes are for solving.
        questions = given_games(console, reader, question, position, deal)
    elif options.files or options.games or (position, deal, at) != (None, None, None):
        raise usage_error(_("--positions does not go with another way to give a position"))
    else:
        reader = Reader(replace(options, files=(listing,)))
        questions = console.follow(reader.lines(_listed))
    solver = _Solver(max_moves, seconds, all_moves, memory)

    with open_report(console, destination, reader) as output:

        def show(answer: _Answer) -> None:
            verdict, letters, grades = answer.verdict, language or answer.letters, answer.grades
            if form == "json":
                output.write(json.dumps(verdict_fields(verdict, grades, letters)) + "\n")
            else:
                gap = "" if output.is_empty else "\n"
                output.write(gap + verdict_text(verdict, grades, letters, output.locale))
            output.flush()

        answers = map(solver.blank, questions)
        if options.jobs > 1:
            with closing(ordered_map(solver.fill, answers, options.jobs)) as filled:
                for answer in filled:
                    show(answer)
        for answer in answers:
            try:
                _show_progress(console, _search(memory), answer)
                solver.fill(answer)
            finally:  # After Ctrl-C too: what has been proved so far still holds.
                console.end_progress()
                show(answer)
    _search.cache_clear()
    if is_finished:
        console.remark(_("a finished game has nothing to solve; --at N solves it after move N"))


def _listed(line: str) -> _Question:
    position, language = read_position(line)
    return _Question(unsolved(position), language or "en")


def _show_progress(console: Console, search: Search, answer: _Answer) -> None:
    before, grades = search.nodes, answer.grades or []

    def show() -> None:
        grading = [each.depth for _moves, each in grades if each.depth and each.winner is None]
        depth = 1 + min(grading, default=answer.verdict.depth)
        console.progress(search.nodes - before, _("depth {depth}", depth=depth))

    console.start_progress(pgettext("progress", "positions"))
    search.on_progress = show
