"""`plank generate`."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from random import randrange
from tempfile import TemporaryFile

import click

from plank._engine import LEVELS
from plank._engine.playing import (
    FinishedGames,
    Opening,
    Program,
    Series,
    name_beside,
    read_openings,
)
from plank._files import Reader, ReadOptions, WorkerLost, Writing, check_name, save_text
from plank._formats import Notation, Written
from plank._messages import Failure, Fault, _, ngettext
from plank._rules import sides

from ..console import Console
from ..help import usage_error
from ..options.common import PATH, choice, jobs_option, pass_console, to_option, writes
from ..options.engines import engine_options, known_programs, remark_on_unused
from ..options.position import read_start, start_options
from ..output import Output, content_of, open_report, put_games, write_games


def _bots(ctx: click.Context, param: click.Parameter, names: tuple[str, ...]) -> list[Program]:
    known = known_programs()
    return [known[choice(*known).convert(name, param, ctx)] for name in names]


@click.command("generate")
@click.option(
    "--games",
    type=click.IntRange(0, 10**15),
    metavar="N",
    help="How many. The default is 1, or one for each opening; --paired adds their return games.",
)
@click.option(
    "--seed",
    type=int,
    metavar="S",
    help="The same seed gives the same games. The default is a new one.",
)
@click.option("--players", type=click.IntRange(2, 4), metavar="N", help="The default is 2.")
@click.option(
    "--bot",
    "bots",
    metavar=f"[{'|'.join(LEVELS)}]",
    multiple=True,
    callback=_bots,
    help="A level or an engine's name. Give one for all seats, or one for each seat. "
    "The default is random.",
)
@click.option(
    "--max-moves",
    type=click.IntRange(0, 100_000),
    default=200,
    show_default=True,
    metavar="N",
    help="Leave a game unfinished after N moves.",
)
@engine_options
@click.option(
    "--log", type=PATH, metavar="FILE", help="Keep what each engine is sent, and what it answers."
)
@click.option("--paired", is_flag=True, help="Play each deal or opening from every side in turn.")
@click.option(
    "--openings",
    "openings_file",
    type=PATH,
    metavar="FILE",
    help="Start from each record in FILE in turn, or from each line that is a position or a deal.",
)
@start_options
@to_option(like_input=False)
@jobs_option
@writes
@pass_console
def command(
    console: Console,
    destination: str | None,
    games: int | None,
    seed: int | None,
    players: int | None,
    bots: list[Program],
    max_moves: int,
    seconds: float | None,
    log: str | None,
    paired: bool,
    openings_file: str | None,
    position: str | None,
    deal: str | None,
    writing: Writing,
    jobs: int,
) -> None:
    """Have programs play games against each other.

    Each game has a random deal unless one is given. The seed is in each game's Event tag. An engine
    that breaks a rule, crashes or runs out of time forfeits that game, and the match goes on.
    If it is stopped before -o FILE is written, the finished games are kept beside FILE.

    \b
    Examples:
      plank generate --games 100 --seed 1 --players 3
      plank generate --games 2 --seed 1 --bot club --bot casual
      plank generate --paired --engine "other=plank engine --level club" --bot other --bot casual
    """
    start = (read_start(position, None if deal == "random" else deal) or (None,))[0]
    reader, openings = None, []
    if openings_file is not None:
        if (position, deal) != (None, None):
            raise usage_error(_("--openings does not go with --position or --deal"))
        reader = Reader(ReadOptions((openings_file,)))
        openings = _openings(console, reader)
        if console.status:
            return

    first = openings[0].start if openings else start
    counts = {players, first and first.players, len(bots) if len(bots) > 1 else None} - {None}
    seats = max(filter(None, counts), default=2)
    if len(counts) > 1 or seats > 4:
        raise usage_error(_("--players, the deal and the bots must agree on 2, 3 or 4 players"))
    bots = bots if len(bots) > 1 else (bots or [Program("random")]) * seats
    if start and start.hidden and any(bot.needs_deal for bot in bots):
        raise usage_error(_("only the random bot can play with an unknown deal"))
    remark_on_unused(console, bots)

    sittings = sides(seats) if paired else 1
    games = sittings * (len(openings) or 1) if games is None else games
    if games % sittings:
        console.remark(
            ngettext(
                "the last start is not played from every side; that takes {count} game in all",
                "the last start is not played from every side; that takes {count} games in all",
                games + -games % sittings,
            )
        )
    seed = randrange(10**9) if seed is None else seed
    locale, notation = console.chosen_locale, writing.choose()
    series = Series(seed, bots, start, openings, sittings, max_moves, seconds, locale, log)
    content = content_of(notation)
    with open_report(console, destination, reader, content, needs_games=False) as output:
        if log is not None:
            _start_log(console, log, destination, reader, bots)
        with (
            closing(series.written(games, notation, jobs)) as results,
            _kept_if_stopped(console, output, notation, console.follow(results)) as played,
        ):
            put_games(output, played, notation)
            output.finish()


def _openings(console: Console, reader: Reader) -> list[Opening]:
    openings, name = list(console.follow(read_openings(reader))), reader.options.files[0]
    if not (openings or console.status):
        raise Failure(_("there are no openings in {file}", file=name))
    if len({opening.start.players for opening in openings}) > 1 and not console.status:
        raise Failure(_("the openings in {file} are for different numbers of players", file=name))
    return openings


def _start_log(
    console: Console, log: str, destination: str | None, reader: Reader | None, bots: list[Program]
) -> None:
    if log == "-" or (destination and os.path.realpath(log) == os.path.realpath(destination)):
        raise usage_error(_("--log needs a file of its own"))
    if reader and reader.inputs.include(log):
        raise Failure(_("{file} is an input, so it cannot take this output", file=log))
    check_name(log, "text")
    save_text(log, "", None)
    if not any(bot.command for bot in bots):
        console.remark(_("no --engine has a seat, so {file} will be empty", file=log))


@contextmanager
def _kept_if_stopped(
    console: Console, output: Output, notation: Notation, games: Iterable[Written]
) -> Iterator[Iterable[Written]]:
    """Gives the games back. The output's file stays as it was unless all of them come."""
    if not (output.path and output.replaces_a_file):
        yield games
        return
    folder = os.path.dirname(os.path.realpath(output.path))
    with output.errors(), TemporaryFile(dir=folder) as spare:
        finished = FinishedGames(spare)
        try:
            yield finished.copying(games)
        except (KeyboardInterrupt, SystemExit, WorkerLost, Fault):
            if finished.count:
                name = name_beside(output.path)
                write_games(console, finished, name, None, notation)
                console.remark(
                    ngettext(
                        "stopped; the {count} finished game is in {file}",
                        "stopped; the {count} finished games are in {file}",
                        finished.count,
                        file=name,
                    )
                )
            raise
