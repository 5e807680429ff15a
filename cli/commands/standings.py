"""`plank standings`."""

import json
from typing import Literal

import click

from plank._collection.standings import Encounter, encounter, standings_of
from plank._files.reading import Context, Reader
from plank._messages.safe_text import harmless_json
from plank._messages.translation import _
from plank._records.game import Game
from plank._render.reports.standings import left_out, standings_csv, standings_text

from ..console import Console
from ..errors import usage_error
from ..options.common import (
    format_option,
    jobs_option,
    pass_console,
    reads_games,
    writes,
)
from ..output import (
    open_report,
)

_Form = Literal["text", "csv", "json"]


def _encounter(game: Game, context: Context) -> Encounter:
    return encounter(game)


@click.command("standings")
@click.option("--cross", is_flag=True, help="Show the points that each player made against each.")
@format_option("text", "csv", "json")
@click.option("--bom", is_flag=True, help="Start CSV with the mark that Excel needs for accents.")
@jobs_option
@reads_games
@writes
@pass_console
def command(
    console: Console, reader: Reader, destination: str | None, cross: bool, form: _Form, bom: bool
) -> None:
    """Rank the players of a tournament.

    A win is one point, and the sides share a draw. Ties are broken by Sonneborn-Berger. Ratings
    are on the Elo scale, with an average of 1500, and allow for the advantage of seat A.

    \b
    Examples:
      plank standings games.plank
      plank standings --cross games.plank
      plank standings --bom games.plank -o standings.csv
    """
    if bom and form != "csv":
        raise usage_error(_("--bom goes only with CSV"))
    with open_report(console, destination, reader) as output:
        standings = standings_of(console.follow(reader.read(_encounter)))
        figures = standings.figures(cross)
        for warning in standings.roster.warnings():
            console.warn(warning)
        if form == "json":
            output.write(harmless_json(json.dumps(figures, ensure_ascii=False)) + "\n")
        elif form == "csv":
            mark = "\ufeff" if bom and not output.is_terminal else ""
            output.write(mark + standings_csv(figures, cross))
        else:
            output.write(standings_text(figures, cross, output.locale))
    for note in left_out(figures) if form in ("json", "csv") or output.path else ():
        console.note(note)
