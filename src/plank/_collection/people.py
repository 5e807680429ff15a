"""Who played: one person under the several ways in which a name gets typed."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from plank._messages import Message, _, all_of, quoted
from plank._records import PLAYER_TAGS, Game

_CACHED_NAMES = 4096
_INVISIBLE = "[\xad\u200b\u2060\ufeff]"
_BYES = ("bye", "descansa", "descanso", "libre")
_FIRST_IDEOGRAPH = "\u2e80"

Sighting = tuple[str, str]
"""A person who is being looked for, and a name like theirs in some game."""


def names_in(game: Game) -> tuple[str, ...]:
    """As typed, by seat. A seat without a name has an empty one."""
    return tuple([game.tag(tag) or "" for tag in PLAYER_TAGS[: game.start.players]])


def named_together(names: Iterable[str]) -> str:
    """Such as "Ana - Luis"."""
    return " - ".join(tidy(name) or "?" for name in names)


def is_unknown(text: str) -> bool:
    """Whether a tag's text only stands in for what nobody knows, as "?" does in chess."""
    return not text.strip("?.-/ ")


def is_bye(text: str) -> bool:
    """Whether a name, or a Termination tag, says that there was no opponent."""
    return person(text).strip("()-. ") in _BYES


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


@lru_cache(_CACHED_NAMES)
def _plain(name: str) -> str:
    """The same for names that are probably one person's: in ASCII, with the surname last."""
    name = person(name)
    if not name.isascii():
        from anyascii import anyascii

        # Many different Chinese names have the same sound, so those are left as they are.
        name = "".join(anyascii(each) if each < _FIRST_IDEOGRAPH else each for each in name)
    surname, _comma, given = name.lower().replace("`", "'").partition(",")
    return " ".join([*given.split(), *surname.split()])


def sightings(game: Game, people: Iterable[str]) -> list[Sighting]:
    """The names in a game that are some people's, or look like theirs."""
    return [
        (who, tidy(name))
        for who in people
        for name in names_in(game)
        if _plain(name) == _plain(who)
    ]


def kept_apart(names: list[str]) -> Message:
    if len({without_accents(person(name)) for name in names}) > 1:
        return _(
            "{names} look like one name, but are taken for different players; "
            "`plank edit --rename` can join them",
            names=all_of(map(quoted, names)),
        )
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
            alike[_plain(who)].append(self.name(who))
        return [kept_apart(names) for names in alike.values() if len(names) > 1]
