"""Selecting the games of a collection, and saying what a name or a date may have missed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from plank._files import Context, Event, Reader, Writing
from plank._formats import Written, read_moves
from plank._messages import LANGUAGES, Fault, Message, Notice, _, ngettext, quoted, remark, warning
from plank._notation import Date, DateOrder, Result, read_position, winning_side
from plank._records import Game, check, english_name
from plank._rules import Move, Position, seats_of, side_of

from .encounters import Encounter, copies_among, encounter
from .equivalence import Target, fingerprint, standard_opening
from .groups import Group, groups_of
from .people import Sighting, is_unknown, kept_apart, named_together, names_in, person, sightings
from .sorting import date_text, one_date


def read_opening(text: str) -> tuple[Move, ...]:
    """The moves must be legal for some number of players."""
    faults = []
    for players in "234":
        draft = read_moves(text, None)
        draft.tags, draft.result = [("Players", players)], None
        if not draft.main_line.moves:
            raise Fault("syntax", _("it has no moves"))
        try:
            return standard_opening(check(draft).main_line.moves)
        except Fault as fault:
            faults.append(fault)
    raise faults[0]


def read_target(position: str) -> Target:
    return Target(read_position(position)[0])


@dataclass(frozen=True)
class Criteria:
    """A game must meet every field that is set, and every tag. Elsewhere any one value will do."""

    tags: tuple[tuple[str, str], ...] = ()
    patterns: tuple[tuple[str, re.Pattern[str]], ...] = ()
    winners: tuple[int, ...] = ()
    results: tuple[Result, ...] = ()
    players: tuple[int, ...] = ()
    deals: tuple[Position, ...] = ()
    min_moves: int = 0
    max_moves: int | None = None
    openings: tuple[tuple[Move, ...], ...] = ()
    """Each as `standard_opening` gives it."""
    targets: tuple[Target, ...] = ()
    numbers: tuple[range, ...] = ()
    played_by: tuple[str, ...] = ()
    won_by: tuple[str, ...] = ()
    since: Date | None = None
    until: Date | None = None
    date_order: DateOrder | None = None
    invert: bool = False

    def meets(self, game: Game, number: int) -> bool | None:
        """None if it depends on a date that cannot be read, or that is too vague."""
        if not all(self._tests(game, number)):
            return False
        return self._is_in_time(game) if self.since or self.until else True

    def _is_in_time(self, game: Game) -> bool | None:
        if not (date := one_date(text := date_text(game), self.date_order)):
            return None if text else False
        first, last = date.first_day(), date.last_day()
        since = self.since.first_day() if self.since else first
        until = self.until.last_day() if self.until else last
        if last < since or until < first:
            return False
        return True if since <= first and last <= until else None

    def _tests(self, game: Game, number: int) -> Iterator[bool]:
        """The cheapest first."""
        start, moves = game.start, game.main_line.moves
        yield not self.numbers or any(number in each for each in self.numbers)
        yield not self.players or start.players in self.players
        yield not self.results or game.result in self.results
        yield self.min_moves <= len(moves)
        yield self.max_moves is None or len(moves) <= self.max_moves
        yield not self.deals or (
            not start.faces and any(start.hands == d.hands for d in self.deals)
        )
        if self.winners:
            seats = [seat for seat in self.winners if seat < start.players]
            yield winning_side(game.result) in [side_of(seat, start.players) for seat in seats]
        if self.played_by:
            yield _any_among(self.played_by, names_in(game))
        if self.won_by:
            side, names = winning_side(game.result), names_in(game)
            winners = [] if side is None else [names[at] for at in seats_of(side, start.players)]
            yield _any_among(self.won_by, winners)
        for name, value in self.tags:
            yield value in _values(game, name)
        for name, pattern in self.patterns:
            yield any(map(pattern.search, _values(game, name)))
        if self.openings:
            yield not start.faces and any(
                standard_opening(moves[: len(opening)]) == opening for opening in self.openings
            )
        yield not self.targets or any(target.first_reached(game) for target in self.targets)


def _any_among(wanted: Iterable[str], names: Iterable[str]) -> bool:
    return not set(map(person, wanted)).isdisjoint(map(person, names))


def _values(game: Game, name: str) -> list[str]:
    """A tag's value, if the game has it. A deal or position comes in each language's letters."""
    key, is_start = game.tag_name(name), english_name(name) in ("Deal", "Position")
    spellings = map(game.tags_in, LANGUAGES) if is_start else [game.tags]
    return [tags[key] for tags in spellings if key in tags]


class Selected(NamedTuple):
    groups: list[Group]
    written: Written


class _Seen(NamedTuple):
    selected: Selected | None
    """None for a game that is not selected, but about which there is something to say."""
    sightings: list[Sighting]
    is_undated: bool
    fingerprint: bytes = b""
    names: tuple[str, ...] = ()
    encounter: Encounter | None = None


@dataclass(frozen=True)
class Selection:
    """The task of `plank filter`."""

    criteria: Criteria
    unique: bool
    rename_colours: bool
    writing: Writing | None
    """None if the games are only counted."""
    split_by: str | None
    drop_copies: bool

    @cached_property
    def _people(self) -> frozenset[str]:
        return frozenset(map(person, self.criteria.played_by + self.criteria.won_by))

    def __call__(self, game: Game, context: Context) -> _Seen | None:
        meets = self.criteria.meets(game, context.number)
        seen = sightings(game, self._people)
        if bool(meets) == self.criteria.invert:
            return _Seen(None, seen, meets is None) if seen or meets is None else None
        selected = Selected(
            groups_of(game, self.split_by) if self.split_by else [],
            self.writing.write(game, context) if self.writing else Written([]),
        )
        return _Seen(
            selected,
            seen,
            meets is None,
            fingerprint(game, self.rename_colours) if self.unique else b"",
            names_in(game) if self.unique else (),
            encounter(game, context) if self.drop_copies else None,
        )


def selected_games(reader: Reader, selection: Selection) -> Iterator[Event | Selected]:
    games = _meeting_criteria(reader, selection)
    if selection.drop_copies:
        games = _without_copies(games)
    if selection.unique:
        games = _without_repeats(games)
    for game in games:
        if not isinstance(game, _Seen):
            yield game
        elif game.selected:
            yield game.selected


def _meeting_criteria(reader: Reader, selection: Selection) -> Iterator[Event | _Seen]:
    watch = NameWatch(selection.criteria.played_by + selection.criteria.won_by)
    undated = 0
    for game in reader.read(selection):
        if isinstance(game, _Seen):
            watch.add(game.sightings)
            undated += game.is_undated
        if not isinstance(game, _Seen) or game.selected:
            yield game
    yield from watch.lookalikes()
    if undated:
        message = ngettext(
            "{count} game is taken to be outside the dates, since its own is vague or unreadable",
            "{count} games are taken to be outside the dates, since theirs are vague or unreadable",
            undated,
        )
        yield remark(message)


def _without_copies(games: Iterable[Event | _Seen]) -> Iterator[Event | _Seen]:
    """The longest copy may be the last game of all, so the games wait in a temporary file."""
    import pickle
    from tempfile import TemporaryFile

    with TemporaryFile() as file:
        count = 0
        for game in games:
            if isinstance(game, _Seen):
                pickle.dump(game, file)
                count += 1
            else:
                yield game

        def waiting() -> Iterator[tuple[int, _Seen]]:
            file.seek(0)
            return ((at, pickle.load(file)) for at in range(count))

        dropped = set()
        warnings: list[Message] = []
        encounters = ((game.encounter, at) for at, game in waiting() if game.encounter)
        for at, copy in copies_among(encounters, warnings):
            dropped.add(at)
            if message := copy.warning(is_dropped=True):
                yield warning(message)
        yield from map(warning, warnings)
        yield from (game for at, game in waiting() if at not in dropped)


def _without_repeats(games: Iterable[Event | _Seen]) -> Iterator[Event | _Seen]:
    """Of games with the same moves only the first, with a warning if others played the rest."""
    players: dict[bytes, tuple[str, ...]] = {}
    pairings: dict[tuple[str, ...], tuple[str, ...]] = {}  # Each is kept once, to save memory.
    count, example = 0, None
    for game in games:
        if not isinstance(game, _Seen):
            yield game
        elif (kept := players.get(game.fingerprint)) is None:
            players[game.fingerprint] = pairings.setdefault(game.names, game.names)
            yield game
        elif not all(map(is_unknown, {*map(person, game.names)} - {*map(person, kept)})):
            count, example = count + 1, example or (game.names, kept)
    if example:
        message = ngettext(
            "--unique dropped {count} game between other players: {dropped} has the moves of "
            "{kept}; --drop-copies drops only a game that was handed in twice",
            "--unique dropped {count} games between other players, such as {dropped}, which has "
            "the moves of {kept}; --drop-copies drops only a game that was handed in twice",
            count,
            dropped=named_together(example[0]),
            kept=named_together(example[1]),
        )
        yield warning(message)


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
