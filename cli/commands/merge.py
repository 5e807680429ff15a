"""`plank merge`."""

from collections.abc import Iterator
from functools import partial

import click

from plank._collection.merging import Merger
from plank._files.reading import Context
from plank._formats.game_text import Notation
from plank._formats.table import NOTATIONS
from plank._formats.writing import Written
from plank._messages.findings import Fault
from plank._messages.translation import _, ngettext
from plank._records.game import Game

from ..options.collection import write_whole, writing_for
from ..options.common import choice, pass_session, reads_games, writes
from ..session import Session


@click.command("merge")
@click.option(
    "--depth", type=click.IntRange(1), metavar="N", help="Keep only the first N moves of each game."
)
@click.option(
    "--counts",
    is_flag=True,
    help="At each branch, note how many games went that way and how they scored.",
)
@click.option(
    "--to",
    type=choice(*NOTATIONS),
    help="The default follows the name of the output file, and is otherwise short.",
)
@reads_games
@writes
@pass_session
def command(session: Session, depth: int | None, counts: bool, to: Notation | None) -> None:
    """Fold games into one game with variations.

    The first game gives the tags and the main line. Each other game adds its moves and comments,
    with its players and result where it ends. Each different deal or starting position gives a
    game of its own.

    \b
    Examples:
      plank merge games.plank
      plank generate --games 20 --seed 1 --deal rrwwbb/rrwwbb | plank merge --depth 2 --counts
    """
    merger = Merger(depth, counts, session.console.chosen_locale)
    session.write_games(_merged(session, merger, writing_for(session, to).choose("short")))


def _add(merger: Merger, game: Game, context: Context) -> bool:
    context.warnings.extend(merger.add(game))
    return True


def _merged(session: Session, merger: Merger, notation: Notation) -> Iterator[Written]:
    """Nothing, unless every merged game can be written whole."""
    games = sum(session.values(partial(_add, merger)))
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
        session.console.remark(message)
    yield from written
