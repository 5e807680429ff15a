"""The search for explanations of a faulty line of moves.

An explanation is one mistake that turns a legal record into the one that was typed. This module
knows the moves and what the record claims about them, but not its text.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from plank._messages import Fault, Place
from plank._notation import Result, WordedResult, read_result, read_worded_result, wins
from plank._notation.tokens import common
from plank._records import (
    Branch,
    Draft,
    Game,
    Numbering,
    WrittenBranch,
    WrittenMove,
    distance,
    gives_reason,
    moves_one_slip_from,
    named_tags,
    says_resigned,
    settle_start,
)
from plank._rules import (
    ROW,
    UNSTATED,
    USUAL_FIRST_ROW,
    Move,
    Position,
    Referee,
    legal_moves,
    row_of,
    side_of,
    threats,
)

Kind = Literal["doubled", "swapped", "slip", "dropped", "claim"]
"""The likeliest first. With "claim" the moves are right, and a number, seat or result is wrong."""
Moves = tuple[Move, ...]

_KINDS: tuple[Kind, ...] = ("doubled", "swapped", "slip", "dropped", "claim")
_LOOK_BACK = 60
"""Moves."""
_FIRST_LOOK = 6
"""Most wrong explanations fail within so many moves."""


class Explanation(NamedTuple):
    kind: Kind
    at: int
    """The index of the typed move that slipped, was repeated or came early, or follows the gap."""
    position: Position
    """Before that move."""
    move: Move | None = None
    """The one that was meant, or left out."""
    has_line: bool = False

    def sources(self, count: int) -> list[int | None]:
        """For each move that was played, its index among so many typed ones."""
        at = self.at
        sources: list[int | None] = list(range(count))
        if self.kind == "dropped":
            sources.insert(at, None)
        elif self.kind == "doubled":
            del sources[at]
        elif self.kind == "swapped":
            sources[at : at + 2] = at + 1, at
        return sources


class Typed(NamedTuple):
    """A line of moves as it was typed, and the evidence around it."""

    start: Position
    moves: list[Move]
    """As far as they can be read, and with only the colours that were stated."""
    branch: Branch
    claims: Sequence[WrittenMove] = ()
    result: Result | None = None
    has_reason: bool = False
    """Whether the record says why the game ended without a line."""
    is_whole: bool = True

    def played(self, explanation: Explanation) -> Moves:
        """The moves by an explanation, with all their colours."""
        sources = explanation.sources(len(self.moves))
        moves = [self.moves[0 if each is None else each] for each in sources]
        if explanation.move:
            moves[explanation.at] = explanation.move
        Referee(self.start).run(moves, 0, len(moves))
        return tuple(moves)

    def counts_rounds(self) -> bool:
        """Whether its numbers are more like those of rounds than those of moves."""
        by_moves = by_rounds = 0
        for number, claim in enumerate(self.claims, self.start.number):
            if claim.number is not None:
                by_moves += abs(claim.number - number)
                by_rounds += abs(claim.number - 1 - (number - 1) // self.start.players)
        if by_moves == by_rounds:
            return any(claim.number is None for claim in self.claims)
        return by_rounds < by_moves


def typed_game(game: Game) -> Typed:
    """The main line of a valid game that gives no reason for its end."""
    return Typed(game.start, game.main_line.moves, game.main_line, result=game.result)


# The lines of a record


class Line(NamedTuple):
    """The main line or a variation."""

    draft: Draft
    written: WrittenBranch
    fork: "tuple[Line, int] | None" = None
    """For a variation: the line that it leaves, and the index of the move that it replaces."""

    def start(self) -> Position:
        """The tags, and the moves that lead here, must be sound."""
        if self.fork is None:
            return settle_start(self.draft, named_tags(self.draft))[0]
        parent, index = self.fork
        return parent.start().after(parent.written.branch.moves[:index])

    def typed(self) -> Typed:
        draft, written, start = self.draft, self.written, self.start()
        claims = written.moves[: written.sound_until]
        moves = [
            move if claim.has_colour else move._replace(colour=UNSTATED)
            for move, claim in zip(written.branch.moves, claims, strict=False)
        ]
        typed = Typed(start, moves, written.branch, claims, is_whole=written.sound_until is None)
        if self.fork:
            return typed
        results = {each.result for each in statements(draft, start.players)}
        return typed._replace(
            result=results.pop() if len(results) == 1 else None,
            has_reason=says_resigned(draft) or gives_reason(draft.tags, draft.main_line),
        )

    def within(self) -> Iterator["Line"]:
        """This line, and all the variations in it."""
        pending = [self]
        while pending:
            yield (line := pending.pop())
            for index, variations in line.written.variations.items():
                pending += [Line(line.draft, each, (line, index)) for each in variations]


def lines_of(draft: Draft | None) -> Iterator[Line]:
    """The main line comes first."""
    return Line(draft, draft.syntax).within() if draft and draft.syntax else iter(())


def move_at(draft: Draft | None, place: Place) -> tuple[Line, int] | None:
    """The line and index of the move that has this place, or whose number or seat has."""
    for line in lines_of(draft):
        for index, claim in enumerate(line.written.moves[: line.written.sound_until]):
            if place in (claim.place, claim.number_place, claim.seat_place, *(claim.twin or ())):
                return line, index
    return None


class Statement(NamedTuple):
    """Of the result."""

    result: Result | None
    place: Place
    value: str | None = None
    """That of the tag, if it is one."""


def statements(draft: Draft, players: int) -> Iterator[Statement]:
    def score(result: Result | WordedResult | None) -> Result | None:
        return result.score(players) if isinstance(result, WordedResult) else result

    if draft.result:
        yield Statement(draft.result, draft.result_place)
    for worded in draft.worded_results:
        if not worded.as_title:
            yield Statement(score(worded.result), worded.place)
    if place := draft.tag_place("Result"):
        name = draft.tag_key("Result").lower()
        value = next(value for each, value in draft.tags if each.lower() == name)
        if not re.fullmatch(common.UNKNOWN_RESULT, value.strip()):
            yield Statement(score(read_result(value) or read_worded_result(value)), place, value)


# The search


def explain(
    typed: Typed,
    fault: int,
    kinds: Iterable[Kind] = _KINDS,
    readings: Sequence[Move] = (),
    supplied: Move | None = None,
) -> list[Explanation]:
    """All that the rules and the evidence allow, at the move with an index and before it.

    The index after the last move stands for a fault in the ending. `readings` take the place of
    the slips of the faulty move. `supplied` is the only move to try, and may replace any other.
    """
    moves, kinds = typed.moves, set(kinds)
    if not typed.is_whole:  # Without the rest of the game, nearly any move could be missing.
        kinds.discard("dropped")
    first = max(0, fault - _LOOK_BACK)
    found = []
    for at, position in enumerate(typed.start.after(moves[:first]).walk(moves[first:fault]), first):
        trials: list[tuple[Kind, list[Move], int]] = []
        if "dropped" in kinds:
            missing = [supplied] if supplied else _missing_moves(typed, position)
            trials += [("dropped", [move], at) for move in missing if [move] != moves[at - 1 : at]]
        if "slip" in kinds and at < len(moves):
            meant = [supplied] if supplied else readings if at == fault else ()
            trials += [("slip", [move], at + 1) for move in meant or slips(position, moves[at])]
        if "doubled" in kinds and 0 < at < len(moves) and is_same(*moves[at - 1 : at + 1]):
            trials.append(("doubled", [], at + 1))
        if "swapped" in kinds and at + 1 < len(moves) and not is_same(*moves[at : at + 2]):
            trials.append(("swapped", [moves[at + 1], moves[at]], at + 2))
        if "claim" in kinds and at == fault:
            trials.append(("claim", [], at))
        fits: dict[Kind, bool] = {"slip": True, "claim": True}
        for kind, head, rest in trials:
            played, count, winner = play_on(position, head, moves, rest)
            if rest + count - len(head) < len(moves) or count < len(head):
                continue
            is_wrong_result = kind == "claim" and at == len(moves) and winner is not None
            if not (is_wrong_result or _ends_as_told(typed, winner)):
                continue
            if kind not in fits:
                fits[kind] = _fits_labels(typed, Explanation(kind, at, position))
            if fits[kind]:
                move = played[0] if len(head) == 1 else None
                found.append(Explanation(kind, at, position, move, winner is not None))
    found.sort(key=lambda each: (not each.has_line, _KINDS.index(each.kind), -each.at))
    return found


def lines_missed(typed: Typed) -> list[Explanation]:
    """The explanations of a valid game that give its winner a line, before its last move."""
    count, players = len(typed.moves), typed.start.players

    def winner_moves(last: int) -> bool:
        seat = (typed.start.number + last - 2) % players
        return wins(players)[side_of(seat, players)] == typed.result

    kinds: list[Kind] = ["slip", "swapped"] if winner_moves(count) else []
    kinds += ["dropped"] if winner_moves(count + 1) else []
    return [each for each in explain(typed, count - 1, kinds) if each.has_line]


def play_on(
    position: Position, head: list[Move], moves: list[Move], rest: int
) -> tuple[list[Move], int, int | None]:
    """Play some moves, and then the typed ones from an index on, while they are legal.

    Returns the first few with their colours, how many were legal, and the seat with a line.
    """
    referee, played = Referee(position), head + moves[rest : rest + _FIRST_LOOK]
    count = referee.run(played, 0, len(played))
    if count == len(played) and (others := moves[rest + _FIRST_LOOK :]):
        count += referee.run(others, 0, len(others))
    return played, count, referee.winner


def slips(position: Position, written: Move) -> list[Move]:
    """The nearest first."""
    return sorted(
        dict.fromkeys(moves_one_slip_from(position, written)), key=lambda m: distance(written, m)
    )


def _missing_moves(typed: Typed, position: Position) -> list[Move]:
    """A first move is on the usual row, unless the record goes on far from it."""
    legal = legal_moves(position)
    if position.faces or not typed.moves:
        return legal
    row = row_of(typed.moves[0].target)
    if abs(row - USUAL_FIRST_ROW) <= 1:
        return legal
    steps = [(each - position.top) * ROW for each in (row - 1, row, row + 1)]
    return [move._replace(target=move.target + step) for step in steps for move in legal]


def is_same(one: Move, other: Move) -> bool:
    has_both = UNSTATED not in (one.colour, other.colour)
    return one == other if has_both else one._replace(colour=other.colour) == other


def _ends_as_told(typed: Typed, winner: int | None) -> bool:
    if not typed.is_whole:
        return True
    if winner is None:
        return not any(claim.wins for claim in typed.claims[-2:])
    players = typed.start.players
    return typed.result in (None, wins(players)[side_of(winner, players)])


def _fits_labels(typed: Typed, explanation: Explanation) -> bool:
    """Numbers either go with their moves or run straight through the mistake, and so do seats."""
    claims, (first, players) = typed.claims, (typed.start.number, typed.start.players)
    # A round's number stands before whichever move of the round was written first.
    shifts = players if typed.counts_rounds() and explanation.kind != "swapped" else 1
    places = range(explanation.at, min(explanation.at + shifts, len(claims)))
    orders = [explanation._replace(at=at).sources(len(claims)) for at in places]
    layouts = [
        [(number, claims[each]) for number, each in enumerate(order, first) if each is not None]
        for order in (range(len(claims)), *orders)
    ]

    def fits_numbers(layout: list[tuple[int, WrittenMove]]) -> bool:
        numbering = Numbering(players)
        try:
            for number, claim in layout:
                numbering.check(claim, number)
        except Fault:
            return False
        return True

    def fits_seats(layout: list[tuple[int, WrittenMove]]) -> bool:
        return all(claim.seat in (None, (number - 1) % players) for number, claim in layout)

    return any(map(fits_numbers, layouts)) and any(map(fits_seats, layouts[:2]))


def likeliest(typed: Typed, explanations: list[Explanation]) -> list[Explanation]:
    """Without those that are far less likely than some other."""
    if typed.result and not typed.has_reason:
        explanations = [each for each in explanations if each.has_line] or explanations
    explanations = [
        each for each in explanations if not _leaves_usual_row(typed, each)
    ] or explanations
    if len(explanations) > 1 and any(note.mark for note in typed.branch.notes.values()):
        explanations = [each for each in explanations if _fits_marks(typed, each)] or explanations
    return explanations


def _leaves_usual_row(typed: Typed, explanation: Explanation) -> bool:
    """Nobody starts on the usual row by accident."""
    if explanation.kind != "slip" or explanation.position.faces or not explanation.move:
        return False
    return row_of(typed.moves[0].target) == USUAL_FIRST_ROW != row_of(explanation.move.target)


def _fits_marks(typed: Typed, explanation: Explanation) -> bool:
    """Whether each move that is marked `+` or `++` makes as many threats."""
    position = typed.start
    sources = explanation.sources(len(typed.moves))
    for source, move in zip(sources, typed.played(explanation), strict=True):
        seat, position = position.seat, position.play(move)
        mark = "" if source is None else typed.branch.note(source).mark
        # A threat may rest on a plate in a hand that is not known.
        if mark and position.winner() is None and not position.hidden:
            if len(threats(position, seat)) < len(mark):
                return False
    return True
