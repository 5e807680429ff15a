"""`plank merge`."""

from collections.abc import Iterator
from functools import partial

import click

from plank._collection.merging import Merger
from plank._files.reading import Context, Reader
from plank._files.writing import Writing, write_whole
from plank._formats.game_text import Notation
from plank._formats.writing import Written
from plank._messages.findings import Fault
from plank._messages.translation import _, ngettext
from plank._records.game import Game

from ..console import Console
from ..options.common import pass_console, reads_games, to_option, writes
from ..output import write_games


@click.command("merge")
@click.option(
    "--depth", type=click.IntRange(1), metavar="N", help="Keep only the first N moves of each game."
)
@click.option(
    "--counts",
    is_flag=True,
    help="At each branch, note how many games went that way and how they scored.",
)
@to_option(like_input=False)
@reads_games
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    depth: int | None,
    counts: bool,
    writing: Writing,
) -> None:
    """Fold games into one game with variations.

    The first game gives the tags and the main line. Each other game adds its moves and comments,
    with its players and result where it ends. Each different deal or starting position gives a
    game of its own.

    \b
    Examples:
      plank merge games.plank
      plank generate --games 20 --seed 1 --deal rrwwbb/rrwwbb | plank merge --depth 2 --counts
    """
    merger = Merger(depth, counts, console.chosen_locale)
    notation = writing.choose()
    write_games(console, _merged(console, reader, merger, notation), destination, reader, notation)


def _add(merger: Merger, game: Game, context: Context) -> bool:
    context.warnings.extend(merger.add(game))
    return True


def _merged(
    console: Console, reader: Reader, merger: Merger, notation: Notation
) -> Iterator[Written]:
    """Nothing, unless every merged game can be written whole."""
    games = sum(console.follow(reader.read(partial(_add, merger))))
    try:
        written = [write_whole(book.game(), notation) for book in merger.books()]
    except Fault as fault:
        if fault.code == "limit":
            fault.help = _("keep fewer moves with --depth, or merge fewer games")
        raise
    if len(written) > 1:
        message = ngettext(
            "the {games} games have {count} start, which gives one merged game",
            "the {games} games have {count} different starts, and each gives one merged game",
            len(written),
            games=games,
        )
        console.remark(message)
    yield from written
