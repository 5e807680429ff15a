"""Choosing the language."""

from collections.abc import Callable

import click

from plank._messages.languages import Language, Locale, locales

from .options import Command, choice
from .session import Session


def _choose(ctx: click.Context, param: click.Parameter, name: str | None) -> Language | None:
    session = ctx.ensure_object(Session)
    if name:
        session.console.chosen_locale = Locale(name)
    return session.letters


def language_option(description: str) -> Callable[[Command], Command]:
    """`--lang`, for a command that takes the letters which go with it as `language`."""
    return click.option(
        "--lang", "language", type=choice(*locales()), callback=_choose, help=description
    )
