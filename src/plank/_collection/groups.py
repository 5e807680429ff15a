"""Dividing games by a tag or by player, and naming a file for each group."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from plank._records.game import Game
from plank._records.tag_names import PLAYER_TAGS, english_name

from .people import is_unknown, names_in, person, tidy

_LONGEST_LABEL = 80
"""Bytes, which leaves room for the rest of a name on any file system."""
_NO_LABEL = "unknown"


class Group(NamedTuple):
    key: str
    """Empty for the games that have no value."""
    text: str
    """As it was typed."""
    is_person: bool


def groups_of(game: Game, by: str) -> list[Group]:
    """Those that a game belongs to. `by` is a tag's name, or "player" for each of its players."""
    if by.lower() == "player":
        names: Iterable[str] = names_in(game)
    elif english_name(by) in PLAYER_TAGS:
        names = [game.tag(by) or ""]
    else:
        value = game.tags_in("en").get(game.tag_name(by), "")
        return [Group(value, value, False)]
    people = {person(name): tidy(name) for name in names if not is_unknown(person(name))}
    return [Group(who, name, True) for who, name in people.items()] or [Group("", "", False)]


class Labels:
    """Gives each group a part of a file's name, which is its own even where case does not count.

    A label has only letters, digits and hyphens, so it cannot name a folder or change a suffix.
    """

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._tries: dict[str, int] = {}

    def new(self, text: str) -> str:
        words = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in text)
        label = unicodedata.normalize("NFC", re.sub(" +", "-", words.strip()))
        plain = label = label.encode()[:_LONGEST_LABEL].decode(errors="ignore") or _NO_LABEL
        while _folded(label) in self._taken:
            self._tries[plain] = self._tries.get(plain, 1) + 1
            label = f"{plain}-{self._tries[plain]}"
        self._taken.add(_folded(label))
        return label


def _folded(label: str) -> str:
    """Windows compares names in upper case, and macOS with their case folded."""
    return person(label.upper())
