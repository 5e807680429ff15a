"""`plank render`."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

import click

from plank._files.reading import Context, Reader
from plank._files.writing import content_suffix
from plank._messages.extras import require
from plank._messages.languages import Language
from plank._messages.notices import Failure
from plank._messages.translation import _, any_of, pgettext
from plank._records.game import Game
from plank._render.ascii import draw_ascii
from plank._render.scene import Scene, scene_at
from plank._render.svg import draw_svg

from ..console import Console
from ..errors import usage_error
from ..options.common import (
    Seconds,
    choice,
    paper_option,
    pass_console,
    writes,
)
from ..options.language import language_option
from ..options.position import given_games, position_options
from ..output import (
    Output,
    open_report,
    unless_empty,
    write_document,
)

if TYPE_CHECKING:
    from plank._render.paper.typesetting import Paper

Form = Literal["ascii", "svg", "html", "png", "gif", "pdf"]

_FORMS: tuple[Form, ...] = get_args(Form)
_BY_SUFFIX: dict[str, Form] = {".htm": "html", **{f".{form}": form for form in _FORMS}}
_PNG_WIDTH, _GIF_WIDTH = 1000, 600
_DELAY, _SHORTEST_DELAY, _LONGEST_DELAY = 1.0, 0.02, 200
"""Browsers ignore a shorter delay, and a GIF cannot hold a last frame for a much longer one."""


class _Chosen(NamedTuple):
    game: Game
    number: int
    played: int
    """How many moves of the main line come before the position to show."""


class _Job(NamedTuple):
    console: Console
    output: Output
    games: Iterator[_Chosen]
    language: Language | None
    numbers: bool
    at: int | None

    def scene(self, game: Game, at: int | None) -> Scene:
        return scene_at(game, at, self.language or game.language, self.numbers, self.output.locale)

    def first_game(self) -> Iterator[_Chosen]:
        """For a picture that holds only one. The others are still checked."""
        count = 0
        for count, chosen in enumerate(self.games, 1):
            if count == 1:
                yield chosen
        if count > 1:
            self.console.remark(
                _("drew the first of {total} games; --game N picks another", total=count)
            )


@click.command("render")
@click.option(
    "--format",
    "form",
    type=choice(*_FORMS),
    help="The default follows the name of the output file, and is otherwise ascii.",
)
@click.option("--numbers", is_flag=True, help="Label each marker with the move that put it there.")
@click.option(
    "--puzzles",
    is_flag=True,
    help="Set each record as a puzzle: to solve on a web page, or on a PDF worksheet.",
)
@click.option(
    "--width",
    type=click.IntRange(16, 5000),
    metavar="N",
    help=f"In pixels. The default is {_PNG_WIDTH} for png, and {_GIF_WIDTH} for gif.",
)
@click.option(
    "--delay",
    type=Seconds(),
    metavar="S",
    help=f"The seconds between the moves of a gif. The default is {_DELAY:g}.",
)
@paper_option
@language_option("The language of letters and labels. The default is each game's own.")
@position_options
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    form: Form | None,
    numbers: bool,
    puzzles: bool,
    width: int | None,
    delay: float | None,
    paper: "Paper | None",
    language: Language | None,
    position: str | None,
    deal: str | None,
    at: int | None,
) -> None:
    """Draw a position, or make an animation, a web page or a booklet of games.

    ascii draws each game, and svg and png the first. gif plays the first game's main line. html is
    one self-contained page that replays them all, with their comments and variations. pdf is a
    booklet of them all, to print.

    \b
    Examples:
      plank example | plank render --numbers
      plank render --game 1 --at 4 -o board.png games.plank
      plank example | plank render --delay 0.5 -o game.gif
      plank render -o games.html games.plank
      plank render -o games.pdf games.plank
      plank render --puzzles -o puzzles.html puzzles.plank
    """
    # A script that names one of the text formats is free to call the file anything.
    any_name = form in ("ascii", "svg", "html")
    form = form or _BY_SUFFIX.get(content_suffix(destination), "ascii")
    _check_options(form, width, delay, paper)
    if form in ("png", "gif", "pdf"):
        require("pictures")
    if puzzles:
        from .puzzles import render_puzzles

        render_puzzles(console, reader, destination, form, paper, position, deal, at)
        return

    def located(game: Game, context: Context) -> _Chosen:
        if form == "html":  # Here --at only says where each game opens.
            from plank._render.web.page import opening_move

            return _Chosen(game, context.number, len(game.moves_until(opening_move(game, at))))
        return _Chosen(game, context.number, len(game.moves_until(at)))

    games = given_games(console, reader, located, position, deal)
    opening = open_report(
        console,
        destination,
        reader,
        None if any_name else "text" if form in ("ascii", "html") else form,
    )
    with opening if form == "ascii" else unless_empty(console, opening) as output:
        job = _Job(console, output, games, language, numbers, at)
        if form == "ascii":
            _ascii(job)
        elif form == "svg":
            _svg(job)
        elif form == "html":
            _html(job)
        elif form == "png":
            _png(job, width or _PNG_WIDTH)
        elif form == "gif":
            _gif(job, width or _GIF_WIDTH, delay or _DELAY)
        else:
            _pdf(job, paper or "a4")


def _check_options(form: Form, width: int | None, delay: float | None, paper: str | None) -> None:
    for option, value, forms in (
        ("--width", width, ("png", "gif")),
        ("--delay", delay, ("gif",)),
        ("--paper", paper, ("pdf",)),
    ):
        if value is not None and form not in forms:
            raise usage_error(_("{option} is only for {forms}", option=option, forms=any_of(forms)))
    if delay is not None and not _SHORTEST_DELAY <= delay <= _LONGEST_DELAY:
        least, most = _SHORTEST_DELAY, _LONGEST_DELAY
        raise usage_error(_("a gif needs a --delay from {least} to {most}", least=least, most=most))


# Each form loads its own modules, so that drawing a board as text starts quickly.


def _ascii(job: _Job) -> None:
    for chosen in job.games:
        board = draw_ascii(job.scene(chosen.game, job.at), job.output.colours)
        job.output.write(board if job.output.is_empty else f"\n{board}")


def _svg(job: _Job) -> None:
    for chosen in job.first_game():
        job.output.write(draw_svg(job.scene(chosen.game, job.at)))


def _html(job: _Job) -> None:
    from plank._render.web.page import Page

    output = job.output
    page = Page(job.language, job.numbers, output.locale)
    for chosen in job.games:
        output.write(page.game(chosen.game, chosen.number, job.at))
    # A page of no games is for input that is merely empty, and never replaces another.
    if not (output.is_empty and (job.console.status or os.path.isfile(output.path or ""))):
        output.write(page.end())


def _png(job: _Job, width: int) -> None:
    from plank._render.paper.pictures import draw_png

    for chosen in job.first_game():
        job.output.write_bytes(draw_png(job.scene(chosen.game, job.at), width))


def _gif(job: _Job, width: int, delay: float) -> None:
    from plank._render.paper.pictures import draw_gif, most_frames

    console = job.console
    for game, _number, played in list(job.first_game()):
        if played > most_frames(width):
            raise Failure(
                _(
                    "a gif of this width can have at most {most} moves; stop it sooner with --at",
                    most=most_frames(width),
                )
            )
        first = game.start.number
        scenes = [job.scene(game, at) for at in (0, *range(first, first + played))]
        console.start_progress(pgettext("progress", "frames"), len(scenes))
        job.output.write_bytes(draw_gif(scenes, width, delay, console.progress))
        console.end_progress()


def _pdf(job: _Job, paper: "Paper") -> None:
    from plank._render.paper.booklet import MOST_GAMES, Booklet

    console = job.console
    booklet = Booklet(job.language, console.locale)
    for chosen in job.games:
        if len(booklet) == MOST_GAMES:
            raise Failure(
                _(
                    "a booklet can have at most {most} games; choose some with `plank filter`",
                    most=MOST_GAMES,
                )
            )
        booklet.add(chosen.game, chosen.number, job.at)
    if len(booklet):
        write_document(console, job.output, booklet.document(paper))
