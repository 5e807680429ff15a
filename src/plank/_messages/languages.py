"""The two things that "language" can mean here, and the one that the system asks for."""

import os
import re
import sys
from collections.abc import Iterable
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


_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_NO_LANGUAGE = ("C", "POSIX")


def best_match(names: Iterable[str]) -> Locale | None:
    """The first of some names, such as `es_MX.UTF-8` or `es-419`, that plank can speak."""
    for name in names:
        tag = re.split("[.@]", name.strip())[0].replace("-", "_").lower()
        known = {locale.lower(): locale for locale in locales()}
        if found := known.get(tag) or known.get(tag.partition("_")[0]):
            return found
    return None


def system_locale() -> Locale | None:
    """None for English, and for a language that has no catalogue."""
    # As with GNU's programs, LC_ALL=C gives a script English on a desktop that sets LANGUAGE.
    if os.environ.get("LC_ALL") in _NO_LANGUAGE:
        return None
    setting = next(filter(None, map(os.environ.get, _VARIABLES)), None) or _windows_language()
    found = best_match(setting.split(":"))
    return None if found == ENGLISH else found


def _windows_language() -> str:
    """The language of the user's menus. Empty on other systems."""
    name = ""
    if sys.platform == "win32":
        import ctypes

        kernel, buffer = ctypes.windll.kernel32, ctypes.create_unicode_buffer(85)
        kernel.LCIDToLocaleName(kernel.GetUserDefaultUILanguage(), buffer, len(buffer), 0)
        name = buffer.value
    return name
