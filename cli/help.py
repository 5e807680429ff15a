"""Help and usage errors, in the reader's language.

Commands are written with plain English help. `translated` makes a copy of one in another language,
and scripts/update_translations.py finds the texts to translate by watching it do so.
"""

import gettext
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from inspect import cleandoc
from typing import TypeVar

import click
from click.types import FloatParamType, IntParamType

from plank._messages import CATALOGUES, ENGLISH, Locale, Message, _, catalogue

AnyCommand = TypeVar("AnyCommand", bound=click.Command)
Translate = Callable[[str, str | None], str]
"""Takes an English text and its gettext context, if it has one."""

PLACEHOLDER = "stands for a value in help"
_EXAMPLE = "example"
_NUMBER = "'x' is not a valid ..."
_CAPITALS = re.compile(r"\b[A-Z]{2,}(?: [A-Z]{2,})*\b")
_AS_WRITTEN = "\b\n"
"""Starts a paragraph that Click does not rewrap."""


def for_click(message: Message) -> str:
    """In the language of help and usage errors, which is known before any option is read."""
    context = click.get_current_context(silent=True)
    return message.text(getattr(context.find_root().command, "locale", None) if context else None)


def usage_error(message: Message) -> click.UsageError:
    return click.UsageError(for_click(message))


def bad_value(message: Message) -> click.BadParameter:
    """For an option's callback to raise."""
    return click.BadParameter(for_click(message))


class RareOption(click.Option):
    """An option that few people need, which help lists under a heading of its own."""


class Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        for is_rare, heading in (False, _("Options")), (True, _("Less common options")):
            own = [each for each in options if isinstance(each, RareOption) == is_rare]
            if rows := [row for option in own if (row := option.get_help_record(ctx))]:
                with formatter.section(for_click(heading)):
                    formatter.write_dl(rows)


@contextmanager
def click_speaking(locale: Locale | None) -> Iterator[None]:
    """Click asks gettext's global domain, which takes its language from the environment."""
    if locale in (None, ENGLISH):
        yield
        return
    domain, language = gettext.textdomain(), os.environ.get("LANGUAGE")
    gettext.bindtextdomain(gettext.textdomain("plank"), CATALOGUES)
    os.environ["LANGUAGE"] = str(locale)
    try:
        yield
    finally:
        gettext.textdomain(domain)
        if language is None:
            del os.environ["LANGUAGE"]
        else:
            os.environ["LANGUAGE"] = language


def translator(locale: Locale) -> Translate:
    texts = catalogue(locale)
    return lambda text, context: texts.pgettext(context, text) if context else texts.gettext(text)


def translated(command: AnyCommand, translate: Translate) -> AnyCommand:
    """A copy, with its help and the names for its values, such as FILE, translated."""
    command, names = copy(command), {}

    def named(metavar: str) -> str:
        names.update({name: translate(name, PLACEHOLDER) for name in _CAPITALS.findall(metavar)})
        return renamed(metavar)

    def renamed(text: str) -> str:
        return _CAPITALS.sub(lambda match: names.get(match[0], match[0]), text)

    def said(text: str) -> str:
        return renamed(translate(text, None))

    command.options_metavar = named(command.options_metavar or "")
    if isinstance(command, click.Group):
        command.subcommand_metavar = named(command.subcommand_metavar)
    command.params = [copy(parameter) for parameter in command.params]
    for parameter in command.params:
        if not (isinstance(parameter, click.Option) and (parameter.is_flag or parameter.count)):
            parameter.metavar = named(parameter.make_metavar(click.Context(command)))
        if isinstance(parameter.type, IntParamType | FloatParamType):
            parameter.type = copy(parameter.type)
            parameter.type.name = translate(parameter.type.name, _NUMBER)
    for parameter in command.params:
        if isinstance(parameter, click.Option) and parameter.help:
            parameter.help = said(parameter.help)
    paragraphs = cleandoc(command.help or "").split("\n\n")
    # The first line is left empty, as `cleandoc` would take no account of its indent.
    command.help = "\n" + "\n\n".join(
        _paragraph(text, said, translate) for text in paragraphs if text
    )
    return command


def _paragraph(text: str, said: Callable[[str], str], translate: Translate) -> str:
    if not text.startswith(_AS_WRITTEN):
        return said(" ".join(text.split()))
    heading, _end, rest = text.removeprefix(_AS_WRITTEN).partition("\n")
    if heading in ("Example:", "Examples:"):  # Each has its own names of files, tags and colours.
        examples = (f"  {translate(line.strip(), _EXAMPLE)}" for line in rest.splitlines())
        return _AS_WRITTEN + "\n".join([said(heading), *examples])
    return _AS_WRITTEN + said(text.removeprefix(_AS_WRITTEN))
