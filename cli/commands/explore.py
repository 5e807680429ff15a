"""`plank explore`."""

import json
from functools import partial
from typing import Literal

import click

from plank._collection import Exploration, Query, Visit
from plank._files import Context, Reader
from plank._messages import Language
from plank._notation import short_move
from plank._records import Game
from plank._render.reports import exploration_text

from ..console import Console
from ..options.common import format_option, jobs_option, pass_console, reads_games, writes
from ..options.language import language_option
from ..options.position import read_start, start_options
from ..output import open_report


def _visit(question: Query, game: Game, context: Context) -> Visit | None:
    return question.visit(game)


@click.command("explore")
@click.option(
    "--after",
    default="",
    metavar="MOVES",
    help="The table after these moves, in games of any deal. "
    "With --position or --deal, the moves go on from there.",
)
@start_options
@format_option("text", "json")
@jobs_option
@reads_games
@language_option(
    "The language of messages, and of the colour letters. "
    "By default they are those of the position that is asked about."
)
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    after: str,
    position: str | None,
    deal: str | None,
    form: Literal["text", "json"],
    language: Language | None,
) -> None:
    """Show what was played from a position, and how it went.

    Each next move gets a row, with the results for the side that played it, and the solver's
    verdict if a short search finds one. Mirror images, other rows and other orders of moves count
    together. The default position is the empty table.

    \b
    Examples:
      plank explore games.plank
      plank explore --after 'RBW:Bb12 WBR:Rc11' --format json games.plank
    """
    start, letters = read_start(position, deal) or (None, None)
    question, exploration = Query(start, after, letters), Exploration()
    letters = language or question.language or "en"
    with open_report(console, destination, reader) as output:
        for visit in console.follow(reader.read(partial(_visit, question))):
            exploration.add(visit)
        rows = [
            {"move": short_move(move, letters), **figures}
            for move, figures in exploration.rows().items()
        ]
        if form == "json":
            output.write("".join(json.dumps(row) + "\n" for row in rows))
        else:
            output.write(exploration_text(exploration.totals(), rows, output.locale))
