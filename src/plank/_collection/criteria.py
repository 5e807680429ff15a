"""The conditions that `plank filter` tests."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from plank._messages.languages import LANGUAGES
from plank._notation.results import Result, winning_side
from plank._records.game import Game
from plank._rules.pieces import Move, side_of
from plank._rules.position import Position

from .equivalence import Target, standard_opening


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
    invert: bool = False

    def accept(self, game: Game, number: int) -> bool:
        return all(self._tests(game, number)) != self.invert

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
        for name, value in self.tags:
            yield value in _values(game, name)
        for name, pattern in self.patterns:
            yield any(map(pattern.search, _values(game, name)))
        if self.openings:
            yield not start.faces and any(
                standard_opening(moves[: len(opening)]) == opening for opening in self.openings
            )
        yield not self.targets or any(target.reached_in(game) for target in self.targets)


def _values(game: Game, name: str) -> list[str]:
    """A tag's value, if the game has it. A deal or position comes in each language's letters."""
    name = name.lower()
    spellings = map(game.tags_in, LANGUAGES) if name in ("deal", "position") else [game.tags]
    return [value for tags in spellings for key, value in tags.items() if key.lower() == name]
