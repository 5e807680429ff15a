"""Everything that can happen in a puzzle: each move that its solver may try, and the answer to it.

A web page plays a puzzle from this, and so needs neither the rules nor a search.
"""

from collections.abc import Iterator
from typing import NamedTuple

from plank._messages import Message, _, all_of, ngettext
from plank._notation import COLOUR_ADJECTIVES, SEATS, square_name
from plank._rules import PASS, ROW, Move, Position, legal_moves, row_of, seats_of, side_of, threats

from ..search.search import OutOfTime, Search
from ..search.solver import best_line, set_clock
from .puzzle import Puzzle, shared_search

MOST_TURNS = 1_000
"""A long win can branch without end. This many turns take a few megabytes of a page."""


class TooLarge(Exception):
    """The puzzle has more than `MOST_TURNS` turns, or they could not all be solved in time."""


class Outcome(NamedTuple):
    """What comes of one move."""

    wins: bool
    """Whether it wins in time."""
    replies: list[Move]
    """Up to the solver's next turn: the longest defence, or else the one that spoils the move."""
    end: Position
    verdict: Message | None
    """Why the move fails, or how it ends the puzzle. None while the puzzle goes on."""


class Turn(NamedTuple):
    """A position in which the solver is to move."""

    position: Position
    moves: int
    """How many the solver has left, which is the length of the fastest win."""
    outcomes: dict[Move, Outcome]
    """For every legal move."""
    solution: list[Move]
    """The fastest win against the longest defence."""
    hints: list[Message]
    """Towards the solution's first move: the idea, then the piece, then the row."""


def turns(puzzle: Puzzle, seconds: float) -> dict[Position, Turn]:
    """Each turn that winning moves lead to, from the first one on. Raises `TooLarge`."""
    search = shared_search()
    set_clock(search, seconds)
    try:
        return _turns(search, puzzle)
    except OutOfTime:
        raise TooLarge from None
    finally:
        set_clock(search, None)


def _turns(search: Search, puzzle: Puzzle) -> dict[Position, Turn]:
    side = side_of(puzzle.position.seat, puzzle.position.players)
    found: dict[Position, Turn] = {}
    pending = [(puzzle.position, puzzle.moves)]
    while pending:
        position, moves = pending.pop()
        if position in found:
            continue
        if len(found) == MOST_TURNS:
            raise TooLarge
        outcomes = {
            move: _outcome(search, position, move, side, moves) for move in legal_moves(position)
        }
        solution = best_line(search, position, side, moves)
        hints = list(_hints(search, position, solution[0], moves))
        found[position] = Turn(position, moves, outcomes, solution, hints)
        pending += [(each.end, moves - 1) for each in outcomes.values() if not each.verdict]
    return found


def _outcome(search: Search, position: Position, move: Move, side: int, moves: int) -> Outcome:
    after = position.play(move)
    if line := after.winning_line(position.seat):
        return Outcome(True, [], after, _("Your line is {squares}.", squares=_names(line)))
    defenders = 2 if position.players == 3 else 1
    if search.wins(after, side, moves - 1):
        replies = best_line(search, after, side, moves - 1)[:defenders]
        return Outcome(True, replies, after.after(replies), None)
    replies, end = [], after
    while len(replies) < defenders and end.winner() is None:
        reply, end = _refutation(search, end, side, moves - 1)
        replies.append(reply)
    return Outcome(False, replies, end, _why(search, move, after, replies, end, side, moves - 1))


def _refutation(search: Search, position: Position, side: int, moves: int) -> tuple[Move, Position]:
    """The plainest move after which a side has no win in so many: a line, a block or a threat."""
    seat = position.seat
    options = ((move, position.play(move)) for move in legal_moves(position))
    if search.ways_to_win(position, seat):
        return next(pair for pair in options if pair[1].winning_line(seat))
    # The moves are ranked only if the first that does all that a block can do is not enough.
    ways, others = _ways(search, position, side), []
    for move, after in options:
        rank = _ways(search, after, side), not search.ways_to_win(after, seat)
        if (rank[0] < ways or rank == (0, False)) and not search.wins(after, side, moves):
            return move, after
        others.append((rank, move, after))
    others.sort(key=lambda each: each[0])
    return next(
        (move, after) for _rank, move, after in others if not search.wins(after, side, moves)
    )


def _ways(search: Search, position: Position, side: int) -> int:
    return sum(search.ways_to_win(position, seat) for seat in seats_of(side, position.players))


def _why(
    search: Search,
    move: Move,
    after: Position,
    replies: list[Move],
    end: Position,
    side: int,
    left: int,
) -> Message:
    """Why `move`, which led to `after`, fails. The solver has `left` more moves."""
    if (winner := end.winner()) is not None:
        return _(
            "{seat} makes a line first, with {squares}.",
            seat=SEATS[winner],
            squares=_names(end.winning_line(winner)),
        )
    if not left:
        if _makes_three(after, move):
            return _("You have three in a row, but a line needs three different colours.")
        return _("That was your last move, and it makes no line.")
    rest = ngettext(
        "You can no longer force a line in {count} move.",
        "You can no longer force a line in {count} moves.",
        left,
    )
    for before, reply in zip(after.walk(replies), replies, strict=False):
        if _ways(search, before.play(reply), side) < _ways(search, before, side):
            seat, team = SEATS[before.seat], seats_of(side, before.players)
            if reply.face and not any(reply.target in threats(before, each) for each in team):
                return _("{seat}'s new plate spoils your line. {rest}", seat=seat, rest=rest)
            return _("{seat} blocks your line. {rest}", seat=seat, rest=rest)
    if search.ways_to_win(end, after.seat):
        return _("Now {seat} threatens a line. {rest}", seat=SEATS[after.seat], rest=rest)
    return _("That gives the other side time to defend. {rest}", rest=rest)


def _makes_three(after: Position, move: Move) -> bool:
    """Whether a move has put three of its player's markers side by side, on whatever colours."""
    own = set(after.squares_of((after.seat - 1) % after.players))
    return any(
        own.issuperset(range(first, first + 3 * step, step))
        for step in (1, ROW)
        for first in range(move.target - 2 * step, move.target + 1, step)
    )


def _hints(search: Search, position: Position, best: Move, moves: int) -> Iterator[Message]:
    if best == PASS:
        yield _("You have no move, so you must pass.")
        return
    after = position.play(best)
    if moves == 1:
        yield _("Look for two of your markers that a third would turn into a line.")
    elif search.ways_to_win(position, after.seat):
        yield _("Careful: {seat} threatens a line. Stop it first.", seat=SEATS[after.seat])
    elif position.players == 4 and moves == 2:
        yield _("Your partner will make the line. See that nobody can stop it.")
    elif len(squares := threats(after, position.seat)) > 1:
        yield _("Look for a move that threatens two lines at once.")
    elif squares and moves == 2:
        yield _("Look for a threat that cannot be blocked.")
    elif squares:
        yield _("Start with a move that threatens a line.")
    else:
        yield _("The move threatens no line yet. It prepares one.")

    colour = COLOUR_ADJECTIVES[best.colour]
    if best.origin is not None:
        origin = square_name(best.origin)
        if best.face:
            yield _("Lay a new plate, and move your marker from {square}.", square=origin)
        else:
            yield _("Move your marker from {square}. You need no new plate.", square=origin)
    elif best.face:
        yield _("Lay a new plate, and use a {colour} marker.", colour=colour)
    else:
        yield _("Use a {colour} marker. You need no new plate.", colour=colour)
    yield _("Play on row {row}.", row=row_of(best.target))


def _names(squares: tuple[int, ...]) -> object:
    return all_of(map(square_name, squares))
