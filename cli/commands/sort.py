"""`plank sort`."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import click

from plank._collection.ordering import Key, Ordering
from plank._collection.sorter import sorted_on_disk
from plank._files.reading import Context
from plank._formats.game_text import Notation
from plank._formats.writing import Written
from plank._messages.safe_text import quoted
from plank._messages.translation import _, ngettext
from plank._notation.dates import DateOrder
from plank._records.game import Game

from ..options.collection import (
    Writing,
    converted,
    date_order_option,
    stop_at_ambiguous_date,
    tag_name,
    to_option,
    writing_for,
)
from ..options.common import jobs_option, pass_session, reads_games, writes
from ..session import Session


@dataclass(frozen=True)
class _Keying:
    ordering: Ordering
    writing: Writing

    def __call__(self, game: Game, context: Context) -> tuple[tuple[Key, ...], bool, Written]:
        keys = self.ordering.keys(game)
        is_odd = None in keys and self.ordering.cannot_read_date(game)
        return keys, is_odd, self.writing.write(game, context)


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
@to_option
@jobs_option
@reads_games
@writes
@pass_session
def command(
    session: Session,
    names: tuple[str, ...],
    reverse: bool,
    date_order: DateOrder | None,
    to: Notation | None,
) -> None:
    """Put games in order.

    Round 2 comes before round 10. Games that tie keep their order, and games without the key come
    last, even with --reverse.

    \b
    Examples:
      plank sort --by date --by round games.plank
      plank sort --by length --reverse games.plank -o longest-first.plank
    """
    stop_at_ambiguous_date(session)
    keying = _Keying(Ordering(names, date_order), writing_for(session, to))
    with closing(sorted_on_disk(_entries(session, keying), len(names), reverse)) as games:
        session.write_games(games)


def _entries(session: Session, keying: _Keying) -> Iterator[tuple[tuple[Key, ...], Written]]:
    """Once the input has ended, it says which keys were of no use."""
    unseen, odd_dates, games = dict(enumerate(keying.ordering.names)), 0, 0
    for keys, is_odd, written in session.values(keying):
        unseen = unseen and {at: name for at, name in unseen.items() if keys[at] is None}
        odd_dates += is_odd
        games += 1
        yield keys, written
    if odd_dates:
        message = ngettext(
            "{count} game has a date that cannot be read, and is sorted as if it had none",
            "{count} games have dates that cannot be read, and are sorted as if they had none",
            odd_dates,
        )
        session.console.remark(message)
    for name in unseen.values() if games and not odd_dates else ():
        session.console.remark(_("no game has a value for {key}", key=quoted(name)))
