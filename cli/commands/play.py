"""`plank play`."""

import sys
from random import Random

import click

from plank._engine import LEVELS
from plank._files import Writing
from plank._formats import NOTATIONS, translate_tags
from plank._interactive import (
    DEFAULT_LEVEL,
    KEPT_TAGS,
    Dialogue,
    GameFile,
    Match,
    Seats,
    add_tags,
    first_deal,
    program_tags,
    resumed_seats,
    usual_seats,
)
from plank._messages import Language, _
from plank._notation import is_tag
from plank._records import new_game, proper_name

from ..console import Console, is_terminal
from ..help import bad_value, usage_error
from ..interactive.prompt import Prompt
from ..options.common import PATH, pass_console, read_pair, to_option, writes
from ..options.engines import HUMAN, engine_options, known_programs, remark_on_unused
from ..options.language import language_option
from ..options.position import read_start, start_options
from ..output import open_output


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
        if name in KEPT_TAGS or not is_tag(name, value):
            raise bad_value(_("{name!r} cannot be given this value", name=name))
    return dict(tags.values())


@click.command("play")
@click.option(
    "--seats",
    metavar="LIST",
    callback=_seats,
    help=f"Who plays A, B and so on: {HUMAN}, or a level of the program: {', '.join(LEVELS)}. "
    f"The default is {HUMAN},{DEFAULT_LEVEL}.",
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
    rng, file = Random(seed), GameFile(destination, resume, writing)
    if resume is None:
        given = read_start(position, None if deal == "random" else deal)
        seats = seats or usual_seats(players or (given[0].players if given else 2))
        dealt = first_deal(seats, deal is not None, rng)
        start, letters = given or (dealt, None)
        game = new_game(start, {}, language or letters or "en")
    elif (position, deal) != (None, None) or resume == "-":
        raise usage_error(_("--resume takes a file, which gives the start and the language"))
    elif loaded := list(console.follow(file.load(resume))):
        game = loaded[0]
        seats = resumed_seats(game, seats, known_programs().values())
    else:  # Its errors have been shown.
        return

    if {len(seats), players or len(seats)} != {game.start.players}:
        raise usage_error(_("--seats, --players and the deal must agree on the number of players"))
    if game.end().hidden and any(seat and seat.needs_deal for seat in seats):
        raise usage_error(_("the program needs to know the deal"))
    if refusal := file.refusal():
        console.show(*refusal)
        return
    labels = program_tags(seats, console.chosen_locale)
    if taken := labels.keys() & tags:
        raise usage_error(_("{tag} is the program's, and tells --resume who plays", tag=min(taken)))
    add_tags(game, labels, tags)
    if resume is None and language == "es":
        translate_tags(game, writing.choose(), keep=tags)
    remark_on_unused(console, seats)

    match, was_on_screen = Match(game), is_terminal(sys.stdout)
    try:
        Dialogue(Prompt(console), match, seats, seconds, rng, lambda: file.save(match)).run()
    finally:  # After Ctrl-C too, and when the terminal closes.
        if not file.path and was_on_screen and not is_terminal(sys.stdout):
            file.rescue(match)
        elif not file.path:
            with open_output(console, None) as output:
                output.write_record(file.text(match))
