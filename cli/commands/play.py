"""`plank play`."""

from random import Random

import click

from plank._engine.playing.bots import LEVELS, Program, random_deal
from plank._engine.playing.match import Match
from plank._files.writing import Writing
from plank._formats.table import FORMATS, NOTATIONS
from plank._messages.languages import Language, Locale, locales
from plank._messages.translation import _
from plank._notation.tags_and_comments import is_tag
from plank._records.editing import set_tag, unset_tag
from plank._records.game import Game
from plank._records.tag_names import PLAYER_TAGS, START_TAGS, english_name, in_spanish, proper_name
from plank._records.tags import new_game
from plank._rules.position import unknown_deal

from ..console import Console
from ..errors import bad_value, usage_error
from ..interactive.dialogue import Dialogue
from ..interactive.game_file import GameFile
from ..options.common import PATH, pass_console, read_pair, to_option, writes
from ..options.engines import HUMAN, engine_options, known_programs, remark_on_unused
from ..options.language import language_option
from ..options.position import read_start, start_options

_DEFAULT_LEVEL = "club"
_KEPT_TAGS = (*START_TAGS, "Result")

Seats = list[Program | None]
"""None is a person."""


def _seats(ctx: click.Context, param: click.Parameter, text: str | None) -> Seats | None:
    if text is None:
        return None
    names = [name.strip().lower() for name in text.split(",")]
    known = {HUMAN: None, **known_programs()}
    if not 2 <= len(names) <= 4 or not set(names) <= known.keys():
        raise bad_value(_("give two to four of {names}, with commas", names=", ".join(known)))
    return [known[name] for name in names]


def _tags(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    tags = {name.lower(): (proper_name(name), value) for name, value in map(read_pair, texts)}
    for name, value in tags.values():
        if name in _KEPT_TAGS or not is_tag(name, value):
            raise bad_value(_("{name!r} cannot be given this value", name=name))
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
@engine_options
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
@language_option("The language of messages, and of the letters in a new game.")
@to_option(notations=NOTATIONS)
@writes
@pass_console
def command(
    console: Console,
    destination: str | None,
    seats: Seats | None,
    players: int | None,
    seconds: float | None,
    position: str | None,
    deal: str | None,
    resume: str | None,
    tags: dict[str, str],
    seed: int | None,
    language: Language | None,
    writing: Writing,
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
    file = GameFile(console, destination, resume, writing)
    if resume is not None:
        if (position, deal) != (None, None) or resume == "-":
            raise usage_error(_("--resume takes a file, which gives the start and the language"))
        if not (game := file.load(resume)):
            return
        seats = _resumed_seats(game, seats)
    else:
        given = read_start(position, None if deal == "random" else deal)
        count = players or (given[0].players if given else 2)
        seats = seats or [None, *[Program(_DEFAULT_LEVEL)] * (count - 1)]
        at_table = deal is None and not any(seats)
        dealt = unknown_deal(len(seats)) if at_table else random_deal(len(seats), rng)
        start, letters = given or (dealt, None)
        game = new_game(start, {}, language or letters or "en")

    if {len(seats), players or len(seats)} != {game.start.players}:
        raise usage_error(_("--seats, --players and the deal must agree on the number of players"))
    if game.end().hidden and any(seat and seat.needs_deal for seat in seats):
        raise usage_error(_("the program needs to know the deal"))
    if not file.may_be_written():
        return
    _add_tags(game, seats, tags, console.chosen_locale)
    if resume is None and language == "es" and not FORMATS[writing.choose()].is_for_scripts:
        game.tags = in_spanish(game.tags, keep=tags)
    remark_on_unused(console, seats)

    match = Match(game)
    try:
        Dialogue(console, match, seats, seconds, rng, lambda: file.save(match)).run()
    finally:  # After Ctrl-C too, and when the terminal closes.
        file.finish(match)


def _resumed_seats(game: Game, asked: Seats | None) -> Seats:
    """Unless seats are asked for, the tags say who plays. No command is ever taken from them."""
    by_label = {
        each.label(locale): each for each in known_programs().values() for locale in locales()
    }
    tagged = [by_label.get(game.tag(tag) or "") for tag in PLAYER_TAGS[: game.start.players]]
    for tag, before, now in zip(PLAYER_TAGS, tagged, asked or (), strict=False):
        if before and not now:
            unset_tag(game, tag)
    return asked or tagged


def _add_tags(game: Game, seats: Seats, tags: dict[str, str], locale: Locale | None) -> None:
    labels = {
        tag: seat.label(locale) for tag, seat in zip(PLAYER_TAGS, seats, strict=False) if seat
    }
    if taken := labels.keys() & tags:
        raise usage_error(_("{tag} is the program's, and tells --resume who plays", tag=min(taken)))
    for name, value in (labels | tags).items():
        # A Spanish name, such as Reparto, must not replace a tag that plank keeps by itself.
        is_kept = name in tags and english_name(name) in (*_KEPT_TAGS, *labels)
        if is_kept and game.tag_name(name).lower() != name.lower():
            game.tags[name] = value
        else:
            set_tag(game, name, value)
