"""The conditions that `plank filter` tests."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from plank._messages.languages import LANGUAGES
from plank._notation.dates import Date, DateOrder
from plank._notation.results import Result, winning_side
from plank._records.game import Game
from plank._records.tag_names import english_name
from plank._rules.pieces import Move, seats_of, side_of
from plank._rules.position import Position

from .equivalence import Target, standard_opening
from .ordering import date_text, one_date
from .people import names_in, person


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
