"""A tournament's figures as text and as CSV. They come as `standings --format json` gives them."""

import re
from collections.abc import Iterator
from typing import Any

from plank._messages.languages import Locale
from plank._messages.safe_text import harmless_line
from plank._messages.translation import Message, _, grouped, ngettext, pgettext
from plank._notation.dates import read_dates

from .statistics import COUNT_HEADINGS, PLAYER_HEADING
from .tables import table_lines

_COUNTS = ("games", "wins", "draws", "losses")
_SCORES = ("points", "tiebreak")
_RATINGS = ("rating", "rating_low", "rating_high")
_SCORE_HEADINGS = (pgettext("heading", "points"), pgettext("heading", "tiebreak"))
_TRUTH_VALUES = ("true", "false", "verdadero", "falso")


def standings_text(figures: dict[str, Any], cross: bool, locale: Locale | None) -> str:
    players = figures["players"]
    if cross:
        middle = [str(place) for place in range(1, len(players) + 1)]
    else:
        middle = [COUNT_HEADINGS[key].text(locale) for key in _COUNTS]
    last = [*_SCORE_HEADINGS]
    if not cross:
        last += [pgettext("heading", "rating"), pgettext("heading", "95% interval")]
    cells = [["#", PLAYER_HEADING.text(locale), *middle, *(each.text(locale) for each in last)]]
    for place, player in enumerate(players, 1):
        name, scores = harmless_line(player["name"]), [_number(player[key]) for key in _SCORES]
        if cross:
            made = ["." if each is None else _number(each) for each in player["cross"]]
            made[place - 1] = "x"
            cells.append([str(place), name, *made, *scores])
        else:
            counts = [grouped(player[key], locale) for key in _COUNTS]
            interval = _range(player["rating_low"], player["rating_high"]).text(locale)
            cells.append(
                [str(player["rank"]), name, *counts, *scores, str(player["rating"]), interval]
            )
    counted = ngettext("{count} game is counted.", "{count} games are counted.", figures["games"])
    notes = [counted, *left_out(figures), *([] if cross else _about_seats(figures))]
    table = [*table_lines(cells, left=1), ""] if players else []
    return "\n".join([*table, *(note.text(locale) for note in notes)]) + "\n"


def left_out(figures: dict[str, Any]) -> Iterator[Message]:
    """A sentence for each kind of game that does not count."""
    if count := figures["unfinished"]:
        yield ngettext(
            "{count} unfinished game is left out.", "{count} unfinished games are left out.", count
        )
    if count := figures["unnamed"]:
        yield ngettext(
            "{count} game without all its players' names is left out.",
            "{count} games without all their players' names are left out.",
            count,
        )
    if count := figures["self_play"]:
        yield ngettext(
            "{count} game with the same name in every seat is left out.",
            "{count} games with the same name in every seat are left out.",
            count,
        )


def _about_seats(figures: dict[str, Any]) -> Iterator[Message]:
    if figures["players"] and not figures["seats_changed"]:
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


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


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
