"""Options that several commands share."""

import math
import os
import re
import sys
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any, TypeVar

import click

from plank._files import (
    Reader,
    ReadOptions,
    Writing,
    format_for,
    known_encoding,
    lacking_format,
    writing_for,
)
from plank._formats import INPUT_NOTATIONS, OUTPUT_NOTATIONS, ColumnJobs, Notation, unknown_job
from plank._messages import Fault, _, quoted
from plank._notation import DATE_ORDERS

from ..console import Console, is_terminal
from ..help import RareOption, bad_value, for_click, usage_error

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Command], Command]

pass_console = click.make_pass_decorator(Console, ensure=True)

NO_END = 10**15
"""The last game of a range such as 100-."""

GAME_OPTIONS = "plank.game_options"
"""The key, in a context's `meta`, of how many times `--game` was given."""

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


def together(*decorators: Decorator[Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def converted(read: Callable[[str], Any], multiple: bool = False) -> dict[str, Any]:
    """Settings for an option whose text `read` converts. A `Fault` becomes a usage error."""

    def convert(ctx: click.Context, param: click.Parameter, given: Any) -> Any:
        try:
            return tuple(map(read, given)) if multiple else None if given is None else read(given)
        except Fault as fault:
            raise bad_value(
                _("{problem} [{code}]", problem=fault.message, code=fault.code)
            ) from None

    return {"multiple": multiple, "callback": convert}


def read_pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise bad_value(
            _("{text} needs a tag's name, '=' and a value, as in PlayerA=Ana", text=repr(text))
        )
    return name.strip(), value


def tag_name(text: str) -> str:
    from plank._records.requests import require_tag  # Few commands need it.

    require_tag(text.strip())
    return text.strip()


def _ranges(
    ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]
) -> tuple[range, ...]:
    ranges, ctx.meta[GAME_OPTIONS] = [], len(texts)
    for part in (part.strip() for text in texts for part in text.split(",")):
        found = re.fullmatch("([0-9]{1,15})?(-)?([0-9]{1,15})?", part)
        if found and part.strip("-") and (found[2] or not found[3]):
            first = int(found[1] or 1)
            last = int(found[3] or NO_END) if found[2] else first
            if 1 <= first <= last:
                ranges.append(range(first, last + 1))
                continue
        raise bad_value(
            _("{text} is not a game number or a range such as 3, 5-9 or 100-", text=repr(part))
        )
    return tuple(ranges)


def _encoding(name: str) -> str:
    if not known_encoding(name):
        raise bad_value(
            _("{name} is not a text encoding; try utf-8, cp1252 or latin-1", name=repr(name))
        )
    return name


def _columns(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> ColumnJobs:
    jobs = []
    for value in values:
        heading, _sign, job = value.rpartition("=")
        if not heading.strip():
            raise bad_value(
                _(
                    '{text} is not a heading and a job, such as "Your name=PlayerA"',
                    text=quoted(value),
                )
            )
        jobs.append((heading, job))
    if problem := unknown_job(jobs):
        raise bad_value(problem)
    return tuple(jobs)


def _colour(ctx: click.Context, param: click.Parameter, when: str | None) -> None:
    if when:
        ctx.ensure_object(Console).colour_choice = when


colour_option = together(
    click.option(
        "--color",
        cls=RareOption,
        type=choice("auto", "always", "never"),
        expose_value=False,
        callback=_colour,
        help="When to use colour. The default, auto, is on a terminal unless NO_COLOR is set.",
    )
)

jobs_option = together(
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(0, 256),
        metavar="N",
        callback=lambda ctx, param, jobs: 1 if jobs is None else jobs or os.cpu_count() or 1,
        help="Work in N processes, with the same output; 0 is one for each core.",
    )
)

date_order_option = together(
    click.option(
        "--date-order",
        type=choice(*DATE_ORDERS),
        help="Whether the day or the month comes first in a date such as 03/04/2026.",
    )
)

paper_option = together(
    click.option(
        "--paper", type=choice("a4", "letter"), help="The size of a PDF's pages. The default is a4."
    )
)

# Input

_read_options = together(
    click.option(
        "--game",
        "games",
        metavar="RANGES",
        multiple=True,
        callback=_ranges,
        help="By number in the input, such as 3, 5-9 or 1,100-.",
    ),
    click.option(
        "--column",
        "columns",
        metavar="HEADING=JOB",
        multiple=True,
        callback=_columns,
        help="What a sheet's column holds: move, result, PlayerA or any heading that plank knows.",
    ),
    click.argument("files", nargs=-1, type=PATH, metavar="[FILE]..."),
    click.option(
        "--from",
        "notation",
        cls=RareOption,
        type=choice(*INPUT_NOTATIONS),
        help="The input's notation, if recognising it goes wrong.",
    ),
    click.option(
        "--encoding",
        cls=RareOption,
        metavar="NAME",
        help="The input's encoding, if not UTF-8, UTF-16 or Windows-1252.",
        **converted(_encoding),
    ),
)


def may_read_games(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command `reader`, made from every option that is a field of `ReadOptions`."""

    @wraps(command)
    def with_reader(**values: Any) -> None:
        names = [each.name for each in fields(ReadOptions) if each.name in values]
        options = ReadOptions(**{name: values.pop(name) for name in names})
        command(reader=Reader(options), **values)

    return _read_options(with_reader)


def reads_games(command: Callable[..., None]) -> Callable[..., None]:
    """As `may_read_games`, for a command that has nothing to do without input."""

    @wraps(command)
    def with_input(reader: Reader, **values: Any) -> None:
        require_input(reader)
        command(reader=reader, **values)

    return may_read_games(with_input)


def require_input(reader: Reader) -> None:
    if not reader.options.files and is_terminal(sys.stdin):
        message = _(
            "there is no input. Name a file, or pipe a record in:\n"
            "  plank example | plank {command}",
            command=click.get_current_context().info_name,
        )
        raise usage_error(message)


in_place_option = together(
    click.option("-i", "--in-place", is_flag=True, help="Rewrite the files, and print nothing.")
)


def require_files(reader: Reader, destination: str | None, writing: Writing) -> None:
    """For `--in-place`."""
    if destination or writing.notation:
        raise usage_error(_("--in-place does not go with -o or --to"))
    if reader.inputs.has_a_stream():
        raise usage_error(_("--in-place needs files, and cannot change standard input or a pipe"))


# Output. Click comes to an option that was not given after all that were, so the callbacks of
# --to and --format can look at -o.


def _destination(ctx: click.Context, param: click.Parameter, path: str | None) -> str | None:
    formats = [
        name
        for each in ctx.command.params
        if {"--to", "--format"} & {*each.opts} and isinstance(each.type, click.Choice)
        for name in each.type.choices
    ]
    if not ctx.resilient_parsing:
        ctx.ensure_object(Console).show(lacking_format(path, formats))
    return path


def _named_output(ctx: click.Context) -> str | None:
    path = ctx.params.get("destination")
    return path if isinstance(path, str) else None


writes = together(
    click.option(
        "-o",
        "--output",
        "destination",
        type=PATH,
        metavar="FILE",
        callback=_destination,
        help="Write to FILE, which is replaced in one step. .gz, .bz2 and .xz compress.",
    ),
    colour_option,
)


def to_option(
    like_input: bool = True, notations: tuple[Notation, ...] = OUTPUT_NOTATIONS
) -> Callable[[Command], Command]:
    """Gives a command `writing`, from `--to` or else from the output's name."""
    return click.option(
        "--to",
        "writing",
        type=choice(*notations),
        callback=lambda ctx, param, asked: writing_for(_named_output(ctx), asked),
        help="The default follows the name of the output file, and is otherwise like the input."
        if like_input
        else "The default follows the name of the output file, and is otherwise short.",
    )


def format_option(*names: str) -> Callable[[Command], Command]:
    """Gives a command `form`, from `--format`, the output's name, or else the first of these."""

    def chosen(ctx: click.Context, param: click.Parameter, asked: str | None) -> str:
        promised = format_for(_named_output(ctx))
        return asked or (promised if promised and promised in names else names[0])

    return click.option(
        "--format",
        "form",
        type=choice(*names),
        callback=chosen,
        help="The default follows the name of the output file, and is otherwise the first.",
    )
