"""`plank merge`."""

import click

from plank._collection import Merger, merged_games
from plank._files import Reader, Writing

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
    games = console.follow(merged_games(reader, merger, notation))
    write_games(console, games, destination, reader, notation)
