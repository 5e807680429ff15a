"""Sentences for people. Each is kept as data until it is known who will read it.

One run can need two languages: the reader's on standard error, and English in a pipe. So `_` and
its kin translate nothing. They make a `Message`, and whatever prints it calls `Message.text`.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from gettext import GNUTranslations, NullTranslations
from typing import NamedTuple

from .languages import Language, Locale, catalogue_path


@cache
def catalogue(locale: Locale | Language | None) -> NullTranslations:
    """English needs no file."""
    if locale is None or locale == "en":
        return NullTranslations()
    with open(catalogue_path(locale), "rb") as file:
        return GNUTranslations(file)


class Message(NamedTuple):
    """An English sentence with named places, and what goes in them."""

    template: str
    arguments: Mapping[str, object]
    plural: str = ""
    """The sentence for an argument `count` other than 1."""
    context: str = ""

    def text(self, locale: Locale | Language | None) -> str:
        """The finished sentence. None gives English."""
        translations = catalogue(locale)
        values = {name: in_language(value, locale) for name, value in self.arguments.items()}
        if self.plural and isinstance(count := values["count"], int):
            template = translations.ngettext(self.template, self.plural, count)
            values["count"] = grouped(count, locale)
        elif self.context:
            template = translations.pgettext(self.context, self.template)
        else:
            template = translations.gettext(self.template)
        return template.format_map(values)

    def __str__(self) -> str:
        return self.text(None)


class Joined(NamedTuple):
    """An argument made of several items, any of which may be a message."""

    separator: str
    items: Sequence[object]


def in_language(value: object, locale: Locale | Language | None) -> object:
    """An argument of a message, translated if it is itself for people."""
    if isinstance(value, Joined):
        return value.separator.join(str(in_language(item, locale)) for item in value.items)
    return value.text(locale) if isinstance(value, Message) else value


def _(template: str, /, **arguments: object) -> Message:
    """A whole sentence. A brace that is meant as a brace is doubled, as for `str.format`."""
    return Message(template, arguments)


def ngettext(singular: str, plural: str, count: int, /, **arguments: object) -> Message:
    """A sentence that depends on a number, which it may show as `{count}`."""
    return Message(singular, {**arguments, "count": count}, plural)


def pgettext(context: str, template: str, /, **arguments: object) -> Message:
    """A short text that could be translated in more than one way."""
    return Message(template, arguments, context=context)


def grouped(number: int, locale: Locale | Language | None) -> str:
    """Such as 12,000."""
    return f"{number:,}".replace(",", pgettext("between thousands", ",").text(locale))


def decimal(number: str, locale: Locale | Language | None) -> str:
    """A number that is written with a point, such as 1.5, as a language writes it."""
    return number.replace(".", pgettext("before decimals", ".").text(locale))


def all_of(items: Iterable[object]) -> Message | Joined:
    """Such as "a, b and c"."""
    *others, last = items
    if not others:
        return Joined("", [last])
    return _("{items} and {last}", items=Joined(", ", others), last=last)


def any_of(items: Iterable[object]) -> Message | Joined:
    """Such as "a, b or c"."""
    *others, last = items
    if not others:
        return Joined("", [last])
    return _("{items} or {last}", items=Joined(", ", others), last=last)
