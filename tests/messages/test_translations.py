"""Each catalogue is complete, current and safe to fill in."""

import re
from functools import cache
from string import Formatter

import pytest
import update_translations
from babel.messages import Catalog, Message
from update_translations import CATALOGUES, compiled, forms, source_path, untranslated

STALE = "run scripts/update_translations.py, and translate what it adds"

load, template = cache(update_translations.load), cache(update_translations.template)
each_language = pytest.mark.parametrize(
    "locale", sorted(path.name for path in CATALOGUES.iterdir())
)


def places(text):
    """Each `{name}`, with its conversion and format. None for a text that is not a template."""
    try:
        return {place[1:] for place in Formatter().parse(text) if place[1] is not None}
    except ValueError:
        return None


def options(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*[a-z]", text))


def flaws(message):
    """How a translation is wrongly filled in."""
    english, found = forms(message.id), []
    for index, text in enumerate(forms(message.string)):
        source = english[min(index, len(english) - 1)]
        needed, used = places(source), places(text)
        if needed is not None and text:
            # A singular may say "one" for its count, or show the count where the English does not.
            optional = {("count", "", None)} if message.pluralizable and index == 0 else set()
            if used is None or (used ^ needed) - optional:
                found.append("places")
        if text and options(text) != options(source):
            found.append("options")
        if text.strip() and (text != text.strip()) != (source != source.strip()):
            found.append("spaces")
    return found


@each_language
def test_nothing_is_missing(locale):
    assert [message.id for message in untranslated(load(locale))] == []


@each_language
def test_nothing_is_wrongly_filled_in(locale):
    messages = [message for message in load(locale) if message.id]
    assert {each.id: flaws(each) for each in messages if flaws(each)} == {}


@each_language
def test_the_compiled_catalogue_is_current(locale):
    assert source_path(locale).with_suffix(".mo").read_bytes() == compiled(load(locale)), STALE


@pytest.mark.slow
@each_language
def test_the_catalogue_has_exactly_the_messages_of_the_source(locale):
    def keys(catalogue):
        return {(each.context, *forms(each.id)) for each in catalogue}

    assert keys(load(locale)) == keys(template()), STALE


@pytest.mark.parametrize(
    ("english", "translation", "expected"),
    [
        ("Row {row}", "Fila {row}", []),
        ("Row {row}", "Fila {fila}", ["places"]),
        ("Row {row}", "Fila", ["places"]),
        ("Row {row}", "Fila {row", ["places"]),
        ("Row {row}", "Fila {row:d}", ["places"]),
        ("close it with }}", "ciérralo con }", ["places"]),
        ("use --game", "usa --partida", ["options"]),
        ("Draw", "Tablas\n", ["spaces"]),
        (("{count} game", "{count} games"), ("una partida", "{count} partidas"), []),
        (("{count} game", "{count} games"), ("una partida", "partidas"), ["places"]),
    ],
)
def test_flaws_are_noticed(english, translation, expected):
    assert flaws(Message(english, translation)) == expected


def test_empty_and_fuzzy_translations_count_as_missing():
    catalogue = Catalog("es")
    catalogue.add("done", "hecho")
    catalogue.add("empty", "")
    catalogue.add("reworded", "viejo", flags=["fuzzy"])
    catalogue.add(("game", "games"), ("partida", ""))
    assert [each.id for each in untranslated(catalogue)] == ["empty", "reworded", ("game", "games")]
