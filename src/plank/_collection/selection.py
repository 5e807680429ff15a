"""Selecting the games of a collection, and saying what a name or a date may have missed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from plank._files.reading import Context, Event, Reader
from plank._files.writing import Writing
from plank._formats.writing import Written
from plank._messages.notices import Notice, remark, warning
from plank._messages.safe_text import quoted
from plank._messages.translation import _, ngettext
from plank._records.game import Game

from .criteria import Criteria
from .equivalence import fingerprint
from .groups import Group, groups_of
from .people import Sighting, kept_apart, person, sightings


class Selected(NamedTuple):
    groups: list[Group]
    written: Written


class _Seen(NamedTuple):
    selected: Selected | None
    """None for a game that is not selected, but about which there is something to say."""
    fingerprint: bytes
    sightings: list[Sighting]
    is_undated: bool


@dataclass(frozen=True)
class Selection:
    """The task of `plank filter`."""

    criteria: Criteria
    unique: bool
    rename_colours: bool
    writing: Writing | None
    """None if the games are only counted."""
    split_by: str | None

    @cached_property
    def _people(self) -> frozenset[str]:
        return frozenset(map(person, self.criteria.played_by + self.criteria.won_by))

    def __call__(self, game: Game, context: Context) -> _Seen | None:
        meets = self.criteria.meets(game, context.number)
        seen = sightings(game, self._people)
        if bool(meets) == self.criteria.invert:
            return _Seen(None, b"", seen, meets is None) if seen or meets is None else None
        selected = Selected(
            groups_of(game, self.split_by) if self.split_by else [],
            self.writing.write(game, context) if self.writing else Written([]),
        )
        mark = fingerprint(game, self.rename_colours) if self.unique else b""
        return _Seen(selected, mark, seen, meets is None)


def selected_games(reader: Reader, selection: Selection) -> Iterator[Event | Selected]:
    """Of repeats, only the first."""
    watch = NameWatch(selection.criteria.played_by + selection.criteria.won_by)
    fingerprints, undated = set(), 0
    for game in reader.read(selection):
        if not isinstance(game, _Seen):
            yield game
            continue
        watch.add(game.sightings)
        undated += game.is_undated
        if game.selected and not (game.fingerprint and game.fingerprint in fingerprints):
            fingerprints.add(game.fingerprint)
            yield game.selected
    yield from watch.lookalikes()
    if undated:
        message = ngettext(
            "{count} game is taken to be outside the dates, since its own is vague or unreadable",
            "{count} games are taken to be outside the dates, since theirs are vague or unreadable",
            undated,
        )
        yield remark(message)


class NameWatch:
    """Tells when a name in an option matches nobody, or nearly matches somebody."""

    def __init__(self, names: Iterable[str], known: Iterable[str] = ()) -> None:
        """`known` are other names that the user has typed, and so needs no warning about."""
        self._wanted = {person(name): name for name in names}
        self._known = {*self._wanted, *map(person, known)}
        self._seen: dict[str, dict[str, str]] = {who: {} for who in self._wanted}
        """For each person wanted, the people like them who have played, each with a spelling."""

    def add(self, sightings: Iterable[Sighting]) -> None:
        for who, name in sightings:
            self._seen[who].setdefault(person(name), name)

    def lookalikes(self) -> Iterator[Notice]:
        for who, name in self._wanted.items():
            seen = self._seen[who]
            if others := [seen[other] for other in seen if other not in self._known]:
                yield warning(kept_apart([name, *others]))

    def absences(self) -> Iterator[Notice]:
        for who, name in self._wanted.items():
            if who not in self._seen[who]:
                yield remark(_("no game has a player called {name}", name=quoted(name)))
