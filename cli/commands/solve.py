"""`plank solve`."""

import json
from contextlib import closing
from dataclasses import replace
from typing import Literal

import click

from plank._engine import DEFAULT_MEMORY, DEFAULT_SECONDS, Problem, Solving, read_problem, unsolved
from plank._files import Context, Reader
from plank._messages import Language, _, pgettext
from plank._records import At, Game
from plank._render.reports import verdict_fields, verdict_text

from ..console import Console
from ..help import usage_error
from ..options.common import PATH, Seconds, format_option, jobs_option, pass_console, writes
from ..options.language import letters_option
from ..options.position import given_games, position_options
from ..output import open_report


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

    def question(game: Game, context: Context) -> Problem:
        nonlocal is_finished
        is_finished |= bool(game.main_line.moves) and at is None and game.end().winner() is not None
        return Problem(unsolved(game.position_at(at)), game.language)

    def show_progress(nodes: int, depth: int) -> None:
        if not nodes:  # Another position begins.
            console.start_progress(pgettext("progress", "positions"))
        console.progress(nodes, _("depth {depth}", depth=depth))

    if listing is None:
        reader = Reader(replace(options, jobs=1))  # The other processes are for solving.
        problems = given_games(console, reader, question, position, deal)
    elif options.files or options.games or (position, deal, at) != (None, None, None):
        raise usage_error(_("--positions does not go with another way to give a position"))
    else:
        reader = Reader(replace(options, files=(listing,)))
        problems = console.follow(reader.lines(read_problem))
    solving = Solving(max_moves, seconds, all_moves, memory)
    with (
        open_report(console, destination, reader) as output,
        closing(solving.solved(problems, options.jobs, show_progress)) as solved,
    ):
        for verdict, letters, grades in solved:
            console.end_progress()
            if form == "json":
                fields = verdict_fields(verdict, grades, language or letters)
                output.write(json.dumps(fields) + "\n")
            else:
                text = verdict_text(verdict, grades, language or letters, output.locale)
                output.write(text if output.is_empty else f"\n{text}")
            output.flush()
    if is_finished:
        console.remark(_("a finished game has nothing to solve; --at N solves it after move N"))
