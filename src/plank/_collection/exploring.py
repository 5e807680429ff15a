"""What was played from a position in a collection, and how those games went."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from plank._engine import Grade, Search, blank_grade, grade
from plank._formats import read_moves
from plank._messages import Fault, Language, _
from plank._notation import SEATS, Result, write_position
from plank._records import Game, check
from plank._rules import Move, Position, unknown_deal

from .equivalence import Target, move_order
from .statistics import Tally, record_of

_HORIZON = 7
"""Moves of the winner's, which is enough for every known win from a two-player opening."""
_NODES = 100_000
"""For all the verdicts together. Unlike a limit on time, this gives the same on any computer."""


class Visit(NamedTuple):
    """The first time that a game reached the position."""

    position: Position
    """As it was asked about, with this game's hands if the question gave none."""
    move: Move | None
    """The next one, as it would be played there. None if the game went no further."""
    result: Result


class Query:
    """A position to explore: some moves after a start, which by default is any empty table.

    Without a start, the moves are read for each number of players that they are legal for.
    Raises the fault in them if there is none.
    """

    def __init__(
        self, start: Position | None = None, after: str = "", language: Language | None = None
    ) -> None:
        self.language = language
        """That of the letters in the question, if it has any."""
        self._targets: dict[int, Target] = {}
        faults = []
        for each in [start] if start else map(unknown_deal, (2, 3, 4)):
            try:
                position = self._position_after(each, after, language) if after.strip() else each
            except Fault as fault:
                faults.append(fault)
            else:
                self._targets[each.players] = Target(position, any_hands=start is None)
        if not self._targets:
            raise faults[0]

    def _position_after(self, start: Position, text: str, language: Language | None) -> Position:
        draft = read_moves(text, language)
        if draft.tags:
            raise Fault("syntax", _("give only moves here; a deal or a position is given apart"))
        letters = draft.language or "en"
        draft.tags, draft.result = [("Position", write_position(start, letters))], None
        game = check(draft)
        self.language = game.language
        return game.end()

    def visit(self, game: Game) -> Visit | None:
        """None if the game's main line never reaches the position."""
        target = self._targets.get(game.start.players)
        if not (target and (found := target.first_reached(game))):
            return None
        (index, reached), asked, moves = found, target.position, game.main_line.moves
        if asked.hidden:
            asked = asked._replace(hands=reached.hands)
        elif reached.hidden and not _holds_plates(asked, moves[index:]):
            return None
        move = target.as_asked(reached, moves[index]) if index < len(moves) else None
        return Visit(asked, move, game.result)


def _holds_plates(position: Position, moves: Iterable[Move]) -> bool:
    """Whether the hands have the plates that are laid in some moves."""
    turns = enumerate(moves, position.seat)
    laid = Counter((turn % position.players, move.face[1]) for turn, move in turns if move.face)
    return all(count <= position.hands[seat][kind] for (seat, kind), count in laid.items())


class Exploration:
    """The visits to one position. Its size depends on the moves and deals, not on the games."""

    def __init__(self) -> None:
        self._visits: Counter[Visit] = Counter()

    def add(self, visit: Visit) -> None:
        self._visits[visit] += 1

    def totals(self) -> dict[str, Any]:
        """The games, those with no next move, and their numbers of players and seats to move."""
        visits = self._visits
        return {
            "games": visits.total(),
            "ended": sum(games for visit, games in visits.items() if visit.move is None),
            "players": sorted({visit.position.players for visit in visits}),
            "seats": sorted({SEATS[visit.position.seat] for visit in visits}),
        }

    def rows(self) -> dict[Move, dict[str, Any]]:
        """Each move's figures as `explore --format json` gives them, the commonest move first.

        The order of the games makes no difference.
        """
        tallies: defaultdict[Move, Tally] = defaultdict(Counter)
        positions: defaultdict[Move, set[Position]] = defaultdict(set)
        for (position, move, result), games in self._visits.items():
            if move is not None:
                tallies[move][position.players, result, position.seat] += games
                positions[move].add(position)
        moves = sorted(tallies, key=lambda move: (-tallies[move].total(), move_order(move)))
        grades = {move: _blank_grades(sorted(positions[move]), move) for move in moves}
        search = Search()
        for players in 2, 3, 4:  # The search starts afresh for each number of players.
            search.budget = search.nodes + _NODES
            every = (each for move in moves for each in grades[move])
            grade(search, [g for g in every if g.verdict.position.players == players], _HORIZON)
        return {move: record_of(tallies[move]) | _verdict(grades[move]) for move in moves}


def _blank_grades(positions: list[Position], move: Move) -> list[Grade]:
    """A grade for each position, or none if a deal is unknown and could matter."""
    grades = [blank_grade(position, [move]) for position in positions]
    afters = (each.verdict.position for each in grades)
    return [] if any(after.hidden and after.winner() is None for after in afters) else grades


def _verdict(grades: list[Grade]) -> dict[str, Any]:
    """The outcome that is proved under every deal, and its length under the slowest."""
    outcomes = {each.verdict.outcome for each in grades}
    if outcomes in ({"win"}, {"loss"}):
        return {"outcome": outcomes.pop(), "moves": max(each.verdict.moves or 0 for each in grades)}
    return {"outcome": "unknown", "moves": None}
