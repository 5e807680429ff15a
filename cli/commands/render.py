"""`plank render`."""

from collections.abc import Iterator

import click

from plank._collection.tasks import Context
from plank._messages.languages import Language
from plank._records.game import Game
from plank._render.ascii import draw_ascii
from plank._render.scene import scene_at

from ..language import language_option
from ..options import choice, pass_session, writes
from ..output import content_suffix
from ..position_options import given_games, position_options
from ..session import Session

_BY_SUFFIX = {".svg": "svg", ".html": "html", ".htm": "html"}


@click.command("render")
@click.option(
    "--format",
    "form",
    type=choice("ascii", "svg", "html"),
    help="The default follows the name of the output file, and is otherwise ascii.",
)
@click.option("--numbers", is_flag=True, help="Label each marker with the move that put it there.")
@language_option("The language of letters and labels. The default is each game's own.")
@position_options
@writes
@pass_session
def command(
    session: Session,
    form: str | None,
    numbers: bool,
    language: Language | None,
    position: str | None,
    deal: str | None,
    at: int | None,
) -> None:
    """Draw a position, or make a web page of games.

    ascii draws each game, and svg the first. html is one self-contained page that replays them
    all, with their comments and variations.

    \b
    Examples:
      plank example | plank render --numbers
      plank render --game 1 --at 4 -o board.svg games.plank
      plank render -o games.html games.plank
    """
    if not form and content_suffix(session.destination) in (
        ".png",
        ".jpg",
        ".jpeg",
        ".gif",
        ".pdf",
    ):
        raise click.UsageError("the only kind of picture is SVG: name the file with .svg")
    form = form or _BY_SUFFIX.get(content_suffix(session.destination), "ascii")

    def located(game: Game, context: Context) -> tuple[Game, int, int]:
        if form == "html":  # Here --at only says where each game opens.
            played = (at or 0) - game.start.number + 1
            return game, context.number, max(0, min(played, len(game.main_line.moves)))
        return game, context.number, len(game.moves_until(at))

    games: Iterator[tuple[Game, int, int]] = given_games(session, located, position, deal)
    with session.report() as output:
        if form == "html":
            from plank._render.page import Page

            page = Page(language, numbers)
            for game, number, played in games:
                output.write(page.game(game, number, played))
            if not (output.is_empty and session.console.status):
                output.write(page.end())
            return
        unseen = 0
        for game, _, _ in games:
            if form == "svg" and not output.is_empty:
                unseen += 1
                continue
            scene = scene_at(game, at, language or game.language, numbers)
            if form == "svg":
                from plank._render.svg import draw_svg

                output.write(draw_svg(scene))
            else:
                output.write(("" if output.is_empty else "\n") + draw_ascii(scene, output.colours))
        if unseen:
            session.console.note(
                f"plank: drew the first of {unseen + 1} games; --game N picks another"
            )
