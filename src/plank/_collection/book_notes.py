"""The comments that merging writes: whose game a line was, and how a move has scored."""

from collections import Counter

from plank._messages.translation import Joined, Message, ngettext
from plank._notation.letters import SEATS
from plank._notation.results import DRAW, UNFINISHED, Result, wins
from plank._records.game import Game
from plank._rules.pieces import seats_of, sides

from .people import names_in, tidy


def ending_note(game: Game) -> str:
    """Such as "Ana - Luis, 1-0", which reads the same in every language."""
    names, players = list(map(tidy, names_in(game))), game.start.players
    if not any(names):
        return game.result
    teams = (
        " + ".join(names[seat] or "?" for seat in seats_of(side, players))
        for side in range(sides(players))
    )
    return f"{' - '.join(teams)}, {game.result}"


def count_note(results: Counter[Result], side: int, players: int) -> Message:
    """The results of the games in which a side chose some move, and its share of their points."""
    parts = [
        ngettext(
            "{count} won by {side}", "{count} won by {side}", count, side=_seats(winner, players)
        )
        for winner, result in enumerate(wins(players))
        if (count := results[result])
    ]
    if count := results[DRAW]:
        parts.append(ngettext("{count} drawn", "{count} drawn", count))
    if count := results[UNFINISHED]:
        parts.append(ngettext("{count} unfinished", "{count} unfinished", count))
    games, finished = results.total(), results.total() - results[UNFINISHED]
    if not finished:
        return ngettext("{count} game, unfinished.", "{count} games, all unfinished.", games)
    points = results[wins(players)[side]] + results[DRAW] / sides(players)
    return ngettext(
        "{count} game: {results}. {side} scores {percent}%.",
        "{count} games: {results}. {side} scores {percent}%.",
        games,
        results=Joined(", ", parts),
        side=_seats(side, players),
        percent=round(100 * points / finished),
    )


def _seats(side: int, players: int) -> str:
    return "+".join(SEATS[seat] for seat in seats_of(side, players))
