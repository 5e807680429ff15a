"""The language that the user's system asks for."""

import os

from plank._messages.languages import Locale, locales


def system_locale() -> Locale | None:
    """None for English, and for a language that has no catalogue."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    code = next(filter(None, names), "")[:2]
    return next((locale for locale in locales()[1:] if locale == code), None)
