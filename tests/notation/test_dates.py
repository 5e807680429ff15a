"""Dates as people type them.

These tests use the private module, since nothing public shows the day that a date is read as.
"""

import datetime

import pytest

from plank._notation.dates import Date, is_impossible_date, read_dates

CHRISTMAS = """\
2026-12-25|2026.12.25|2026/12/25|20261225|25/12/2026|12/25/2026|25-12-2026|25.12.26|25 Dec 2026
25 de diciembre de 2026|25 DE DICIEMBRE DEL 2026|25-dic-2026|25 dic. 2026|December 25th, 2026
Friday, 25 December 2026|viernes 25 de diciembre de 2026|vie 25/12/2026|the 25th of Dec 2026
2026-12-25T18:30:00Z|2026-12-25 18:30|25/12/2026 6:30 p. m.| 25\xa0Dec  2026 |2026 Dec 25"""


@pytest.mark.parametrize("text", CHRISTMAS.replace("\n", "|").split("|"))
def test_ways_to_type_one_day(text):
    for order in None, "dmy", "mdy":
        assert read_dates(text, order) == (Date(2026, 12, 25),)
    assert not is_impossible_date(text)


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2026.??.??", Date(2026)),
        ("2026", Date(2026)),
        ("??/??/2026", Date(2026)),
        ("2026.03.??", Date(2026, 3)),
        ("2026-03", Date(2026, 3)),
        ("3/2026", Date(2026, 3)),
        ("marzo de 2026", Date(2026, 3)),
        ("mar 2026", Date(2026, 3)),
        ("mar 3 mar 2026", Date(2026, 3, 3)),
        ("1º de mayo de 2026", Date(2026, 5, 1)),
        ("04/04/2026", Date(2026, 4, 4)),
        ("25/12/69", Date(1969, 12, 25)),
    ],
)
def test_parts_of_dates(text, date):
    assert read_dates(text) == (date,)


def test_day_and_month_are_never_guessed():
    april, march = Date(2026, 4, 3), Date(2026, 3, 4)
    assert read_dates("03/04/2026") == (april, march)
    assert read_dates("03/04/2026", "dmy") == (april,)
    assert read_dates("03/04/2026", "mdy") == (march,)


@pytest.mark.parametrize(
    "text", ["2026-13-45", "2026.02.29", "31/04/2026", "13/13/2026", "30 de febrero de 2026"]
)
def test_impossible_dates(text):
    assert is_impossible_date(text)
    assert not read_dates(text)


@pytest.mark.parametrize(
    "text", ["", "?", "????.??.??", "spring 2026", "2025-26", "25 Dec", "²⁰²⁶-12-25", "9" * 5000]
)
def test_other_text_is_no_date_and_no_mistake(text):
    assert not is_impossible_date(text)
    assert not read_dates(text)


@pytest.mark.parametrize("year", [1900, 2000, 2024, 2026])
def test_months_end_where_the_calendar_says(year):
    for month in range(1, 13):
        last = Date(year, month).last_day()
        assert (datetime.date(*last) + datetime.timedelta(1)).day == 1
        assert is_impossible_date(f"{year}-{month:02}-{last.day + 1}")
