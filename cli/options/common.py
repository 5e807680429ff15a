"""Options that several commands share. Most are kept in the session, not passed as arguments."""

import math
import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

from plank._files.decoding import known_encoding
from plank._formats.game_text import Notation
from plank._formats.table import INPUT_NOTATIONS
from plank._messages.translation import _

from ..errors import bad_value, for_click
from ..session import Session

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Command], Command]

pass_session = click.make_pass_decorator(Session, ensure=True)

# Click's own check for readability would stop at the first bad file, and skip the others.
PATH = click.Path(readable=False, allow_dash=True)


def choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


class Seconds(click.FloatRange):
    name = "seconds"

    def __init__(self) -> None:
        super().__init__(0, 10**6)

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        seconds: float = super().convert(value, param, ctx)
        if math.isnan(seconds):
            raise bad_value(_("{value} is not a number of seconds", value=repr(value)))
        return seconds

    def _describe_range(self) -> str:
        return for_click(_("0 to 1000000"))


def kept(store: Callable[[Session, Any], None]) -> dict[str, Any]:
    """Settings that give a parameter's value, if it has one, to a function of the session."""

    def callback(ctx: click.Context, param: click.Parameter, value: Any) -> None:
        if value is not None:
            store(ctx.ensure_object(Session), value)

    return {"expose_value": False, "callback": callback}


def together(*decorators: Decorator[Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _keep_files(session: Session, paths: tuple[str, ...]) -> None:
    session.files = paths


def _keep_notation(session: Session, notation: Notation) -> None:
    session.notation = notation


def _keep_encoding(session: Session, name: str) -> None:
    if not known_encoding(name):
        raise bad_value(
            _("{name} is not a text encoding; try utf-8, cp1252 or latin-1", name=repr(name))
        )
    session.encoding = name


def _keep_destination(session: Session, path: str) -> None:
    session.destination = path


def _keep_jobs(session: Session, jobs: int) -> None:
    session.jobs = jobs or os.cpu_count() or 1


def _keep_game(session: Session, number: int) -> None:
    session.game = number


def _keep_colour(session: Session, when: str) -> None:
    session.console.colour_choice = when


colour_option = together(
    click.option(
        "--color",
        type=choice("auto", "always", "never"),
        help="When to use colour. The default, auto, is on a terminal unless NO_COLOR is set.",
        **kept(_keep_colour),
    )
)

reads_games = together(
    click.argument("files", nargs=-1, type=PATH, metavar="[FILE]...", **kept(_keep_files)),
    click.option(
        "--from",
        "notation",
        type=choice(*INPUT_NOTATIONS),
        help="The input's notation, if recognising it goes wrong.",
        **kept(_keep_notation),
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        help="The input's encoding, if not UTF-8, UTF-16 or Windows-1252.",
        **kept(_keep_encoding),
    ),
)

writes = together(
    click.option(
        "-o",
        "--output",
        "destination",
        type=PATH,
        metavar="FILE",
        help="Write to FILE, which is replaced in one step. .gz, .bz2 and .xz compress.",
        **kept(_keep_destination),
    ),
    colour_option,
)

jobs_option = together(
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(0, 256),
        metavar="N",
        help="Work in N processes, with the same output; 0 is one for each core.",
        **kept(_keep_jobs),
    )
)

game_option = together(
    click.option(
        "--game",
        type=click.IntRange(1),
        metavar="N",
        help="Only the Nth game of the input.",
        **kept(_keep_game),
    )
)


def format_option(*names: str) -> Callable[[Command], Command]:
    """The first name is the default."""
    return click.option(
        "--format",
        "form",
        type=choice(*names),
        default=names[0],
        show_default=True,
        help="The form of the output.",
    )
