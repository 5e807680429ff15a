"""A tournament's table: points, tie-breaks, ranks and ratings."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from plank._notation.results import UNFINISHED, Result, winning_side
from plank._records.game import Game
from plank._rules.pieces import sides

from .ordering import natural_key
from .people import Roster, is_unknown, names_in, person
from .ratings import Estimate, Pairing, rate

Encounter = tuple[tuple[str, ...], Result]
"""What the table needs from one game: the names by seat, as typed, and the result."""

Apart = Literal["unfinished", "unnamed", "self_play"]
"""Why a game does not count."""

APART: tuple[Apart, ...] = ("unfinished", "unnamed", "self_play")


def encounter(game: Game) -> Encounter:
    return names_in(game), game.result


@dataclass(slots=True)
class Row:
    name: str
    rank: int = 0
    """Players who are level on points and on the tie-break share one."""
    wins: int = 0
    draws: int = 0
    losses: int = 0
    points: Fraction = Fraction(0)
    tiebreak: Fraction = Fraction(0)
    rating: Estimate = Estimate(0, 0, 0)  # noqa: RUF009
    against: dict[str, Fraction] = field(default_factory=dict)
    """The points made against each opponent, by name."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def figures(self) -> dict[str, Any]:
        return {
            "rank": self.rank,
            "name": self.name,
            "games": self.games,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "points": _decimal(self.points),
            "tiebreak": _decimal(self.tiebreak),
            **_interval("rating", self.rating),
        }


def _decimal(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else round(float(value), 4)


def _interval(name: str, estimate: Estimate) -> dict[str, int]:
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


class Standings(NamedTuple):
    rows: list[Row]
    """The best first."""
    games: int
    """Those that count."""
    apart: Counter[Apart]
    advantages: dict[int, Estimate]
    """What seat A is worth in rating points, by the number of players."""
    seats_changed: bool
    """Whether anyone has played both on the side of seat A and against it."""
    roster: Roster

    def figures(self, cross: bool) -> dict[str, Any]:
        """As `standings --format json` gives them."""
        players = [row.figures() for row in self.rows]
        for player, row in zip(players, self.rows, strict=True) if cross else ():
            made = (row.against.get(other.name) for other in self.rows)
            player["cross"] = [None if each is None else _decimal(each) for each in made]
        return {
            "games": self.games,
            **{why: self.apart[why] for why in APART},
            "seats_changed": self.seats_changed,
            "first_seat": [
                {"players": size, **_interval("advantage", advantage)}
                for size, advantage in self.advantages.items()
            ],
            "players": players,
        }


def standings_of(encounters: Iterable[Encounter]) -> Standings:
    """Memory grows with the number of different pairings, not with the number of games."""
    roster = Roster()
    apart: Counter[Apart] = Counter()
    counted: Counter[Encounter] = Counter()
    for (names, result), games in Counter(encounters).items():
        if why := _why_apart(names, result):
            apart[why] += games
        else:
            counted[tuple(roster.add(name, games) for name in names), result] += games

    people = sorted({who for seats, _ in counted for who in seats})
    rows = {who: Row(roster.name(who)) for who in people}
    numbers = {who: number for number, who in enumerate(people)}
    scores: dict[Pairing, list[float]] = {}
    for (seats, result), games in counted.items():
        teams = _teams(seats)
        totals = scores.setdefault(tuple(numbers[who] for who in seats), [0] * len(teams))
        for side, share in enumerate(_shares(result, len(teams))):
            totals[side] += float(share * games)
            opponents = [rows[who] for other in teams[:side] + teams[side + 1 :] for who in other]
            for who in teams[side]:
                _credit(rows[who], share, games, opponents)

    ratings = rate(len(people), scores)
    points = {row.name: row.points for row in rows.values()}
    for row, rating in zip(rows.values(), ratings.players, strict=True):
        row.rating = rating
        row.tiebreak = Fraction(sum(made * points[name] for name, made in row.against.items()))
    first = {who for seats, _ in counted for who in _teams(seats)[0]}
    changed = any(who in first for seats, _ in counted for who in set().union(*_teams(seats)[1:]))
    ranked = list(_ranked(rows.values()))
    return Standings(ranked, counted.total(), apart, ratings.advantages, changed, roster)


def _why_apart(names: tuple[str, ...], result: Result) -> Apart | None:
    people = tuple(map(person, names))
    if result == UNFINISHED:
        return "unfinished"
    if any(map(is_unknown, people)):
        return "unnamed"
    return "self_play" if len(set(people)) == 1 else None


def _teams(seats: tuple[str, ...]) -> list[set[str]]:
    """The people on each side. Someone who plays for both partners is there once."""
    count = sides(len(seats))
    return [set(seats[side::count]) for side in range(count)]


def _shares(result: Result, count: int) -> list[Fraction]:
    """Of the point, for each side of a finished game."""
    winner = winning_side(result)
    return [
        Fraction(1, count) if winner is None else Fraction(side == winner) for side in range(count)
    ]


def _credit(row: Row, share: Fraction, games: int, opponents: list[Row]) -> None:
    if share == 1:
        row.wins += games
    elif share:
        row.draws += games
    else:
        row.losses += games
    row.points += share * games
    for name in {opponent.name for opponent in opponents} - {row.name}:
        row.against[name] = row.against.get(name, 0) + share * games


def _ranked(rows: Iterable[Row]) -> Iterator[Row]:
    ranks: dict[tuple[Fraction, Fraction], int] = {}
    ordered = sorted(rows, key=lambda row: (-row.points, -row.tiebreak, natural_key(row.name)))
    for place, row in enumerate(ordered, 1):
        row.rank = ranks.setdefault((row.points, row.tiebreak), place)
        yield row
