import calendar

import pytest

import plank
from support import out

CHRISTMAS = """\
2026-12-25|2026.12.25|2026/12/25|20261225|25/12/2026|12/25/2026|25-12-2026|25.12.26|25 Dec 2026
25 de diciembre de 2026|25 DE DICIEMBRE DEL 2026|25-dic-2026|25 dic. 2026|December 25th, 2026
Friday, 25 December 2026|viernes 25 de diciembre de 2026|vie 25/12/2026|the 25th of Dec 2026
2026-12-25T18:30:00Z|2026-12-25 18:30|25/12/2026 6:30 p. m.| 25\xa0Dec  2026 |2026 Dec 25"""


def dated(text):
    return "RBW:Bb12 *\n" if text is None else f'[Date "{text}"] *\n'


def sorts_as(text, other, order=None):
    """Whether two dates are the same, as a stable sort then moves neither past the other."""
    games = list(plank.parse_games(dated(other) + dated(text) + dated(other)))
    return plank.sort_games(games, "date", date_order=order) == games


def means(text, date, order=None):
    """`date` is in the standard form, with zeros for the parts that are not known."""
    return sorts_as(text, date, order) and not sorts_as(text, None, order)


def is_impossible(text):
    return "bad-date" in [mistake.code for mistake in plank.find_mistakes(dated(text))]


@pytest.mark.parametrize("text", CHRISTMAS.replace("\n", "|").split("|"))
def test_ways_to_type_one_day(text):
    for order in None, "dmy", "mdy":
        assert means(text, "2026.12.25", order)
    assert not is_impossible(text)


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2026.??.??", "2026.00.00"),
        ("2026", "2026.00.00"),
        ("??/??/2026", "2026.00.00"),
        ("2026.03.??", "2026.03.00"),
        ("2026-03", "2026.03.00"),
        ("3/2026", "2026.03.00"),
        ("marzo de 2026", "2026.03.00"),
        ("mar 2026", "2026.03.00"),
        ("mar 3 mar 2026", "2026.03.03"),
        ("1º de mayo de 2026", "2026.05.01"),
        ("04/04/2026", "2026.04.04"),
        ("25/12/69", "1969.12.25"),
    ],
)
def test_parts_of_dates(text, date):
    assert means(text, date)


def test_day_and_month_are_never_guessed():
    with pytest.raises(plank.PlankError, match="could be 2026-04-03 or 2026-03-04"):
        plank.sort_games(plank.parse_games(dated("03/04/2026")), "date")
    assert means("03/04/2026", "2026.04.03", "dmy")
    assert means("03/04/2026", "2026.03.04", "mdy")


@pytest.mark.parametrize(
    "text", ["2026-13-45", "2026.02.29", "31/04/2026", "13/13/2026", "30 de febrero de 2026"]
)
def test_impossible_dates(text):
    assert is_impossible(text)
    assert sorts_as(text, None)


@pytest.mark.parametrize(
    "text", ["", "?", "????.??.??", "spring 2026", "2025-26", "25 Dec", "²⁰²⁶-12-25", "9" * 5000]
)
def test_other_text_is_no_date_and_no_mistake(text):
    assert not is_impossible(text)
    assert sorts_as(text, None)


@pytest.mark.parametrize("year", [1900, 2000, 2024, 2026])
def test_months_end_where_the_calendar_says(year):
    for month in range(1, 13):
        name, last = f"{year}-{month:02}", calendar.monthrange(year, month)[1]
        assert out("filter", "--count", "--until", name, input=dated(f"{name}-{last}")) == "1\n"
        assert is_impossible(f"{name}-{last + 1}")
