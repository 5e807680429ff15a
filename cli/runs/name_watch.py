"""Telling the user when a name in an option matches nobody, or nearly matches somebody."""

from collections.abc import Iterable

from plank._collection.people import Sighting, kept_apart, person
from plank._messages.safe_text import quoted
from plank._messages.translation import _

from ..console import Console


class NameWatch:
    def __init__(self, names: Iterable[str], known: Iterable[str] = ()) -> None:
        """`known` are other names that the user has typed, and so needs no warning about."""
        self._wanted = {person(name): name for name in names}
        self._known = {*self._wanted, *map(person, known)}
        self._seen: dict[str, dict[str, str]] = {who: {} for who in self._wanted}
        """For each person wanted, the people like them who have played, each with a spelling."""

    def add(self, sightings: Iterable[Sighting]) -> None:
        for who, name in sightings:
            self._seen[who].setdefault(person(name), name)

    def report_lookalikes(self, console: Console) -> None:
        for who, name in self._wanted.items():
            seen = self._seen[who]
            if others := [seen[other] for other in seen if other not in self._known]:
                console.warn(kept_apart([name, *others]))

    def report_absences(self, console: Console) -> None:
        for who, name in self._wanted.items():
            if who not in self._seen[who]:
                console.remark(_("no game has a player called {name}", name=quoted(name)))
