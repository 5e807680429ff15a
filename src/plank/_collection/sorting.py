"""Sorting games by their tags, dates or lengths, even if there are more than memory holds."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from plank._files import Context, Event, Reader, Writing
from plank._formats import Written
from plank._messages import Fault, _, ngettext, quoted, remark
from plank._notation import Date, DateOrder, read_dates
from plank._records import Game, english_name

from .people import is_unknown, person, without_accents

Key = str | None
"""Compared by code point. None is for a game that lacks the key."""


def natural_key(text: str) -> str:
    """Puts 2 before 10, and Álvaro between Alberto and Ana. Capitals do not count."""
    text = person(text)
    letters = without_accents(text.replace("ñ", "n\U0010ffff"))  # A letter of its own, after n.
    return re.sub("[0-9]+", _sortable_number, f"{letters}\1{text}")


def _sortable_number(found: re.Match[str]) -> str:
    digits = found[0].lstrip("0")
    return f"{len(digits):08}{digits}"


def one_date(text: str, order: DateOrder | None) -> Date | None:
    """None if the text is no date. Raises `ambiguous-date` rather than guess."""
    dates = read_dates(text, order)
    if len(dates) > 1:
        day_first, month_first = ("{}-{:02}-{:02}".format(*date) for date in dates)
        message = _(
            "the date {date} could be {one} or {other}, so it needs --date-order",
            date=quoted(text),
            one=day_first,
            other=month_first,
        )
        advice = _("give --date-order dmy if the day comes first, or --date-order mdy if not")
        raise Fault("ambiguous-date", message, help=advice)
    return dates[0] if dates else None


def date_text(game: Game) -> str:
    """Empty if the game does not say when it was played."""
    text = game.tag("Date") or ""
    return "" if is_unknown(text) else text


class Ordering(NamedTuple):
    names: tuple[str, ...]
    """Each is "length" or a tag's name."""
    date_order: DateOrder | None = None

    def keys(self, game: Game) -> tuple[Key, ...]:
        return tuple([self._key(game, name) for name in self.names])

    def cannot_read_date(self, game: Game) -> bool:
        """Whether the order is by date, and the game has something else in that tag."""
        text = date_text(game) if any(map(_is_date_tag, self.names)) else ""
        return bool(text) and not read_dates(text)

    def _key(self, game: Game, name: str) -> Key:
        if name.lower() == "length":
            return f"{len(game.main_line.moves):08}"
        if _is_date_tag(name):
            date = one_date(date_text(game), self.date_order)
            return "{:04}{:02}{:02}".format(*date) if date else None
        text = game.tag(name) or ""
        return None if is_unknown(text) else natural_key(text)


def _is_date_tag(name: str) -> bool:
    return english_name(name) == "Date"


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
    import pickle
    import sqlite3  # Here, as it is slow to load.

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
