"""Telling when games, openings or positions are the same but for mirrors and row numbers."""

from collections.abc import Sequence
from functools import lru_cache

from plank._notation import CACHED_MOVES
from plank._records import Game
from plank._rules import (
    MIRRORS,
    MIRRORS_AND_COLOURS,
    PASS,
    USUAL_FIRST_ROW,
    Move,
    Position,
    Referee,
    Symmetry,
    row_of,
)


def move_order(move: Move) -> tuple[object, ...]:
    """Of moves that mirror each other, the one that sorts first by this stands for all."""
    return move.face or (), move.target, move.origin is None, move.origin or 0


def _least(symmetries: list[Symmetry], moves: Sequence[Move]) -> tuple[Move, ...]:
    """The moves under whichever symmetry makes them sort first."""
    for move in moves:
        if len(symmetries) == 1:
            break
        orders = [move_order(each.move(move)) for each in symmetries]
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
    """A position to look for, in any mirror image, on any rows and at any move number.

    With `any_hands`, only the table and the seat to move count.
    """

    def __init__(self, position: Position, any_hands: bool = False) -> None:
        self.position, self._any_hands = position, any_hands
        self._markers = sum(position.markers).bit_count()
        self._mirrors: dict[object, tuple[Symmetry, ...]] = {}
        """For each image of the table, the mirrors that give it. Each also undoes itself."""
        self._plates = set()
        for mirror in MIRRORS:
            image = mirror.position(position)
            table = image.faces, image.markers
            self._mirrors[table] = (*self._mirrors.get(table, ()), mirror)
            self._plates.add(image.faces)

    def first_reached(self, game: Game) -> tuple[int, Position] | None:
        """After how many moves the main line first reaches it, and how it looks there."""
        start, moves = game.start, game.main_line.moves
        if start.players != self.position.players or (index := self._earliest(game)) is None:
            return None
        position = start
        if index:
            referee = Referee(start)
            referee.run(moves, 0, index)
            position = referee.position()
        # Neither plates nor markers ever leave the table.
        while position.faces in self._plates:
            if (position.faces, position.markers) in self._mirrors and self._fits(position):
                return index, position
            if index == len(moves) or sum(position.markers).bit_count() > self._markers:
                break
            position, index = position.play(moves[index]), index + 1
        return None

    def _earliest(self, game: Game) -> int | None:
        """The fewest moves after which the table may have enough plates and markers."""
        start, moves = game.start, game.main_line.moves
        index, plates = 0, len(self.position.faces) - len(start.faces)
        for move in moves:
            if plates <= 0:
                break
            index, plates = index + 1, plates - (move.face is not None)
        index = max(index, self._markers - sum(start.markers).bit_count())
        return None if plates or index > len(moves) else index

    def _fits(self, position: Position) -> bool:
        wanted = self.position
        if position.seat != wanted.seat or self._any_hands:
            return position.seat == wanted.seat
        if position.hidden or wanted.hidden:
            return list(map(sum, position.hands)) == list(map(sum, wanted.hands))
        return position.hands == wanted.hands

    def as_asked(self, reached: Position, move: Move) -> Move:
        """A move from an image of the position, as it would be played in the position itself.

        Where the table is symmetrical, moves that mirror each other all give the same one.
        """
        top = reached.top if reached.faces else row_of(move.target)
        ends = top, top + max(len(reached.faces) - 1, 0)
        return _turned(self._mirrors[reached.faces, reached.markers], ends, self.position.top, move)


@lru_cache(CACHED_MOVES)
def _turned(mirrors: tuple[Symmetry, ...], ends: tuple[int, int], top: int, move: Move) -> Move:
    """The least image of a move, when a table with these end rows is put with its top at `top`."""
    images = (each.moving_row(ends[each.top_bottom], top).move(move) for each in mirrors)
    return min(images, key=move_order)
