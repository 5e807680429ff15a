"""`plank play`."""

import os
from random import Random

import click

from plank._collection.tasks import Context
from plank._engine.bots import LEVELS, random_deal
from plank._engine.match import HUMAN, Match, bot_name
from plank._formats.game_text import Notation
from plank._formats.writing import write_game
from plank._io.archives import compression_of
from plank._messages.languages import Language
from plank._notation.patterns import is_tag
from plank._records.game import Game
from plank._records.tags import PLAYER_TAGS, START_TAGS, new_game, proper_name
from plank._rules.position import unknown_deal

from ..errors import Failure
from ..filter_options import read_pair
from ..interactive.dialogue import Dialogue
from ..language import language_option
from ..options import PATH, pass_session, writes
from ..output import BY_NAME, save
from ..position_options import read_start, start_options
from ..session import Session

_DEFAULT_LEVEL = "club"


def _seats(ctx: click.Context, param: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    seats = [seat.strip().lower() for seat in text.split(",")]
    if not 2 <= len(seats) <= 4 or not set(seats) <= {HUMAN, *LEVELS}:
        raise click.BadParameter(f"give two to four of {', '.join([HUMAN, *LEVELS])}, with commas")
    return seats


def _tags(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    tags = {name.lower(): (proper_name(name), value) for name, value in map(read_pair, texts)}
    for name, value in tags.values():
        if name in (*START_TAGS, "Result") or not is_tag(name, value):
            raise click.BadParameter(f"{name!r} cannot be given this value")
    return dict(tags.values())


@click.command("play")
@click.option(
    "--seats",
    metavar="LIST",
    callback=_seats,
    help=f"Who plays A, B and so on: {HUMAN}, or a level of the program: {', '.join(LEVELS)}. "
    f"The default is {HUMAN},{_DEFAULT_LEVEL}.",
)
@click.option(
    "--players", type=click.IntRange(2, 4), metavar="N", help="You and N-1 of the program."
)
@start_options
@click.option(
    "--resume", type=PATH, metavar="FILE", help="Go on with the game in FILE, and save to it."
)
@click.option(
    "--tag", "tags", metavar="NAME=VALUE", multiple=True, callback=_tags, help="Add a tag."
)
@click.option(
    "--seed", type=int, metavar="S", help="Fixes the random deal and the program's choices."
)
@language_option("The language of letters and labels in a new game.")
@writes
@pass_session
def command(
    session: Session,
    seats: list[str] | None,
    players: int | None,
    position: str | None,
    deal: str | None,
    resume: str | None,
    tags: dict[str, str],
    seed: int | None,
    language: Language | None,
) -> None:
    """Play a game, or write one down as it is played.

    Type moves such as RBW:Bb12, or help. Tab completes. Moves can also come from a pipe. With -o
    the record is saved after every move; otherwise it is printed at the end.

    The deal is random, unless every seat is human: then it is unknown, as at a real table.
    --deal random deals in any case.

    \b
    Examples:
      plank play --seats human,best -o evening.plank
      plank play --resume evening.plank
      echo RBW:Bb12 | plank play --seats human,human --tag PlayerA=Ana
    """
    rng = Random(seed)
    path = None if session.destination == "-" else session.destination or resume
    if resume is not None:
        if (position, deal, language) != (None, None, None) or resume == "-":
            raise click.UsageError("--resume takes a file, which gives the start and the language")
        if not (loaded := _load(session, resume)):
            return
        game, notation = loaded
        levels = {bot_name(level): level for level in LEVELS}
        names = [game.tags.get(tag, "") for tag in PLAYER_TAGS[: game.start.players]]
        seats = seats or [levels.get(name, HUMAN) for name in names]
        for tag, name, seat in zip(PLAYER_TAGS, names, seats, strict=False):
            if seat == HUMAN and name in levels:
                del game.tags[tag]
    else:
        given = read_start(position, None if deal == "random" else deal)
        count = players or (given[0].players if given else 2)
        seats = seats or [HUMAN] + [_DEFAULT_LEVEL] * (count - 1)
        at_table = deal is None and set(seats) == {HUMAN}
        dealt = unknown_deal(len(seats)) if at_table else random_deal(len(seats), rng)
        start, letters = given or (dealt, None)
        game, notation = new_game(start, {}, language or letters or "en"), "short"

    if {len(seats), players or len(seats)} != {game.start.players}:
        raise click.UsageError(
            "--seats, --players and the deal must agree on the number of players"
        )
    if game.end().hidden and set(seats) - {HUMAN, "random"}:
        raise click.UsageError("the program needs to know the deal")
    if path and os.path.isfile(path) and os.path.getsize(path):
        if not (resume and os.path.samefile(path, resume)):
            raise Failure(f"{path} exists; go on with it by --resume, or choose another name")
    bots = {tag: bot_name(s) for tag, s in zip(PLAYER_TAGS, seats, strict=False) if s != HUMAN}
    if taken := bots.keys() & tags:
        raise click.UsageError(f"{min(taken)} is the program's, and tells --resume who plays")
    game.tags |= bots | tags

    compression: str | None = BY_NAME
    if path and path == resume:
        with open(path, "rb") as file:
            compression = compression_of(file.read(16))

    def record() -> str:
        return write_game(game, notation, game.language).text(1)

    def keep() -> None:
        if path:
            save(session.console, path, record(), compression)

    try:
        Dialogue(session.console, Match(game), seats, rng, keep).run()
    finally:  # Ctrl-C too.
        if not path:
            with session.output() as output:
                output.write_record(record())


def _load(session: Session, path: str) -> tuple[Game, Notation] | None:
    """The one game in a file, and its notation; None once an error has been reported."""

    def with_notation(game: Game, context: Context) -> tuple[Game, Notation]:
        return game, context.notation

    session.files = (path,)
    games = [each for each, _ in zip(session.values(with_notation), range(2), strict=False)]
    if session.console.status:
        return None
    if len(games) != 1 or not os.path.isfile(path):
        raise Failure(f"--resume needs a file with exactly one game, which {path} is not")
    return games[0]
