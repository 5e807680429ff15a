"""The options that let other people's engines take a seat."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence

import click

from plank._engine import LEVELS
from plank._engine.playing import Program
from plank._messages import _, quoted

from ..console import Console
from ..help import bad_value
from .common import Seconds, together

HUMAN = "human"

_ENGINES = "plank.engines"


def known_programs() -> dict[str, Program]:
    """The levels, and the engines on this command line, by their names in lower case."""
    engines: dict[str, Program] = click.get_current_context().meta.get(_ENGINES, {})
    return {name: Program(name) for name in LEVELS} | engines


def words_of(command: str, keeps_backslashes: bool = os.name == "nt") -> list[str]:
    """Split at spaces, except within quotes. On Windows a backslash is part of a path."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if keeps_backslashes:
        lexer.escape = ""
    return list(lexer)


def _read_engine(text: str) -> Program:
    name, _equals, command = (part.strip() for part in text.partition("="))
    try:
        words = words_of(command)
    except ValueError:
        raise bad_value(
            _("{command} has a quote that is not closed", command=quoted(command))
        ) from None
    if not (words and re.fullmatch(r"\w[\w.+-]*", name)):
        raise bad_value(
            _(
                "{text} needs a name of one word, '=' and a command, as in 'mine=python bot.py'",
                text=quoted(text),
            )
        )
    if not (program := shutil.which(words[0])):
        raise bad_value(_("there is no program {name} that can be run", name=repr(words[0])))
    return Program(name, (program, *words[1:]))


def _keep_engines(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> None:
    engines = ctx.meta[_ENGINES] = {}
    for engine in map(_read_engine, texts):
        if engine.name.lower() in (HUMAN, *known_programs()):
            raise bad_value(_("the name {name} is already in use", name=quoted(engine.name)))
        engines[engine.name.lower()] = engine


engine_options = together(
    click.option(
        "--engine",
        metavar="NAME=COMMAND",
        multiple=True,
        is_eager=True,  # Other options use its names.
        expose_value=False,
        callback=_keep_engines,
        help="A UGI engine and the command that starts it. NAME then works like a level.",
    ),
    click.option(
        "--move-time",
        "seconds",
        type=Seconds(),
        metavar="S",
        help="Seconds for each move of a program. By default an engine has 1, "
        "and a level has no limit.",
    ),
)


def remark_on_unused(console: Console, seated: Sequence[Program | None]) -> None:
    for program in known_programs().values():
        if program.command and program not in seated:
            console.remark(
                _("the engine {name} has no seat, so it does not play", name=program.name)
            )
