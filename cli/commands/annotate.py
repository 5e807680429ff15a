"""`plank annotate`."""

from functools import partial

import click

from plank._engine.teaching import DEFAULT_HORIZON, MOST_HORIZON, annotate
from plank._files import Context, Reader, Writing
from plank._files.rewriting import rewritten
from plank._messages import Language, Locale, Notice, _
from plank._records import Game

from ..console import Console
from ..options.common import (
    in_place_option,
    jobs_option,
    pass_console,
    reads_games,
    require_files,
    to_option,
    writes,
)
from ..options.language import language_option
from ..output import write_games


def _annotate(
    horizon: int, locale: Locale | None, diagrams: bool, game: Game, context: Context
) -> None:
    context.warnings.extend(annotate(game, horizon, locale or game.language, diagrams))


@click.command("annotate")
@click.option(
    "--horizon",
    type=click.IntRange(1, MOST_HORIZON),
    default=DEFAULT_HORIZON,
    show_default=True,
    metavar="N",
    help="Look for wins of up to N of the winner's moves.",
)
@click.option(
    "--diagrams", is_flag=True, help="Ask for a diagram at each turning point, for `plank render`."
)
@language_option("The language of new comments. The default is each game's own.")
@in_place_option
@to_option()
@jobs_option
@reads_games
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    horizon: int,
    diagrams: bool,
    language: Language | None,
    in_place: bool,
    writing: Writing,
) -> None:
    """Write in threats, mistakes and better moves.

    A move that throws away a win or walks into a loss gets ? or ??, and the better line as a
    variation. The author's notes stay. A second run adds nothing, and a deeper one corrects the
    first. If the deal is unknown, only what holds under every deal that fits the plates laid is
    written in.

    \b
    Examples:
      plank example | plank annotate
      plank annotate --horizon 2 --lang es games.plank
      plank annotate --in-place --game 2 games.plank
      plank annotate --diagrams games.plank | plank render -o games.pdf
    """
    change = partial(_annotate, horizon, console.chosen_locale, diagrams)
    if not in_place:
        games = console.follow(reader.read(partial(writing.changed, change), grain=2))
        write_games(console, games, destination, reader, writing.notation)
        return
    require_files(reader, destination, writing)
    for rewrite in console.follow(rewritten(reader, reader.inputs.paths, change)):
        console.show(rewrite.save() or Notice(_("annotated {file}", file=rewrite.name)))
