"""`plank annotate`."""

from functools import partial

import click

from plank._engine.teaching.annotation import DEFAULT_HORIZON, annotate
from plank._files.reading import Context, Reader
from plank._files.rewriting import rewritten
from plank._files.writing import Writing
from plank._messages.languages import Language, Locale
from plank._messages.notices import Notice
from plank._messages.translation import _
from plank._records.game import Game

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
from ..output import (
    write_games,
)


def _annotate(horizon: int, locale: Locale | None, game: Game, context: Context) -> None:
    context.warnings.extend(annotate(game, horizon, locale or game.language))


@click.command("annotate")
@click.option(
    "--horizon",
    type=click.IntRange(1, 20),
    default=DEFAULT_HORIZON,
    show_default=True,
    metavar="N",
    help="Look for wins of up to N of the winner's moves.",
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
    language: Language | None,
    in_place: bool,
    writing: Writing,
) -> None:
    """Write in threats, mistakes and better moves.

    A move that throws away a win or walks into a loss gets ? or ??, and the better line as a
    variation. The author's notes stay, and a second run adds nothing. If the deal is unknown, only
    what holds under every deal that fits the plates laid is written in.

    \b
    Examples:
      plank example | plank annotate
      plank annotate --horizon 2 --lang es games.plank
      plank annotate --in-place --game 2 games.plank
    """
    change = partial(_annotate, horizon, console.chosen_locale)
    if not in_place:
        games = console.follow(reader.read(partial(writing.changed, change), grain=2))
        write_games(console, games, destination, reader, writing.notation)
        return
    require_files(reader, destination, writing)
    for rewrite in console.follow(rewritten(reader, reader.inputs.paths, change)):
        console.show(rewrite.save() or Notice(_("annotated {file}", file=rewrite.name)))
