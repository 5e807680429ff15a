"""Options that several commands share. Most are kept in the session, not passed as arguments."""

import math
import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

from plank._formats.detection import NOTATIONS
from plank._io.decoding import known_encoding
from plank._notation.letters import LANGUAGES

from .session import Session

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
            self.fail(f"{value!r} is not a number of seconds", param, ctx)
        return seconds

    def _describe_range(self) -> str:
        return "0 to 1000000"


def kept(convert: Callable[[Any], Any] = lambda value: value) -> dict[str, Any]:
    """Settings that put a parameter's value in the session's attribute of the same name."""

    def store(ctx: click.Context, param: click.Parameter, value: Any) -> None:
        if value is not None:
            setattr(ctx.ensure_object(Session), param.name or "", convert(value))

    return {"expose_value": False, "callback": store}


def together(*decorators: Decorator[Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _encoding(name: str) -> str:
    if not known_encoding(name):
        raise click.BadParameter(f"{name!r} is not a text encoding; try utf-8, cp1252 or latin-1")
    return name


def _set_colour(ctx: click.Context, param: click.Parameter, value: str | None) -> None:
    if value:
        ctx.ensure_object(Session).console.colour_choice = value


colour_option = together(
    click.option(
        "--color",
        type=choice("auto", "always", "never"),
        expose_value=False,
        callback=_set_colour,
        help="When to use colour. The default, auto, is on a terminal unless NO_COLOR is set.",
    )
)

reads_games = together(
    click.argument("files", nargs=-1, type=PATH, metavar="[FILE]...", **kept()),
    click.option(
        "--from",
        "notation",
        type=choice(*NOTATIONS),
        help="The input's notation, if recognising it goes wrong.",
        **kept(),
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        help="The input's encoding, if not UTF-8, UTF-16 or Windows-1252.",
        **kept(_encoding),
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
        **kept(),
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
        **kept(lambda jobs: jobs or os.cpu_count() or 1),
    )
)

game_option = together(
    click.option(
        "--game",
        type=click.IntRange(1),
        metavar="N",
        help="Only the Nth game of the input.",
        **kept(),
    )
)


def language_option(description: str, default: str | None = None) -> Callable[[Command], Command]:
    return click.option(
        "--lang",
        "language",
        type=choice(*LANGUAGES),
        default=default,
        show_default=bool(default),
        help=description,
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
