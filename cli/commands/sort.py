"""`plank sort`."""

from contextlib import closing

import click

from plank._collection import Ordering, keyed_games, sorted_on_disk
from plank._files import Reader, Writing
from plank._notation import DateOrder

from ..console import Console
from ..options.common import (
    converted,
    date_order_option,
    jobs_option,
    pass_console,
    reads_games,
    tag_name,
    to_option,
    writes,
)
from ..output import write_games


@click.command("sort")
@click.option(
    "--by",
    "names",
    metavar="KEY",
    required=True,
    help="date, round, length or any tag's name. Repeat it to break ties.",
    **converted(tag_name, multiple=True),
)
@click.option("-r", "--reverse", is_flag=True, help="Put the latest or greatest first.")
@date_order_option
@to_option()
@jobs_option
@reads_games
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    names: tuple[str, ...],
    reverse: bool,
    date_order: DateOrder | None,
    writing: Writing,
) -> None:
    """Put games in order.

    Round 2 comes before round 10. Games that tie keep their order, and games without the key come
    last, even with --reverse.

    \b
    Examples:
      plank sort --by date --by round games.plank
      plank sort --by length --reverse games.plank -o longest-first.plank
    """
    keyed = console.follow(keyed_games(reader, Ordering(names, date_order), writing))
    with closing(sorted_on_disk(keyed, len(names), reverse)) as games:
        write_games(console, games, destination, reader, writing.notation)
