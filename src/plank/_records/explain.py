"""Saying why a move is illegal, and what may have been meant."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from plank._messages import Fault, Joined, Language, Message, _, all_of, any_of
from plank._notation import COLOUR_ADJECTIVES, SEATS, plate_letters, short_move, square_name
from plank._rules import (
    COLOURS,
    FACES,
    PASS,
    UNSTATED,
    Move,
    Position,
    Rule,
    broken_rule,
    column_of,
    legal_moves,
    row_of,
    square_at,
    target_colour,
)

_MOST_SUGGESTIONS = 3
_FARTHEST = 6
"""The greatest `distance` at which a move is still worth suggesting."""


def moves_one_slip_from(position: Position, written: Move) -> Iterator[Move]:
    """Those moves one slip away that suit the colours of the table. They may still be illegal.

    A slip is one wrong colour, column or digit, or two colours of the plate swapped.
    """
    if written == PASS:
        return
    for move in _changes(position, written):
        colour = target_colour(position, move)
        if colour is not None and move.colour in (UNSTATED, colour):
            yield move


def _changes(position: Position, written: Move) -> Iterator[Move]:
    face, colour, origin, target = written
    if colour != UNSTATED:
        yield from (Move(face, each, origin, target) for each in COLOURS if each != colour)
    for square in _near_squares(target):
        if not face or not position.faces or row_of(square) in position.open_rows:
            yield Move(face, colour, origin, square)
    if origin is not None:
        own = position.squares_of(position.seat)
        yield from (
            Move(face, colour, each, target) for each in _near_squares(origin) if each in own
        )
    for other in FACES if face else ():
        if face and sum(one == two for one, two in zip(face, other, strict=True)) == 1:
            yield Move(other, colour, origin, target)


@lru_cache(1024)
def _near_squares(square: int) -> tuple[int, ...]:
    row, column = row_of(square), column_of(square)
    across = [square_at(row, each) for each in range(3) if each != column]
    return (*across, *(square_at(each, column) for each in _near_rows(row)))


def _near_rows(row: int) -> list[int]:
    """With a digit changed, dropped or added, the digits reversed, or the count out by one."""
    digits, sign = str(abs(row)), -1 if row < 0 else 1
    spellings = {digits[::-1]}
    for index in range(len(digits) + 1):
        for digit in ("", *"0123456789"):
            spellings.add(digits[:index] + digit + digits[index + 1 :])
            if len(digits) == 1:
                spellings.add(digits[:index] + digit + digits[index:])
    rows = {sign * int(each) for each in spellings if each} | {row - 1, row + 1, -row}
    return sorted(rows - {row})


def nearest_moves(position: Position, move: Move) -> list[Move]:
    """The few legal moves that are most like an illegal one, judged by the position alone."""
    if move == PASS:
        return []
    scored = [(distance(move, each), each) for each in legal_moves(position) if each != PASS]
    least = min((score for score, _ in scored), default=0)
    near = [each for score, each in scored if score <= min(least + 1, _FARTHEST)]
    return near[:_MOST_SUGGESTIONS]


def distance(written: Move, meant: Move) -> int:
    """How unlikely it is that someone wrote one move for the other."""
    cost = 0
    if written.face != meant.face:
        cost += 2 if written.face and written.face[::-1] == meant.face else 4
    if written.colour not in (UNSTATED, meant.colour):
        cost += 3
    if written.origin != meant.origin:
        cost += 3
    if column_of(written.target) != column_of(meant.target):
        cost += 3
    if rows := abs(row_of(written.target) - row_of(meant.target)):
        cost += 2 if rows == 1 else 3 if rows == 2 else 4
    return cost


def illegal(position: Position, move: Move, language: Language) -> Fault | None:
    """The fault in a move, or None if it is legal."""
    code = broken_rule(position, move)
    if code is None:
        return None
    if code == "game-over":
        advice = _("remove the moves after the win, or look for a slip before it")
    elif near := nearest_moves(position, move):
        advice = did_you_mean(short_move(each, language) for each in near)
    else:
        advice = _some_moves(position, language)
    return Fault(code, why_illegal(code, position, move, language), help=advice, position=position)


def did_you_mean(moves: Iterable[str]) -> Message:
    return _("did you mean {moves}?", moves=any_of(moves))


def _some_moves(position: Position, language: Language) -> Message:
    moves, seat = legal_moves(position), SEATS[position.seat]
    names = any_of(short_move(move, language) for move in moves[:3])
    if moves == [PASS]:
        return _("{seat} has no legal move, so write '{move}'", seat=seat, move=names)
    if len(moves) > 3:
        return _("{seat} could play {moves}, among others", seat=seat, moves=names)
    return _("{seat} could play {moves}", seat=seat, moves=names)


def _squares(squares: Iterable[int]) -> Message | Joined:
    return all_of(map(square_name, squares))


def why_illegal(code: Rule, position: Position, move: Move, language: Language) -> Message:
    """How a move breaks a rule."""
    seat = SEATS[position.seat]
    match code:
        case "game-over":
            winner = position.winner() or 0
            return _(
                "the game is over: {seat} has won with {squares}",
                seat=SEATS[winner],
                squares=_squares(position.winning_line(winner)),
            )
        case "cannot-pass":
            return _("{seat} has a legal move, so may not pass", seat=seat)
        case "must-place":
            stock = position.stock(position.seat)
            return _(
                "{seat} must place a marker, not move one, while holding {colours}",
                seat=seat,
                colours=all_of(COLOUR_ADJECTIVES[colour] for colour in COLOURS if stock[colour]),
            )
        case "must-move":
            return _(
                "all six of {seat}'s markers are on the table, so one of them must move", seat=seat
            )
        case "plate-not-held":
            return _why_not_held(position, move, language)
        case "plate-misplaced":
            return _why_misplaced(position, row_of(move.target))
        case "no-such-square":
            return _why_no_square(position, move)
        case "not-your-marker":
            return _why_not_yours(position, move.origin or 0)
        case "square-taken":
            return _(
                "{square} already holds {seat}'s marker",
                square=square_name(move.target),
                seat=SEATS[position.seat_at(move.target) or 0],
            )
        case "no-marker-left":
            colour = target_colour(position, move) or 0
            own = position.squares_of(position.seat)
            return _(
                "{seat} has no {colour} marker left; both are down, on {squares}",
                seat=seat,
                colour=COLOUR_ADJECTIVES[colour],
                squares=_squares(each for each in own if position.colour_at(each) == colour),
            )
        case "wrong-colour":
            return _why_wrong_colour(position, move)


def _why_not_held(position: Position, move: Move, language: Language) -> Message:
    seat, face = SEATS[position.seat], move.face or COLOURS
    plate, colour = plate_letters(face, language), COLOUR_ADJECTIVES[face[1]]
    kinds = position.kinds(position.seat)
    if not kinds:
        return _("{seat} has no plates left", seat=seat)
    if position.hidden:
        return _(
            "{plate} is a {colour} plate, by its centre, and all four of those are on the table",
            plate=plate,
            colour=colour,
        )
    return _(
        "{plate} is a {colour} plate, by its centre, and {seat} holds only {colours} ones",
        plate=plate,
        colour=colour,
        seat=seat,
        colours=all_of(COLOUR_ADJECTIVES[kind] for kind in kinds),
    )


def _why_misplaced(position: Position, row: int) -> Message:
    if not position.faces:
        return _("the first plate's row must be at least 1, not {row}", row=row)
    above, below = position.open_rows
    rows = {"row": row, "above": above, "below": below}
    if row in position.rows:
        return _(
            "row {row} already has a plate; a new plate goes on row {above} or row {below}", **rows
        )
    return _(
        "row {row} does not touch the table; a new plate goes on row {above} or row {below}", **rows
    )


def _why_no_square(position: Position, move: Move) -> Message:
    if not position.faces:
        return _("the table is empty, so the move must lay a plate")
    square = square_name(move.target if target_colour(position, move) is None else move.origin or 0)
    first, last = position.rows[0], position.rows[-1]
    if first == last:
        return _("{square} is not on the table, which has only row {row}", square=square, row=first)
    return _(
        "{square} is not on the table, which has rows {first} to {last}",
        square=square,
        first=first,
        last=last,
    )


def _why_not_yours(position: Position, origin: int) -> Message:
    names = {
        "square": square_name(origin),
        "seat": SEATS[position.seat],
        "squares": _squares(position.squares_of(position.seat)),
    }
    owner = position.seat_at(origin)
    if owner is None:
        return _("{square} holds no marker; {seat}'s markers are on {squares}", **names)
    return _(
        "{square} holds {owner}'s marker; {seat}'s markers are on {squares}",
        owner=SEATS[owner],
        **names,
    )


def _why_wrong_colour(position: Position, move: Move) -> Message:
    row, actual = row_of(move.target), target_colour(position, move) or 0
    wanted = move.colour if move.origin is None else position.colour_at(move.origin) or 0
    face = move.face or position.faces[row - position.top]
    names = {
        "square": square_name(move.target),
        "actual": COLOUR_ADJECTIVES[actual],
        "wanted": COLOUR_ADJECTIVES[wanted],
        "row": row,
        "right": square_name(square_at(row, face.index(wanted))),
    }
    if move.origin is None:
        return _("{square} is {actual}; the {wanted} square of row {row} is {right}", **names)
    if wanted == actual:
        return _(
            "the marker on {origin} is {actual}, not {stated}",
            origin=square_name(move.origin),
            actual=COLOUR_ADJECTIVES[actual],
            stated=COLOUR_ADJECTIVES[move.colour],
        )
    return _(
        "the marker on {origin} is {wanted}, but {square} is {actual}; "
        "the {wanted} square of row {row} is {right}",
        origin=square_name(move.origin),
        **names,
    )
