"""`plank puzzles`."""

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from random import randrange
from typing import TYPE_CHECKING, Literal

import click

from plank._engine.puzzle import Puzzle, puzzle_game, saved_puzzle
from plank._engine.puzzle_search import USUAL_COUNT, Wanted, discovered, invented
from plank._engine.search.solver import DEFAULT_SECONDS
from plank._files.reading import Context, Reader
from plank._files.writing import Content, Writing, format_for
from plank._formats.game_text import Notation
from plank._formats.writing import Written, translate_tags, write_game
from plank._messages.extras import require
from plank._messages.languages import Language, Locale, letters_of
from plank._messages.safe_text import harmless_line
from plank._messages.translation import _, any_of
from plank._records.game import At, Game
from plank._render.steps import title

from ..console import Console
from ..errors import bad_value, usage_error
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
from ..options.position import given_games
from ..output import (
    Output,
    content_of,
    open_output,
    open_report,
    put_games,
    unless_empty,
    write_document,
)

if TYPE_CHECKING:
    from plank._render.paper.typesetting import Paper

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
    paper: "Paper | None",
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
        puzzles = console.follow(discovered(reader, asked, seed, partial(_name, locale)))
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
            _write_document(console, output, list(puzzles), paper, seed, seconds)
        else:
            notation = writing.choose()
            put_games(output, _records(puzzles, seed, notation, language, output.locale), notation)


def render_puzzles(
    console: Console,
    reader: Reader,
    destination: str | None,
    form: str,
    paper: "Paper | None",
    position: str | None,
    deal: str | None,
    at: At | None,
) -> None:
    """`plank render --puzzles`."""
    if form not in ("html", "pdf"):
        forms = any_of(("html", "pdf"))
        raise usage_error(_("{option} is only for {forms}", option="--puzzles", forms=forms))
    puzzles = given_games(console, reader, partial(saved_puzzle, at), position, deal)
    opening = open_report(console, destination, reader, "pdf" if form == "pdf" else "text")
    with unless_empty(console, opening) as output:
        _write_document(console, output, list(puzzles), paper)


def _name(locale: Locale | None, game: Game, context: Context) -> str:
    return f"{harmless_line(context.file)}, {title(game, context.number, locale or game.language)}"


def _input_is_piped() -> bool:
    """It is not read unasked, since a script may leave a pipe open that never ends."""
    with suppress(AttributeError, OSError, ValueError):
        mode = os.fstat(sys.stdin.fileno()).st_mode
        return stat.S_ISFIFO(mode) or stat.S_ISREG(mode)
    return False


def _records(
    puzzles: Iterable[Puzzle],
    seed: int | None,
    notation: Notation,
    language: Language | None,
    locale: Locale | None,
) -> Iterator[Written]:
    event = _("plank puzzles") if seed is None else _("plank puzzles, seed {seed}", seed=str(seed))
    for number, puzzle in enumerate(puzzles, 1):
        letters = language or puzzle.language
        tags = {"Event": event.text(locale), "Round": str(number)}
        game = puzzle_game(puzzle, tags, letters, locale or Locale(letters))
        if language == "es":
            translate_tags(game, notation)
        yield write_game(game, notation, letters)


def _write_document(
    console: Console,
    output: Output,
    puzzles: list[Puzzle],
    paper: "Paper | None",
    seed: int | None = None,
    seconds: float = DEFAULT_SECONDS,
) -> None:
    """A worksheet or a web page, whichever the output is for. It keeps to one set of letters."""
    if not puzzles:
        return
    locale = console.locale or Locale(puzzles[0].language)
    language = letters_of(locale) or "en"
    if output.content == "pdf":
        from plank._render.paper.worksheet import worksheet

        write_document(console, output, worksheet(puzzles, seed, language, locale, paper or "a4"))
    else:
        from plank._render.web.puzzle_page import puzzle_page

        for text in console.follow(puzzle_page(puzzles, language, locale, seconds)):
            output.write(text)
