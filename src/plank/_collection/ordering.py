"""What games are sorted by, and a game's date."""

import re
from typing import NamedTuple

from plank._messages.findings import Fault
from plank._messages.safe_text import quoted
from plank._messages.translation import _
from plank._notation.dates import Date, DateOrder, read_dates
from plank._records.game import Game
from plank._records.tag_names import english_name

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
