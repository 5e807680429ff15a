"""Saying why a move is illegal, and what may have been meant."""

from plank._messages.faults import Fault
from plank._messages.languages import Language
from plank._notation.letters import COLOUR_NAMES, SEATS
from plank._notation.moves import plate_letters, short_move, square_name
from plank._rules.legality import Rule, broken_rule, target_colour
from plank._rules.moves import legal_moves
from plank._rules.pieces import COLOURS, PASS, UNSTATED, Move, column_of, row_of, square_at
from plank._rules.position import Position

_NAMES = COLOUR_NAMES["en"]


def illegal(position: Position, move: Move, language: Language) -> Fault | None:
    """The fault in a move, or None if it is legal."""
    code = broken_rule(position, move)
    if code is None:
        return None
    if code == "game-over":
        advice = "remove the moves after the win, or look for a slip before it"
    else:
        near = [short_move(each, language) for each in nearest_moves(position, move)]
        advice = f"did you mean {listed(near, 'or')}?" if near else _some_moves(position, language)
    return Fault(code, _why(code, position, move, language), help=advice, position=position)


def listed(items: list[str], joint: str = "and") -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {joint} {items[-1]}"


def _some_moves(position: Position, language: Language) -> str:
    moves = legal_moves(position)
    if moves == [PASS]:
        return f"{SEATS[position.seat]} has no legal move, so write '{short_move(PASS, language)}'"
    names = [short_move(move, language) for move in moves[:3]]
    return f"{SEATS[position.seat]} could play {listed(names, 'or')}" + (
        ", among others" if len(moves) > 3 else ""
    )


def nearest_moves(position: Position, move: Move) -> list[Move]:
    """Up to three legal moves that one likely slip would turn into this one."""
    if move == PASS:
        return []
    scored = [(_slip(move, each), each) for each in legal_moves(position) if each != PASS]
    least = min((score for score, _ in scored), default=0)
    return [each for score, each in scored if score <= min(least + 1, 6)][:3]


def _slip(written: Move, meant: Move) -> int:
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


def _squares(squares: list[int] | tuple[int, ...]) -> str:
    return listed([square_name(square) for square in squares])


def _why(code: Rule, position: Position, move: Move, language: Language) -> str:
    seat, who = position.seat, SEATS[position.seat]
    match code:
        case "game-over":
            winner = position.winner() or 0
            line = _squares(position.winning_line(winner))
            return f"the game is over: {SEATS[winner]} has won with {line}"
        case "cannot-pass":
            return f"{who} has a legal move, so may not pass"
        case "must-place":
            held = [_NAMES[colour] for colour in COLOURS if position.stock(seat)[colour]]
            return f"{who} must place a marker, not move one, while holding {listed(held)}"
        case "must-move":
            return f"all six of {who}'s markers are on the table, so one of them must move"
        case "plate-not-held":
            return _why_not_held(position, move, language)
        case "plate-misplaced" if not position.faces:
            return f"the first plate's row must be at least 1, not {row_of(move.target)}"
        case "plate-misplaced":
            above, below = position.open_rows
            row = row_of(move.target)
            state = "already has a plate" if row in position.rows else "does not touch the table"
            return f"row {row} {state}; a new plate goes on row {above} or row {below}"
        case "no-such-square":
            return _why_no_square(position, move)
        case "not-your-marker":
            origin = move.origin or 0
            owner = position.seat_at(origin)
            state = "no marker" if owner is None else f"{SEATS[owner]}'s marker"
            own = _squares(position.squares_of(seat))
            return f"{square_name(origin)} holds {state}; {who}'s markers are on {own}"
        case "square-taken":
            holder = SEATS[position.seat_at(move.target) or 0]
            return f"{square_name(move.target)} already holds {holder}'s marker"
        case "no-marker-left":
            colour = target_colour(position, move) or 0
            down = [s for s in position.squares_of(seat) if position.colour_at(s) == colour]
            return f"{who} has no {_NAMES[colour]} marker left; both are down, on {_squares(down)}"
    return _why_wrong_colour(position, move)


def _why_not_held(position: Position, move: Move, language: Language) -> str:
    who, face = SEATS[position.seat], move.face or COLOURS
    kinds = [_NAMES[kind] for kind in position.kinds(position.seat)]
    plate = f"{plate_letters(face, language)} is a {_NAMES[face[1]]} plate, by its centre"
    if not kinds:
        return f"{who} has no plates left"
    if position.hidden:
        return f"{plate}, and all four of those are on the table"
    return f"{plate}, and {who} holds only {listed(kinds)} ones"


def _why_no_square(position: Position, move: Move) -> str:
    if not position.faces:
        return "the table is empty, so the move must lay a plate"
    missing = move.target if target_colour(position, move) is None else move.origin or 0
    first, last = position.rows[0], position.rows[-1]
    rows = f"only row {first}" if first == last else f"rows {first} to {last}"
    return f"{square_name(missing)} is not on the table, which has {rows}"


def _why_wrong_colour(position: Position, move: Move) -> str:
    row, actual = row_of(move.target), target_colour(position, move) or 0
    face = move.face or position.faces[row - position.top]
    is_colour = f"{square_name(move.target)} is {_NAMES[actual]}"
    wanted, subject = move.colour, is_colour
    if move.origin is not None:
        wanted = position.colour_at(move.origin) or 0
        marker = f"the marker on {square_name(move.origin)} is {_NAMES[wanted]}"
        if wanted == actual:
            return f"{marker}, not {_NAMES[move.colour]}"
        subject = f"{marker}, but {is_colour}"
    right = square_name(square_at(row, face.index(wanted)))
    return f"{subject}; the {_NAMES[wanted]} square of row {row} is {right}"
