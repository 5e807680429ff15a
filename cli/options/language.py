"""Choosing the language: `--lang` before or after the command, or else `PLANK_LANG`."""

import os
from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile
from typing import Any

import click

from plank._messages import Language, Locale, _, any_of, best_match, locales

from ..console import Console
from ..help import usage_error
from .common import Command, choice

_VARIABLE = "PLANK_LANG"
_TYPED = "plank.lang_was_typed"
_DESCRIPTION = "The language of messages. The default is PLANK_LANG, or else the system's."


def asked_for(arguments: Sequence[str]) -> Locale | None:
    """What `--lang` or `PLANK_LANG` seems to ask for, before the command line is parsed.

    Help and usage errors need this, as they may come before Click has reached `--lang`.
    """
    names = [os.environ.get(_VARIABLE, "")]
    for word, following in pairwise([*takewhile(lambda word: word != "--", arguments), ""]):
        if word == "--lang":
            names.append(following)
        elif word.startswith("--lang="):
            names.append(word.removeprefix("--lang="))
    return best_match(reversed(names))


def _from_environment() -> Locale | None:
    name = os.environ.get(_VARIABLE, "").strip()
    locale = best_match([name])
    if name and not locale:
        known = any_of(locales())
        raise usage_error(_("PLANK_LANG is {name!r}; set it to {known}", name=name, known=known))
    return locale


def _choose(ctx: click.Context, param: click.Parameter, name: str | None) -> Language | None:
    console = ctx.ensure_object(Console)
    if name:
        ctx.meta[_TYPED] = True
        console.chosen_locale = Locale(name)
    elif not (_TYPED in ctx.meta or isinstance(ctx.command, click.Group)):
        console.chosen_locale = _from_environment()
    return console.letters


def _settings() -> dict[str, Any]:
    # Eager, so that the other options' complaints are in this language.
    return {"type": choice(*locales()), "callback": _choose, "is_eager": True}


def messages_option() -> click.Option:
    """`--lang`, for the group and for each command that has no letters to choose."""
    return click.Option(["--lang"], expose_value=False, help=_DESCRIPTION, **_settings())


def language_option(description: str) -> Callable[[Command], Command]:
    """`--lang`, for a command that takes the letters which go with it as `language`."""
    return click.option("--lang", "language", help=description, **_settings())


letters_option = language_option(
    "The language of messages, and of the colour letters. "
    "By default each game keeps its own letters."
)
