"""`plank solve`."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

import click

from plank._engine.search.search import DEFAULT_MEMORY, Search
from plank._engine.search.solver import (
    DEFAULT_SECONDS,
    Grade,
    Verdict,
    grade,
    set_clock,
    solve,
    time_limit,
    ungraded,
    unsolved,
    usual_horizon,
)
from plank._files.reading import Context
from plank._files.streams import lines_of
from plank._messages.findings import Fault
from plank._messages.languages import Language
from plank._messages.translation import _, pgettext
from plank._notation.positions import read_position
from plank._records.game import Game
from plank._render.reports.verdicts import verdict_fields, verdict_text

from ..errors import usage_error
from ..files.inputs import Unreadable
from ..options.common import PATH, Seconds, format_option, pass_session, writes
from ..options.language import letters_option
from ..options.position import given_games, position_options
from ..session import Session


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
@position_options
@letters_option
@writes
@pass_session
def command(
    session: Session,
    max_moves: int | None,
    seconds: float | None,
    all_moves: bool,
    memory: int,
    form: Literal["text", "json"],
    listing: str | None,
    position: str | None,
    deal: str | None,
    at: int | None,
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

    def question(game: Game, context: Context) -> tuple[Verdict, Language]:
        return unsolved(game.position_at(at)), game.language

    if listing is None:
        questions = given_games(session, question, position, deal)
    elif session.files or session.game or (position, deal, at) != (None, None, None):
        raise usage_error(_("--positions does not go with another way to give a position"))
    else:
        session.files = (listing,)
        questions = _listed(session)
    seconds = time_limit(seconds, max_moves)

    search = Search(memory)
    with session.report() as output:
        for verdict, own_letters in questions:
            grades = ungraded(verdict) if all_moves else None
            _show_progress(session, search, verdict, grades or [])
            try:
                # Without the grades' share, a position that is never solved would leave them none.
                set_clock(search, seconds and seconds / (2 if grades else 1))
                solve(search, verdict, max_moves)
                if grades:
                    set_clock(search, seconds and seconds / 2)
                    grade(search, grades, max_moves or usual_horizon(verdict))
            finally:  # After Ctrl-C too: what has been proved so far still holds.
                session.console.end_progress()
                letters = language or own_letters
                if form == "json":
                    text = json.dumps(verdict_fields(verdict, grades, letters)) + "\n"
                else:
                    gap = "" if output.is_empty else "\n"
                    text = gap + verdict_text(verdict, grades, letters, output.locale)
                output.write(text)
                output.flush()


def _show_progress(session: Session, search: Search, verdict: Verdict, grades: list[Grade]) -> None:
    console, before = session.console, search.nodes

    def show() -> None:
        grading = [each.depth for _moves, each in grades if each.depth and each.winner is None]
        depth = 1 + min(grading, default=verdict.depth)
        console.progress(search.nodes - before, _("depth {depth}", depth=depth))

    console.start_progress(pgettext("progress", "positions"))
    search.on_progress = show


def _listed(session: Session) -> Iterator[tuple[Verdict, Language]]:
    """The positions of a file. Blank lines and lines that start with `#` are passed over."""
    for path in session.inputs.paths:
        with suppress(Unreadable):
            lines = lines_of(session.inputs.chunks(path), session.encoding)
            for number, line in enumerate(lines, 1):
                try:
                    if isinstance(line, Fault):
                        raise line
                    if line.strip() and not line.lstrip().startswith("#"):
                        position, language = read_position(line)
                        yield unsolved(position), language or "en"
                except Fault as fault:
                    session.console.refuse(fault, f"{session.inputs.label(path)}:{number}:1")
