"""Telling when games, openings or positions are the same but for mirrors and row numbers."""

from collections.abc import Sequence

from plank._records.game import Game
from plank._rules.pieces import PASS, USUAL_FIRST_ROW, Move, row_of
from plank._rules.position import Position
from plank._rules.symmetry import MIRRORS, MIRRORS_AND_COLOURS, Symmetry


def _order(move: Move) -> tuple[object, ...]:
    return move.face or (), move.target, move.origin is None, move.origin or 0


def _least(symmetries: list[Symmetry], moves: Sequence[Move]) -> tuple[Move, ...]:
    """The moves under whichever symmetry makes them sort first."""
    for move in moves:
        if len(symmetries) == 1:
            break
        orders = [_order(each.move(move)) for each in symmetries]
        least = min(orders)
        symmetries = [
            each for each, order in zip(symmetries, orders, strict=True) if order == least
        ]
    return tuple(map(symmetries[0].move, moves))


def _anchored(symmetry: Symmetry, start: Position | None, moves: Sequence[Move]) -> Symmetry:
    """With the top of the table, or else the first plate, on the usual first row."""
    if start and start.faces:
        return symmetry.moving_row(min(start.rows, key=symmetry.row), USUAL_FIRST_ROW)
    first = next((row_of(move.target) for move in moves if move != PASS), USUAL_FIRST_ROW)
    return symmetry.moving_row(first, USUAL_FIRST_ROW)


def standard_opening(moves: Sequence[Move]) -> tuple[Move, ...]:
    """One spelling for some moves from the empty table and for all their mirror images."""
    return _least([_anchored(each, None, moves) for each in MIRRORS], moves)


def fingerprint(game: Game, rename_colours: bool) -> bytes:
    """Equal for games with the same start and main line. Tags, notes and results do not count."""
    from hashlib import blake2b

    start = game.start._replace(number=game.start.seat + 1)
    moves = game.main_line.moves
    symmetries = MIRRORS_AND_COLOURS if rename_colours else MIRRORS
    anchored = [_anchored(each, start, moves) for each in symmetries]
    starts = [each.position(start)._replace(top=0) for each in anchored]
    least = min(starts)
    fitting = [each for each, seen in zip(anchored, starts, strict=True) if seen == least]
    form = tuple(least), list(map(tuple, _least(fitting, moves)))
    return blake2b(repr(form).encode(), digest_size=16).digest()


class Target:
    """A position to look for, in any mirror image, on any rows and at any move number."""

    def __init__(self, position: Position) -> None:
        self._position = position
        forms = (each.position(position) for each in MIRRORS)
        self._tables = {(form.faces, form.markers) for form in forms}

    def reached_in(self, game: Game) -> bool:
        wanted = self._position
        if game.start.players != wanted.players:
            return False
        for position in game.start.walk(game.main_line.moves):
            if len(position.faces) > len(wanted.faces):
                break
            if (position.faces, position.markers) in self._tables and self._fits(position):
                return True
        return False

    def _fits(self, position: Position) -> bool:
        wanted = self._position
        if position.seat != wanted.seat:
            return False
        if position.hidden or wanted.hidden:
            return list(map(sum, position.hands)) == list(map(sum, wanted.hands))
        return position.hands == wanted.hands
