"""Sorting more than memory holds. SQLite does the work, in temporary files of its own."""

import pickle
import sqlite3
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from plank._files.reading import Context, Event, Reader
from plank._files.writing import Writing
from plank._formats.writing import Written
from plank._messages.notices import remark
from plank._messages.safe_text import quoted
from plank._messages.translation import _, ngettext
from plank._records.game import Game

from .ordering import Key, Ordering

Item = TypeVar("Item")


class Keyed(NamedTuple):
    keys: tuple[Key, ...]
    written: Written


@dataclass(frozen=True)
class _Keying:
    ordering: Ordering
    writing: Writing

    def __call__(self, game: Game, context: Context) -> "_Seen":
        keys = self.ordering.keys(game)
        has_odd_date = None in keys and self.ordering.cannot_read_date(game)
        return _Seen(Keyed(keys, self.writing.write(game, context)), has_odd_date)


class _Seen(NamedTuple):
    game: Keyed
    has_odd_date: bool


def keyed_games(reader: Reader, ordering: Ordering, writing: Writing) -> Iterator[Event | Keyed]:
    """Once the input has ended, it says which keys were of no use."""
    unseen, odd_dates = dict(enumerate(ordering.names)), 0
    for each in reader.read(_Keying(ordering, writing)):
        if not isinstance(each, _Seen):
            yield each
            continue
        unseen = unseen and {at: name for at, name in unseen.items() if each.game.keys[at] is None}
        odd_dates += each.has_odd_date
        yield each.game
    if odd_dates:
        message = ngettext(
            "{count} game has a date that cannot be read, and is sorted as if it had none",
            "{count} games have dates that cannot be read, and are sorted as if they had none",
            odd_dates,
        )
        yield remark(message)
    for name in unseen.values() if reader.tally.valid_games and not odd_dates else ():
        yield remark(_("no game has a value for {key}", key=quoted(name)))


def sorted_on_disk(
    entries: Iterable[tuple[Sequence[Key], Item]], keys: int, reverse: bool = False
) -> Generator[Item, None, None]:
    """Items by their keys, of which each has so many. Raises `OSError` if the disk is full.

    In either direction, equal items keep their order, and a missing key comes last.
    """
    columns = [f"key{number}" for number in range(keys)]
    order = [f"{column} IS NULL, {column} {'DESC' if reverse else 'ASC'}" for column in columns]
    rows = ((*map(_encoded, values), pickle.dumps(item)) for values, item in entries)
    try:
        # Without a name, the database is private, and goes when it is closed or the process ends.
        with closing(sqlite3.connect("", check_same_thread=False)) as database:
            database.execute("PRAGMA temp_store = FILE")
            database.execute("PRAGMA journal_mode = OFF")
            database.execute(f"CREATE TABLE items ({', '.join([*columns, 'item'])})")
            database.executemany(f"INSERT INTO items VALUES ({'?, ' * keys}?)", rows)
            query = f"SELECT item FROM items ORDER BY {', '.join([*order, 'rowid'])}"
            for (item,) in database.execute(query):
                yield pickle.loads(item)
    except sqlite3.OperationalError as error:
        message = _(
            "the games cannot be sorted in the temporary folder ({reason}); "
            "TMPDIR can name another",
            reason=str(error),
        )
        raise OSError(message) from None


def _encoded(key: Key) -> bytes | None:
    """UTF-8 sorts as the code points do."""
    return None if key is None else key.encode()
