"""The two things that "language" can mean here."""

import os
from typing import Literal, NewType

Language = Literal["en", "es"]
"""The language of a record: its colour letters and its words. The grammar fixes this list."""

LANGUAGES: tuple[Language, ...] = ("en", "es")

Locale = NewType("Locale", str)
"""The language of sentences for people. Any language that has a catalogue will do."""

ENGLISH = Locale("en")
CATALOGUES = os.path.join(os.path.dirname(__file__), "locale")


def catalogue_path(locale: str) -> str:
    return os.path.join(CATALOGUES, locale, "LC_MESSAGES", "plank.mo")


def locales() -> list[Locale]:
    """English, then each language that has a compiled catalogue."""
    names = sorted(os.listdir(CATALOGUES))
    return [ENGLISH, *(Locale(name) for name in names if os.path.exists(catalogue_path(name)))]


def letters_of(locale: Locale | None) -> Language | None:
    """The letters that go with a language, if the notation has any."""
    return next((language for language in LANGUAGES if language == locale), None)
