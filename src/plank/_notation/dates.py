"""Dates as people type them, in English or Spanish.

The checker asks about every game's `Date` tag, so this module imports little, and its patterns are
compiled only when they are needed.
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

DateOrder = Literal["dmy", "mdy"]
"""Whether the day or the month comes first in a date such as 03/04/2026."""

DATE_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")

_MONTHS = (
    "january enero",
    "february febrero",
    "march marzo",
    "april abril",
    "may mayo",
    "june junio",
    "july julio",
    "august agosto",
    "september septiembre setiembre",
    "october octubre",
    "november noviembre",
    "december diciembre",
)
_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "lunes martes miércoles miercoles jueves viernes sábado sabado domingo"
)
_FILLERS = ("de", "del", "of", "the", "el")
_DAYS_IN_MONTH = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_LONGEST = 60
_FIRST_SHORT_YEAR = 1969
"""As in POSIX, a year of two digits is from 1969 to 2068."""

_TIME = (
    r"(?:(?<=[0-9])t|,? (?:at |a las? )?)[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]+)?)?"
    r" ?(?:z|utc|h|[ap]\.? ?m\.?|[+-][0-9]{2}:?[0-9]{2})?$"
)
_ORDINAL = r"(?<=[0-9])(?:st|nd|rd|th|ro|\.?[ºo°])(?!\w)"


class Date(NamedTuple):
    """A day, a month or a year. A part that is not known is 0, so dates sort as tuples."""

    year: int
    month: int = 0
    day: int = 0

    def exists(self) -> bool:
        year, month, day = self
        if not (0 <= month <= 12 and 0 <= day <= 31):
            return False
        leap = month == 2 and year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
        return not month or day <= _DAYS_IN_MONTH[month - 1] + leap

    def first_day(self) -> "Date":
        return Date(self.year, self.month or 1, self.day or 1)

    def last_day(self) -> "Date":
        month = self.month or 12
        days = (Date(self.year, month, day) for day in (self.day or 31, 30, 29, 28))
        return next(day for day in days if day.exists())


def read_dates(text: str, order: DateOrder | None = None) -> tuple[Date, ...]:
    """What a text can mean: one date, none, or two if it needs an `order` and has none.

    A date that can be read in only one way, such as 25/12/2026, is read so in any order.
    """
    dates = [date for date in _readings(text) if date.year and date.exists()]
    if len(dates) == 2 and (order or dates[0] == dates[1]):
        return (dates[order == "mdy"],)
    return tuple(dates)


@lru_cache(1024)
def is_impossible_date(text: str) -> bool:
    """Whether a text has the form of a date that no calendar has, such as 2026-13-45."""
    readings = _readings(text)
    return bool(readings) and not any(date.exists() for date in readings)


def _readings(text: str) -> tuple[Date, ...]:
    """Each way to take the parts of a text, day first and then month first, possible or not."""
    if len(text) == 10 and text[4] == text[7] in "-./" and text.isascii():
        year, month, day = text[:4], text[5:7], text[8:]
        if (year + month + day).isdigit():
            return (_date(year, month, day),)
    return _loose_readings(text) if len(text) <= _LONGEST else ()


@lru_cache(1024)
def _loose_readings(text: str) -> tuple[Date, ...]:
    text = re.sub(_ORDINAL, "", re.sub(_TIME, "", " ".join(text.lower().split())))
    parts = re.findall(r"[0-9]+|\?+|[^\W\d]+|[^ ,./–—-]", text)
    numbers = [part for part in parts if part[0] in "0123456789?"]
    words = [part for part in parts if part not in numbers and part not in _FILLERS]
    # A weekday comes first, and "mar" can be either one or a month.
    if words and _starts(words[0], _WEEKDAYS) and (words[1:] or len(numbers) == 3):
        del words[0]
    if not words:
        return _in_figures(numbers)
    months = [str(number) for number, names in enumerate(_MONTHS, 1) if _starts(words[0], names)]
    if len(words) > 1 or not months:
        return ()
    match [len(number) for number in numbers]:
        case [4]:
            return (_date(numbers[0], months[0]),)
        case [4, 1 | 2]:
            return (_date(numbers[0], months[0], numbers[1]),)
        case [1 | 2, 2 | 4]:
            return (_date(numbers[1], months[0], numbers[0]),)
    return ()


def _in_figures(numbers: list[str]) -> tuple[Date, ...]:
    match [len(number) for number in numbers]:
        case [8] if numbers[0].startswith(("19", "20")) and numbers[0][4] in "01":
            return (_date(numbers[0][:4], numbers[0][4:6], numbers[0][6:]),)
        case [4] | [4, 1 | 2, 1 | 2]:
            return (_date(*numbers),)
        case [4, 1 | 2] | [1 | 2, 4]:
            date = _date(*sorted(numbers, key=len, reverse=True))
            return (date,) if date.exists() else ()  # 2025-26 is a school year, and no mistake.
        case [1 | 2, 1 | 2, 2 | 4]:
            first, second, year = numbers
            return _date(year, second, first), _date(year, first, second)
    return ()


def _starts(word: str, names: str) -> bool:
    """Whether a word is one of some names, or at least its first three letters."""
    return len(word) >= 3 and any(name.startswith(word) for name in names.split())


def _date(*parts: str) -> Date:
    """From a year, then perhaps a month and a day. Question marks or zeros mean unknown."""
    year, *rest = (0 if "?" in part else int(part) for part in parts)
    if len(parts[0]) == 2 and "?" not in parts[0]:
        year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
    return Date(year, *rest)
