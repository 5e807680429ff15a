"""`plank stats`."""

import json
from functools import partial
from typing import Literal

import click

from plank._collection import GameFigures, Statistics, summarise
from plank._files import Context, Reader
from plank._messages import Language, harmless_json
from plank._records import Game
from plank._render.reports import statistics_text

from ..console import Console
from ..options.common import format_option, jobs_option, pass_console, reads_games, writes
from ..output import open_report

_TOP = 10


def _summary(opening_moves: int, letters: Language, game: Game, context: Context) -> GameFigures:
    return summarise(game, opening_moves, letters)


@click.command("stats")
@format_option("text", "json")
@click.option(
    "--top",
    type=click.IntRange(0),
    metavar="N",
    help="List the N commonest deals, players and openings; 0 is all. The default is 10 in text, "
    "and all in JSON.",
)
@click.option(
    "--opening-moves",
    type=click.IntRange(1),
    default=2,
    show_default=True,
    metavar="N",
    help="How many moves make an opening.",
)
@jobs_option
@reads_games
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    form: Literal["text", "json"],
    top: int | None,
    opening_moves: int,
) -> None:
    """Describe a collection in figures.

    Results by seat, deal and player, the commonest openings with mirror images counted together,
    and the lengths of games. A score is the share of the points in finished games.

    \b
    Examples:
      plank stats games.plank
      plank generate --games 200 --seed 1 | plank stats --format json
    """
    statistics = Statistics()
    letters = console.letters if console.letters and form == "text" else "en"
    with open_report(console, destination, reader) as output:
        for summary in console.follow(reader.read(partial(_summary, opening_moves, letters))):
            statistics.add(summary)
        for warning in statistics.roster.warnings():
            console.warn(warning)
        if form == "json":
            text = json.dumps(statistics.figures(top or None), ensure_ascii=False)
            output.write(harmless_json(text) + "\n")
        else:
            figures = statistics.figures(_TOP if top is None else top or None)
            totals = statistics.totals() if top is None else {}
            output.write(statistics_text(figures, totals, output.locale))
