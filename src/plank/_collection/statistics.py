"""A collection in figures."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import Any, NamedTuple

from plank._messages import Language
from plank._notation import CACHED_MOVES, DRAW, SEATS, Result, short_move, winning_side, write_deal
from plank._records import Game
from plank._rules import Move, seats_of, side_of, sides

from .equivalence import standard_opening
from .people import Roster, is_unknown, names_in, person


class GameFigures(NamedTuple):
    """What the figures need from one game."""

    players: int
    result: Result
    length: int
    deal: str | None
    opening: str | None
    names: tuple[str, ...]


def summarise(game: Game, opening_length: int, letters: Language) -> GameFigures:
    start, moves = game.start, game.main_line.moves
    has_opening = not start.faces and len(moves) >= opening_length
    return GameFigures(
        start.players,
        game.result,
        len(moves),
        None if start.faces or start.hidden else write_deal(start.hands, letters),
        _opening(tuple(moves[:opening_length]), letters) if has_opening else None,
        names_in(game),
    )


@lru_cache(CACHED_MOVES)
def _opening(moves: tuple[Move, ...], letters: Language) -> str:
    return " ".join(short_move(move, letters) for move in standard_opening(moves))


Tally = Counter[tuple[int, Result, int]]
"""Games, by number of players, result, and the seat whose record this is."""


def record_of(tally: Tally) -> dict[str, Any]:
    """`score` is the share of points in finished games; the sides share a draw equally."""
    counts = dict.fromkeys(("wins", "losses", "draws", "unfinished"), 0)
    points = 0.0
    for (players, result, seat), games in sorted(tally.items()):
        winner = winning_side(result)
        if winner is None:
            counts["draws" if result == DRAW else "unfinished"] += games
            points += games / sides(players) if result == DRAW else 0
        elif winner == side_of(seat, players):
            counts["wins"] += games
            points += games
        else:
            counts["losses"] += games
    finished = tally.total() - counts["unfinished"]
    score = round(points / finished, 4) if finished else None
    return {"games": tally.total(), **counts, "score": score}


class Statistics:
    def __init__(self) -> None:
        self.roster = Roster()
        self._results: Counter[tuple[int, Result]] = Counter()
        self._lengths: Counter[int] = Counter()
        self._tallies: dict[str, defaultdict[str, Tally]] = {
            key: defaultdict(Counter) for key in ("deal", "opening", "name")
        }

    def add(self, game: GameFigures) -> None:
        self._results[game.players, game.result] += 1
        self._lengths[game.length] += 1
        for key, value in ("deal", game.deal), ("opening", game.opening):
            if value:
                self._tallies[key][value][game.players, game.result, 0] += 1
        for seat, name in enumerate(game.names):
            if not is_unknown(person(name)):
                self._tallies["name"][self.roster.add(name)][game.players, game.result, seat] += 1

    def totals(self) -> dict[str, int]:
        """How many deals, openings and names there are, by the key that each has in its row."""
        return {key: len(tallies) for key, tallies in self._tallies.items()}

    def figures(self, top: int | None) -> dict[str, Any]:
        """As `stats --format json` gives them. `top` limits the lists that could be long."""
        results: Counter[str] = Counter()
        for (_, result), games in self._results.items():
            results[result] += games
        return {
            "games": self._results.total(),
            "results": dict(sorted(results.items())),
            "seats": self._seats(),
            "deals": self._ranked("deal", top),
            "players": self._ranked("name", top),
            "openings": self._ranked("opening", top),
            "lengths": self._length_figures(),
        }

    def _seats(self) -> list[dict[str, Any]]:
        rows = []
        for players in sorted({players for players, _ in self._results}):
            for side in range(sides(players)):
                tally = Counter(
                    {
                        (*key, side): games
                        for key, games in self._results.items()
                        if key[0] == players
                    }
                )
                seat = "+".join(SEATS[seat] for seat in seats_of(side, players))
                rows.append({"players": players, "seat": seat, **record_of(tally)})
        return rows

    def _ranked(self, key: str, top: int | None) -> list[dict[str, Any]]:
        shown = self.roster.name if key == "name" else str
        named = ((shown(value), tally) for value, tally in self._tallies[key].items())
        ranked = sorted(named, key=lambda item: (-item[1].total(), item[0]))
        return [{key: value, **record_of(tally)} for value, tally in ranked[:top]]

    def _length_figures(self) -> dict[str, Any]:
        lengths, games = sorted(self._lengths.items()), self._lengths.total()

        def nth(index: int) -> int:
            for length, count in lengths:
                if (index := index - count) < 0:
                    return length
            raise IndexError(index)

        moves = sum(length * count for length, count in lengths)
        return {
            "total": moves,
            "min": nth(0) if games else None,
            "median": (nth((games - 1) // 2) + nth(games // 2)) / 2 if games else None,
            "mean": round(moves / games, 2) if games else None,
            "max": nth(games - 1) if games else None,
            "counts": [{"moves": length, "games": count} for length, count in lengths],
        }
