"""`plank render`."""

import os
from collections.abc import Iterable
from functools import partial
from itertools import count

import click

from plank._files import Content, Reader, check_name
from plank._messages import Language, _, any_of, require
from plank._records import At
from plank._render import Paper
from plank._render.documents import (
    DELAY,
    FORMS,
    GIF_WIDTH,
    PICTURES,
    PNG_WIDTH,
    Attachment,
    Chosen,
    Form,
    Picture,
    Rendering,
    puzzle_document,
)

from ..console import Console
from ..help import usage_error
from ..options.common import (
    Seconds,
    choice,
    converted,
    format_option,
    may_read_games,
    paper_option,
    pass_console,
    tag_name,
    writes,
)
from ..options.language import language_option
from ..options.position import given_games, move_address, start_options
from ..output import open_output, open_report, unless_empty

_SHORTEST_DELAY, _LONGEST_DELAY = 0.02, 200
"""Browsers ignore a shorter delay, and a GIF cannot hold a last frame for a much longer one."""


def _addresses(ctx: click.Context, param: click.Parameter, texts: list[str]) -> tuple[At, ...]:
    return tuple(dict.fromkeys(move_address(part) for text in texts for part in text.split(",")))


@click.command("render")
@format_option(*FORMS)
@click.option("--numbers", is_flag=True, help="Label each marker with the move that put it there.")
@click.option(
    "--puzzles",
    is_flag=True,
    help="Set each record as a puzzle: to solve on a web page, or on a PDF worksheet.",
)
@click.option(
    "--pictures",
    type=choice(*PICTURES),
    help="Save the diagrams of markdown as pictures beside it, in place of text.",
)
@click.option(
    "--split-by",
    metavar="TAG|player",
    help="With -o games.pdf, make a file such as games-Ana.pdf for each value or each player.",
    **converted(tag_name),
)
@click.option(
    "--width",
    type=click.IntRange(16, 5000),
    metavar="N",
    help=f"In pixels. The default is {PNG_WIDTH} for png, and {GIF_WIDTH} for gif.",
)
@click.option(
    "--delay",
    type=Seconds(),
    metavar="S",
    help=f"The seconds between the moves of a gif. The default is {DELAY:g}.",
)
@paper_option
@language_option("The language of letters and labels. The default is each game's own.")
@start_options
@click.option(
    "--at",
    metavar="N[,N...]",
    multiple=True,
    callback=_addresses,
    help="After each of these moves; 0 is the start, and 8v1 is move 8 in variation 1. "
    "The default is the end.",
)
@may_read_games
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    form: Form,
    numbers: bool,
    puzzles: bool,
    pictures: Picture | None,
    split_by: str | None,
    width: int | None,
    delay: float | None,
    paper: Paper | None,
    language: Language | None,
    position: str | None,
    deal: str | None,
    at: tuple[At, ...],
) -> None:
    """Draw a position, or make an animation, a web page or a booklet of games.

    ascii draws each game, and svg and png the first, in a file for each --at. gif plays the first
    game's main line. html is one self-contained page that replays them all, with their comments
    and variations. pdf and markdown set them all as articles, with a diagram wherever a comment
    has [#].

    \b
    Examples:
      plank example | plank render --numbers
      plank render --game 1 --at 4 -o board.png games.plank
      plank example | plank render --delay 0.5 -o game.gif
      plank render -o games.html games.plank
      plank render -o games.pdf games.plank
      plank example | plank render --at 3,8 --pictures svg -o game.md
      plank render --split-by player -o games.pdf games.plank
      plank puzzles --count 2 --seed 1 | plank render --puzzles -o puzzles.html
    """
    job = Rendering(form, at, language, numbers, width, delay, paper, pictures, console.show)
    path = None if destination == "-" else destination
    _check_options(job, path, split_by, puzzles)
    if form in ("png", "gif", "pdf") or pictures == "png":
        require("pictures")
    if puzzles:
        _write_puzzles(console, reader, destination, job, position, deal)
        return
    if form == "html" and len(at) > 1:
        console.remark(_("a web page has every position, and opens at the first --at"))

    games = given_games(console, reader, job.choose, position, deal)
    if path and (split_by or job.is_numbered):
        _write_parts(console, reader, path, job, games, split_by)
    else:
        _write(console, reader, path, job, games)


def _check_options(job: Rendering, path: str | None, split_by: str | None, puzzles: bool) -> None:
    for option, value, forms in (
        ("--pictures", job.pictures, ("markdown",)),
        ("--width", None if job.pictures == "png" else job.width, ("png", "gif")),
        ("--delay", job.delay, ("gif",)),
        ("--paper", job.paper, ("pdf",)),
        ("--split-by", split_by, ("ascii", "html", "pdf", "markdown")),
    ):
        if value is not None and job.form not in forms:
            raise usage_error(_("{option} is only for {forms}", option=option, forms=any_of(forms)))
    if job.delay is not None and not _SHORTEST_DELAY <= job.delay <= _LONGEST_DELAY:
        least, most = _SHORTEST_DELAY, _LONGEST_DELAY
        raise usage_error(_("a gif needs a --delay from {least} to {most}", least=least, most=most))
    if puzzles and (split_by or len(job.at) > 1):
        raise usage_error(_("--puzzles does not go with --split-by, or with more than one --at"))
    for option, is_given in (
        ("--split-by", split_by),
        ("--pictures", job.pictures),
        ("--at", job.is_numbered),
    ):
        if is_given and not path:
            raise usage_error(
                _("here {option} makes several files, so it needs -o FILE", option=option)
            )


def _content(form: Form) -> Content | None:
    """A script that names one of the first text formats is free to call the file anything."""
    source = click.get_current_context().get_parameter_source("form")
    if form in ("ascii", "svg", "html") and source is click.core.ParameterSource.COMMANDLINE:
        return None
    return "text" if form in ("ascii", "html", "markdown") else form


def _write_puzzles(
    console: Console,
    reader: Reader,
    destination: str | None,
    job: Rendering,
    position: str | None,
    deal: str | None,
) -> None:
    from plank._engine import DEFAULT_SECONDS
    from plank._engine.puzzles import saved_puzzle

    if job.form not in ("html", "pdf"):
        forms = any_of(("html", "pdf"))
        raise usage_error(_("{option} is only for {forms}", option="--puzzles", forms=forms))
    puzzles = given_games(console, reader, partial(saved_puzzle, job.first_at), position, deal)
    paper = (job.paper or "a4") if job.form == "pdf" else None
    opening = open_report(console, destination, reader, "pdf" if paper else "text")
    with unless_empty(console, opening) as output:
        pieces = puzzle_document(list(puzzles), paper, console.locale, None, DEFAULT_SECONDS)
        output.write_pieces(pieces)


def _write_parts(
    console: Console,
    reader: Reader,
    path: str,
    job: Rendering,
    games: Iterable[Chosen],
    split_by: str | None,
) -> None:
    from plank._collection import Parts, groups_of

    check_name(path, _content(job.form))
    parts = Parts(path, reader.inputs)
    if split_by:
        held = list(games)  # Deep variations are too much for pickle, so no game waits on disk.
        groups = (groups_of(chosen.game, split_by, with_byes=False) for chosen in held)
        for name, indexes in parts.by_group(zip(groups, count())):
            own = (held[index] for index in indexes)
            _write(console, None, name, job._replace(subtitle=parts.titles[name]), own)
    elif first := job.first(games):
        for name, at in parts.by_label(job.at):
            _write(console, None, name, job._replace(at=(at,)), first)
    console.show(*parts.notices)


def _write(
    console: Console,
    reader: Reader | None,
    path: str | None,
    job: Rendering,
    games: Iterable[Chosen],
) -> None:
    opening = open_report(console, path, reader, _content(job.form))
    with opening if job.form == "ascii" else unless_empty(console, opening) as output:
        # A PDF is for people, so it follows the system's language too.
        locale = console.locale if job.form == "pdf" else output.locale
        job = job._replace(locale=locale, colours=output.colours, path=path or "")
        for piece in job.pieces(games):
            if isinstance(piece, Attachment):
                with open_output(console, piece.path, content=None) as picture:
                    picture.write_bytes(piece.data)
            else:
                output.write_pieces([piece])
        # A page of no games is for input that is merely empty, and never replaces another.
        if job.form == "html" and output.is_empty:
            if not (console.status or os.path.isfile(path or "")):
                output.write(job.empty_page())
