"""Saying why a move is illegal, and what may have been meant."""

from collections.abc import Iterable

from plank._messages.findings import Fault
from plank._messages.languages import Language
from plank._messages.translation import Joined, Message, _, all_of, any_of
from plank._notation.letters import COLOUR_ADJECTIVES, SEATS
from plank._notation.moves import plate_letters, short_move, square_name
from plank._rules.moves import Rule, broken_rule, legal_moves, target_colour
from plank._rules.pieces import COLOURS, PASS, Move, row_of, square_at
from plank._rules.position import Position

from .near_moves import nearest_moves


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
