"""Sorting more than memory holds. SQLite does the work, in temporary files of its own."""

import pickle
import sqlite3
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from typing import TypeVar

from plank._messages.translation import _

from .ordering import Key

Item = TypeVar("Item")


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
