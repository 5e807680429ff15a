"""A tournament's figures as text and as CSV. They come as `standings --format json` gives them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from plank._messages import Locale, Message, _, decimal, grouped, harmless_line, pgettext
from plank._notation import read_dates

from .statistics import COUNT_HEADINGS, PLAYER_HEADING, table_lines

NOT_MET, ONESELF = ".", "x"
"""Cells of a cross table."""

_COUNTS = ("games", "wins", "draws", "losses")
_SCORES = ("points", "tiebreak")
_RATINGS = ("rating", "rating_low", "rating_high")
_HEADINGS = {
    **COUNT_HEADINGS,
    "name": PLAYER_HEADING,
    "points": pgettext("heading", "points"),
    "tiebreak": pgettext("heading", "tiebreak"),
    "rating": pgettext("heading", "rating"),
    "interval": pgettext("heading", "95% interval"),
}
_TRUTH_VALUES = ("true", "false", "verdadero", "falso")


class Table(NamedTuple):
    """Harmless text. The first column has the ranks, and the second the names."""

    keys: list[str]
    """For each column, its key in the figures. Those of the opponents are all "cross"."""
    headings: list[str]
    rows: list[list[str]]


def standings_columns(cross: bool, by_rating: bool, for_the_wall: bool) -> tuple[str, ...]:
    """Those after the names. Large type has room only for the figures that settle the order."""
    middle, order = ("cross",) if cross else _COUNTS, "rating" if by_rating else "tiebreak"
    if cross or for_the_wall:
        return (*middle, "points", order)
    return (*middle, *_SCORES, "rating", "interval")


def standings_table(
    figures: dict[str, Any], columns: Sequence[str], locale: Locale | None
) -> Table:
    """With the column "cross", players are numbered one by one, so that numbers can head it."""
    players = figures["players"]
    table = Table([], [], [[] for _player in players])

    def add(key: str, heading: str, cells: Iterable[str]) -> None:
        table.keys.append(key)
        table.headings.append(heading)
        for row, cell in zip(table.rows, cells, strict=True):
            row.append(cell)

    places = range(1, len(players) + 1)
    add("rank", "#", map(str, places if "cross" in columns else (row["rank"] for row in players)))
    for key in "name", *columns:
        if key != "cross":
            add(key, _HEADINGS[key].text(locale), (_cell(row, key, locale) for row in players))
            continue
        for place in places:
            made = [row["cross"][place - 1] for row in players]
            cells = [NOT_MET if each is None else _number(each, locale) for each in made]
            cells[place - 1] = ONESELF
            add(key, str(place), cells)
    return table


def _cell(player: dict[str, Any], key: str, locale: Locale | None) -> str:
    if key == "name":
        return harmless_line(player[key])
    if key == "interval":
        return _range(player["rating_low"], player["rating_high"]).text(locale)
    return grouped(player[key], locale) if key in _COUNTS else _number(player[key], locale)


def standings_text(
    figures: dict[str, Any], columns: Sequence[str], notes: Iterable[Message], locale: Locale | None
) -> str:
    table = standings_table(figures, columns, locale)
    lines = [*table_lines([table.headings, *table.rows], left=1), ""] if table.rows else []
    return "\n".join([*lines, *(harmless_line(note.text(locale)) for note in notes)]) + "\n"


def about_seats(figures: dict[str, Any]) -> Iterator[Message]:
    if figures["first_seat"] and not figures["seats_changed"]:
        yield _("Nobody changed seats, so the ratings cannot tell skill from the luck of a seat.")
        return
    for row in figures["first_seat"]:
        yield _(
            "With {players} players, seat A is worth {advantage} rating points ({interval}).",
            players=row["players"],
            advantage=f"{row['advantage']:+}",
            interval=_range(f"{row['advantage_low']:+}", f"{row['advantage_high']:+}"),
        )


def _range(low: object, high: object) -> Message:
    return pgettext("a range of numbers", "{low} to {high}", low=low, high=high)


def _number(value: float, locale: Locale | None) -> str:
    return decimal(f"{value:.2f}".rstrip("0").rstrip("."), locale)


def standings_csv(figures: dict[str, Any], cross: bool) -> str:
    """With `cross`, a column for each opponent follows the others."""
    players, numbers = figures["players"], (*_COUNTS, *_SCORES, *_RATINGS)
    rows = [["rank", "name", *numbers]]
    if cross:
        rows[0] += [_text_cell(player["name"]) for player in players]
    for player in players:
        values = [*(player[key] for key in numbers), *player.get("cross", ())]
        cells = ["" if value is None else str(value) for value in values]
        rows.append([str(player["rank"]), _text_cell(player["name"]), *cells])
    return "".join(",".join(row) + "\n" for row in rows)


def _text_cell(name: str) -> str:
    """A name that no spreadsheet takes for a formula, a number or a date.

    An apostrophe goes before any that could be, and after each semicolon, where a spreadsheet
    that splits at semicolons would start a cell.
    """
    name = harmless_line(name)
    like_a_date = re.search("[0-9]", name) and (read_dates(name) or read_dates(f"{name} 2000"))
    if not name[0].isalpha() or like_a_date or name.lower() in _TRUTH_VALUES:
        name = f"'{name}"
    name = re.sub(r";(?! *[^\W\d_])", ";'", name)
    return '"' + name.replace('"', '""') + '"' if re.search('[",;]', name) else name
