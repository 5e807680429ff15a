"""`plank annotate`."""

from functools import partial

import click

from plank._engine.teaching.annotation import DEFAULT_HORIZON, annotate
from plank._files.reading import Context, write_like_input
from plank._formats.writing import Written, losses
from plank._messages.languages import Language, Locale
from plank._records.game import Game

from ..options.common import jobs_option, pass_session, reads_games, writes
from ..options.language import language_option
from ..session import Session


def _annotated(horizon: int, locale: Locale | None, game: Game, context: Context) -> Written:
    context.warnings.extend(annotate(game, horizon, locale or game.language))
    context.warnings.extend(losses(game, context.notation))
    return write_like_input(game, context)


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
@jobs_option
@reads_games
@writes
@pass_session
def command(session: Session, horizon: int, language: Language | None) -> None:
    """Write in threats, mistakes and better moves.

    A move that throws away a win or walks into a loss gets ? or ??, and the better line as a
    variation. The author's notes stay, and a second run adds nothing. If the deal is unknown, only
    what holds under every deal that fits the plates laid is written in.

    \b
    Examples:
      plank example | plank annotate
      plank annotate --horizon 2 --lang es games.plank
    """
    task = partial(_annotated, horizon, session.console.chosen_locale)
    session.write_games(session.values(task, grain=2))
