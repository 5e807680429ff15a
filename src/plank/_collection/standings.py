"""A tournament's table: points, tie-breaks, ranks and ratings, and the notes at its foot."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from plank._files import Event, Reader, Rejected
from plank._messages import Joined, Message, _, all_of, ngettext
from plank._notation import DRAW, UNFINISHED, Result, winning_side
from plank._rules import sides

from .encounters import Copy, Encounter, copies_among, encounter, invalid_encounter
from .people import Roster, is_bye, is_unknown, person
from .ratings import UNRATED, Estimate, Pairing, rate
from .sorting import natural_key

Order = Literal["points", "rating"]
ORDERS: tuple[Order, ...] = ("points", "rating")

Apart = Literal["unfinished", "unnamed", "self_play"]
"""Why a valid game does not count."""

APART: tuple[Apart, ...] = ("unfinished", "unnamed", "self_play")

_MOST_NAMED = 50
"""Of the copies, and of the invalid games."""
_MOST_GROUPS_NAMED = 4
_BYE = "bye"

_Played = Counter[tuple[tuple[str, ...], Result]]
"""Games, by the person in each seat and the result."""


class Rules(NamedTuple):
    by: Order = "points"
    drop_copies: bool = False
    count_invalid: bool = False


@dataclass(slots=True)
class Row:
    name: str
    rank: int = 0
    """Players who are level on all that orders the table share one."""
    wins: int = 0
    draws: int = 0
    losses: int = 0
    points: Fraction = Fraction(0)
    tiebreak: Fraction = Fraction(0)
    rating: Estimate = UNRATED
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


@dataclass
class Standings:
    rules: Rules
    rows: list[Row] = field(default_factory=list)
    """The best first."""
    counts: Counter[str] = field(default_factory=Counter)
    """Numbers of games, by their keys in `figures`."""
    advantages: dict[int, Estimate] = field(default_factory=dict)
    """What seat A is worth in rating points, by the number of players."""
    seats_changed: bool = False
    """Whether anyone has played both on the side of seat A and against it."""
    leaders: list[str] = field(default_factory=list)
    """The best player of each group that met no other group."""
    event: str = ""
    """The one that most of the games with an Event tag belong to."""
    invalid: list[Encounter] = field(default_factory=list)
    """The first of the invalid games that are left out."""
    warnings: list[Message] = field(default_factory=list)

    def figures(self, cross: bool) -> dict[str, Any]:
        """As `standings --format json` gives them."""
        players = [row.figures() for row in self.rows]
        for player, row in zip(players, self.rows, strict=True) if cross else ():
            made = (row.against.get(other.name) for other in self.rows)
            player["cross"] = [None if each is None else _decimal(each) for each in made]
        counts = "games", *APART, "invalid", "invalid_counted", "copies", "byes", "forfeits"
        return {
            **{key: self.counts[key] for key in counts},
            "groups": len(self.leaders),
            "seats_changed": self.seats_changed,
            "first_seat": [
                {"players": size, **_interval("advantage", advantage)}
                for size, advantage in self.advantages.items()
            ],
            "players": players,
        }

    def counted(self) -> Iterator[Message]:
        """The sentences about the games that count."""
        counts = self.counts
        yield ngettext("{count} game is counted.", "{count} games are counted.", counts["games"])
        if count := counts["byes"]:
            yield ngettext("{count} game was a bye.", "{count} games were byes.", count)
        if count := counts["forfeits"]:
            yield ngettext("{count} game was a forfeit.", "{count} games were forfeits.", count)
        if count := counts["invalid_counted"]:
            yield ngettext(
                "{count} game counts in spite of an error in its record.",
                "{count} games count in spite of errors in their records.",
                count,
            )
        if len(self.leaders) > _MOST_GROUPS_NAMED:
            yield _(
                "The players form {groups} groups that never met, "
                "so compare them only within a group.",
                groups=len(self.leaders),
            )
        elif len(self.leaders) > 1:
            yield _(
                "The groups led by {names} never met, so compare players only within a group.",
                names=all_of(self.leaders),
            )

    def left_out(self, with_files: bool = True) -> Iterator[Message]:
        """A sentence for each kind of game that does not count."""
        counts = self.counts
        if count := counts["unfinished"]:
            yield ngettext(
                "{count} unfinished game is left out.",
                "{count} unfinished games are left out.",
                count,
            )
        if count := counts["unnamed"]:
            yield ngettext(
                "{count} game without all its players' names is left out.",
                "{count} games without all their players' names are left out.",
                count,
            )
        if count := counts["self_play"]:
            yield ngettext(
                "{count} game with the same name in every seat is left out.",
                "{count} games with the same name in every seat are left out.",
                count,
            )
        if count := self.rules.drop_copies and counts["copies"]:
            yield ngettext(
                "{count} copy of a game is left out.",
                "{count} copies of games are left out.",
                count,
            )
        if count := counts["invalid"]:
            names: list[object] = [
                game.label() if with_files or not any(game.names) else game.pairing()
                for game in self.invalid
            ]
            if more := count - len(names):
                names.append(ngettext("{count} other game", "{count} other games", more))
            yield ngettext(
                "{count} invalid game is left out: {games}.",
                "{count} invalid games are left out: {games}.",
                count,
                games=Joined("; ", names),
            )

    def advice(self) -> Iterator[Message]:
        """The options that might give a better table."""
        if any(isinstance(_score(game), _Score) for game in self.invalid):
            yield _("--count-invalid counts an invalid game if its names and result are clear.")
        games = [row.games for row in self.rows] or [0]
        fewest, most = min(games), max(games)
        if self.rules.by == "points" and most >= max(2 * fewest, fewest + 3):
            yield _(
                "Players have from {fewest} to {most} games, so --by rating may be fairer.",
                fewest=fewest,
                most=most,
            )


class _Score(NamedTuple):
    """What games that count alike have in common."""

    names: tuple[str, ...]
    result: Result
    is_forfeit: bool
    is_played: bool
    """False for a bye, and for a forfeit with no moves."""
    is_invalid: bool


def encounters_in(reader: Reader) -> Iterator[Event | Encounter]:
    """Of the invalid games too."""
    for each in reader.read(encounter):
        yield each
        if isinstance(each, Rejected) and each.game_text.details.is_game:
            yield invalid_encounter(each.game_text)


def standings_of(encounters: Iterable[Encounter], rules: Rules) -> Standings:
    """Memory grows with the number of different pairings, not with the number of games."""
    table, roster, played = Standings(rules), Roster(), _Played()
    scores = _scores(encounters, table)
    people = set()
    for score, games in scores.items():
        people |= {roster.add(name, games) for name in score.names if name != _BYE}
        if score.is_played:
            played[tuple(map(person, score.names)), score.result] += games
        table.counts.update(
            games=games,
            byes=games * (_BYE in score.names),
            forfeits=games * (score.is_forfeit and _BYE not in score.names),
            invalid_counted=games * score.is_invalid,
        )

    rows = {who: Row(roster.name(who)) for who in sorted(people)}
    for score, games in scores.items():
        teams = [team - {_BYE} for team in _teams(tuple(map(person, score.names)))]
        for side, share in enumerate(_shares(score.result, teams)):
            opponents = [rows[who] for other in teams[:side] + teams[side + 1 :] for who in other]
            for who in teams[side]:
                _credit(rows[who], share, games, opponents)
    points = {row.name: row.points for row in rows.values()}
    for row in rows.values():
        row.tiebreak = Fraction(sum(made * points[name] for name, made in row.against.items()))

    table.advantages = _rate(rows, played)
    pairings = [_teams(seats) for seats, _result in played]
    first = {who for teams in pairings for who in teams[0]}
    table.seats_changed = any(first & team for teams in pairings for team in teams[1:])
    table.rows = list(_ranked(rows.values(), rules.by))
    table.leaders = list(_leaders(table.rows))
    table.warnings += roster.warnings()
    return table


def _scores(encounters: Iterable[Encounter], table: Standings) -> dict[_Score, int]:
    """The games that count, in the order of the input. The others are noted in the table."""
    tally: Counter[_Score | Apart] = Counter()
    events, spellings, dropping = Counter[str](), Roster(), table.rules.drop_copies

    def admitted() -> Iterator[tuple[Encounter, None]]:
        for game in encounters:
            score = _score(game)
            if game.is_invalid and (isinstance(score, str) or not table.rules.count_invalid):
                table.counts["invalid"] += 1
                if len(table.invalid) < _MOST_NAMED:
                    table.invalid.append(game)
                continue
            tally[score] += 1
            if game.event:
                events[spellings.add(game.event)] += 1
            yield game, None

    named: list[Copy] = []
    for _item, copy in copies_among(admitted(), table.warnings):
        table.counts["copies"] += 1
        tally[_score(copy.game)] -= dropping
        if len(named) < _MOST_NAMED and copy.warning(dropping):
            named.append(copy)
    table.warnings += filter(None, (copy.warning(dropping) for copy in sorted(named)))
    if not dropping and (more := table.counts["copies"] - len(named)):
        table.warnings.append(
            ngettext("{count} more game is a copy", "{count} more games are copies", more)
        )
    for event, games in events.most_common(1):
        if 2 * games > events.total():
            table.event = spellings.name(event)
    table.counts.update({why: tally[why] for why in APART})
    return {key: games for key, games in tally.items() if games and isinstance(key, _Score)}


def _score(game: Encounter) -> _Score | Apart:
    names = _with_byes(game) if game.is_bye or any(map(is_bye, game.names)) else game.names
    people = set(map(person, names)) - {_BYE}
    is_alone = _BYE in names and sum(team != {_BYE} for team in _teams(names)) == 1
    if game.result == UNFINISHED and not is_alone:
        return "unfinished"
    if not people or any(map(is_unknown, people)):
        return "unnamed"
    if len(people) == 1 and not is_alone:
        return "self_play"
    is_unplayed = _BYE in names or (game.is_forfeit and not game.moves)
    return _Score(names, game.result, game.is_forfeit, not is_unplayed, game.is_invalid)


def _with_byes(game: Encounter) -> tuple[str, ...]:
    """The names, with `_BYE` for each seat in which nobody sat."""
    names = game.names
    empty = [is_bye(name) or (game.is_bye and is_unknown(person(name))) for name in names]
    if game.is_bye and not any(empty) and (winner := winning_side(game.result)) is not None:
        empty = [seat % sides(len(names)) != winner for seat in range(len(names))]
    return tuple([_BYE if empty[seat] else name for seat, name in enumerate(names)])


def _teams(seats: tuple[str, ...]) -> list[set[str]]:
    """The people on each side. Someone who plays for both partners is there once."""
    count = sides(len(seats))
    return [set(seats[side::count]) for side in range(count)]


def _shares(result: Result, teams: list[set[str]]) -> list[Fraction]:
    """Of the point, for each side. A side with no opponent gets it, unless a draw was written."""
    if result == DRAW:
        return [Fraction(1, len(teams))] * len(teams)
    if sum(map(bool, teams)) == 1:
        return [Fraction(bool(team)) for team in teams]
    return [Fraction(side == winning_side(result)) for side in range(len(teams))]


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


def _rate(rows: dict[str, Row], played: _Played) -> dict[int, Estimate]:
    """Rates those who have played, and returns what seat A is worth."""
    people = sorted({who for seats, _result in played for who in seats})
    numbers = {who: number for number, who in enumerate(people)}
    scores: dict[Pairing, list[float]] = {}
    for (seats, result), games in played.items():
        shares = _shares(result, _teams(seats))
        totals = scores.setdefault(tuple(numbers[who] for who in seats), [0] * len(shares))
        for side, share in enumerate(shares):
            totals[side] += float(share * games)
    ratings = rate(len(people), scores)
    for who, rating in zip(people, ratings.players, strict=True):
        rows[who].rating = rating
    return ratings.advantages


def _ranked(rows: Iterable[Row], by: Order) -> Iterator[Row]:
    def merit(row: Row) -> tuple[Fraction | int, ...]:
        return (-row.rating.value,) if by == "rating" else (-row.points, -row.tiebreak)

    ranks: dict[tuple[Fraction | int, ...], int] = {}
    ordered = sorted(rows, key=lambda row: (merit(row), -row.points, natural_key(row.name)))
    for place, row in enumerate(ordered, 1):
        row.rank = ranks.setdefault(merit(row), place)
        yield row


def _leaders(rows: list[Row]) -> Iterator[str]:
    """The first player of each group of opponents, and of their opponents, and so on."""
    unseen = {row.name: row for row in rows if row.against}
    for row in rows:
        if row.name in unseen:
            yield row.name
            pending = [unseen.pop(row.name)]
            while pending:
                pending += [unseen.pop(name) for name in pending.pop().against if name in unseen]
