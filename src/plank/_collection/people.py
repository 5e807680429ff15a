"""Who played: one person under the several ways in which a name gets typed."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from plank._messages.safe_text import quoted
from plank._messages.translation import Message, _, all_of
from plank._records.game import Game
from plank._records.tag_names import PLAYER_TAGS

_CACHED_NAMES = 4096
_INVISIBLE = "[\xad\u200b\u2060\ufeff]"

Sighting = tuple[str, str]
"""A person who is being looked for, and a name like theirs in some game."""


def names_in(game: Game) -> tuple[str, ...]:
    """As typed, by seat. A seat without a name has an empty one."""
    return tuple([game.tag(tag) or "" for tag in PLAYER_TAGS[: game.start.players]])


def is_unknown(text: str) -> bool:
    """Whether a tag's text only stands in for what nobody knows, as "?" does in chess."""
    return not text.strip("?.-/ ")


@lru_cache(_CACHED_NAMES)
def tidy(name: str) -> str:
    """With its accents composed, and single spaces between its words."""
    return " ".join(unicodedata.normalize("NFC", re.sub(_INVISIBLE, "", name)).split())


@lru_cache(_CACHED_NAMES)
def person(name: str) -> str:
    """The same for all spellings of a name. Capitals and spaces do not count, but accents do."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", tidy(name)).casefold())


@lru_cache(_CACHED_NAMES)
def without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def sightings(game: Game, people: Iterable[str]) -> list[Sighting]:
    """The names in a game that are some people's, or would be but for accents."""
    return [
        (who, tidy(name))
        for who in people
        for name in names_in(game)
        if without_accents(person(name)) == without_accents(who)
    ]


def kept_apart(names: Iterable[str]) -> Message:
    return _(
        "{names} differ only by an accent, and are taken for different players; "
        "`plank edit --rename` can join them",
        names=all_of(map(quoted, names)),
    )


class Roster:
    """The people in a collection, each with the spellings of their name."""

    def __init__(self) -> None:
        self._spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, name: str, games: int = 1) -> str:
        """Returns the person."""
        self._spellings[person(name)][tidy(name)] += games
        return person(name)

    def name(self, who: str) -> str:
        """A person's commonest spelling or, of those, the first."""
        return self._spellings[who].most_common(1)[0][0]

    def warnings(self) -> list[Message]:
        alike = defaultdict(list)
        for who in self._spellings:
            alike[without_accents(who)].append(self.name(who))
        return [kept_apart(names) for names in alike.values() if len(names) > 1]
