"""`plank standings`."""

import json
from typing import Literal

import click

from plank._collection.standings import Encounter, encounter, standings_of
from plank._files.reading import Context
from plank._formats.table import notation_for
from plank._messages.safe_text import harmless_json
from plank._messages.translation import _
from plank._records.game import Game
from plank._render.reports.standings import left_out, standings_csv, standings_text

from ..errors import usage_error
from ..options.common import choice, jobs_option, pass_session, reads_games, writes
from ..session import Session

_Form = Literal["text", "csv", "json"]


def _encounter(game: Game, context: Context) -> Encounter:
    return encounter(game)


@click.command("standings")
@click.option("--cross", is_flag=True, help="Show the points that each player made against each.")
@click.option(
    "--format",
    "form",
    type=choice("text", "csv", "json"),
    help="The default follows the name of the output file, and is otherwise text.",
)
@click.option("--bom", is_flag=True, help="Start CSV with the mark that Excel needs for accents.")
@jobs_option
@reads_games
@writes
@pass_session
def command(session: Session, cross: bool, form: _Form | None, bom: bool) -> None:
    """Rank the players of a tournament.

    A win is one point, and the sides share a draw. Ties are broken by Sonneborn-Berger. Ratings
    are on the Elo scale, with an average of 1500, and allow for the advantage of seat A.

    \b
    Examples:
      plank standings games.plank
      plank standings --cross games.plank
      plank standings --bom games.plank -o standings.csv
    """
    chosen = form or notation_for(session.destination)
    if bom and chosen != "csv":
        raise usage_error(_("--bom goes only with CSV"))
    with session.report() as output:
        standings = standings_of(session.values(_encounter))
        figures = standings.figures(cross)
        for warning in standings.roster.warnings():
            session.console.warn(warning)
        if chosen == "json":
            output.write(harmless_json(json.dumps(figures, ensure_ascii=False)) + "\n")
        elif chosen == "csv":
            mark = "\ufeff" if bom and not output.is_terminal else ""
            output.write(mark + standings_csv(figures, cross))
        else:
            output.write(standings_text(figures, cross, output.locale))
    for note in left_out(figures) if chosen in ("json", "csv") or output.path else ():
        session.console.note(note)
