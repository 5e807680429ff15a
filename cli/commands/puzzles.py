"""`plank puzzles`."""

import os
import re
import stat
import sys
from contextlib import suppress
from functools import partial
from random import randrange
from typing import Literal

import click

from plank._engine import DEFAULT_SECONDS
from plank._engine.puzzles import USUAL_COUNT, Wanted, discovered, invented, puzzle_records
from plank._files import Content, Reader, Writing, format_for
from plank._messages import Language, _, require
from plank._render import Paper, file_and_title
from plank._render.documents import puzzle_document

from ..console import Console
from ..help import bad_value, usage_error
from ..options.common import (
    Seconds,
    choice,
    jobs_option,
    may_read_games,
    paper_option,
    pass_console,
    to_option,
    writes,
)
from ..options.language import language_option
from ..output import (
    content_of,
    open_output,
    open_report,
    put_games,
    unless_empty,
)

_LONGEST = 20


def _lengths(ctx: click.Context, param: click.Parameter, text: str) -> range:
    if match := re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", text):
        least, most = int(match[1]), int(match[2] or match[1])
        if 1 <= least <= most <= _LONGEST:
            return range(least, most + 1)
    raise bad_value(_("give a number from 1 to {most}, or a range such as 1-3", most=_LONGEST))


@click.command("puzzles")
@click.option(
    "--count",
    type=click.IntRange(1, 100_000),
    metavar="K",
    help=f"How many. The default is {USUAL_COUNT} new ones, or all that the files have.",
)
@click.option(
    "--moves",
    "lengths",
    default="1-3",
    show_default=True,
    callback=_lengths,
    metavar="N",
    help="The length of the win, in the winner's moves: a number, or a range.",
)
@click.option(
    "--seed",
    type=int,
    metavar="S",
    help="The same seed gives the same puzzles. With files, it picks among them at random.",
)
@click.option(
    "--players",
    type=click.IntRange(2, 4),
    metavar="N",
    help="The default is 2 for new puzzles, and any number with files.",
)
@click.option(
    "--time",
    "seconds",
    type=Seconds(),
    default=DEFAULT_SECONDS,
    metavar="S",
    help="Give up on a length, or on a position in a file, after S seconds with no puzzle. "
    f"The default is {DEFAULT_SECONDS:g}.",
)
@click.option(
    "--format",
    "form",
    type=choice("records", "pdf", "html"),
    help="The default follows the name of the output file, and is otherwise records.",
)
@to_option(like_input=False)
@paper_option
@language_option("The language of letters and sentences.")
@jobs_option
@may_read_games
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    count: int | None,
    lengths: range,
    seed: int | None,
    players: int | None,
    seconds: float,
    form: Literal["records", "pdf", "html"] | None,
    paper: Paper | None,
    language: Language | None,
    writing: Writing,
) -> None:
    """Make problems such as "A to move and win in 2", as records, a worksheet or a web page.

    The solver proves that there is no faster win, and that only one first move works. Given files,
    or - for standard input, it finds the puzzles in those games, with missed wins first.

    \b
    Examples:
      plank puzzles --count 2 --moves 2 --seed 1
      plank puzzles --count 12 --moves 1-3 --seed 1 -o sheet.pdf
      plank puzzles --count 30 -o puzzles.html
      plank puzzles --moves 1-2 games.plank
    """
    chosen = form or format_for(destination)
    is_pdf, is_document = chosen == "pdf", chosen in ("pdf", "html")
    if is_pdf:
        require("pictures")
    elif paper:
        raise usage_error(_("{option} is only for {forms}", option="--paper", forms="pdf"))
    content: Content = "pdf" if is_pdf else content_of(writing.notation)

    asked = Wanted(count, lengths, players, seconds)
    if reader.options.files:
        opening = open_report(console, destination, reader, content)
        locale = console.locale if is_document else console.chosen_locale
        puzzles = console.follow(discovered(reader, asked, seed, partial(file_and_title, locale)))
    else:
        opening = open_output(console, destination, content=content)
        if seed is None:
            seed = randrange(10**6)
            if _input_is_piped():
                console.remark(
                    _("these puzzles are new; to find them in piped games, add - as the file")
                )
        puzzles = console.follow(invented(asked, seed, reader.options.jobs))
    with unless_empty(console, opening) as output:
        if is_document:
            size = (paper or "a4") if is_pdf else None
            output.write_pieces(puzzle_document(list(puzzles), size, console.locale, seed, seconds))
        else:
            notation = writing.choose()
            records = puzzle_records(puzzles, seed, notation, language, output.locale)
            put_games(output, records, notation)


def _input_is_piped() -> bool:
    """It is not read unasked, since a script may leave a pipe open that never ends."""
    with suppress(AttributeError, OSError, ValueError):
        mode = os.fstat(sys.stdin.fileno()).st_mode
        return stat.S_ISFIFO(mode) or stat.S_ISREG(mode)
    return False
