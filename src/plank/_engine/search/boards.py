"""The search's own view of the table: plain integers, and one shared object for each board.

A mask has four bits a row, and the top row starts at bit 8. In a mask of threats, bits 0 to 2
are the kinds of plate that would win above the table, and bits 4 to 6 below it.
"""

from functools import cache
from itertools import product

from plank._rules import COLOURS, FACES, MARKERS, MARKERS_OF_A_COLOUR, ROW, Face, Position

FIRST = 8
ABOVE, BELOW = 0x07, 0x70
SQUARES = (1 << 64) - (1 << FIRST)

_HANDS = list(product(range(5), repeat=3))
"""A hand is its index here."""
ONE_PLATE = (25, 5, 1)
"""What a plate of each kind adds to a hand."""
USABLE = [SQUARES | 0x11 * sum(1 << kind for kind in COLOURS if hand[kind]) for hand in _HANDS]
"""For each hand, the bits of a mask of threats that it can carry out."""
_RENAMED = {
    names: [sum(hand[kind] * ONE_PLATE[names[kind]] for kind in COLOURS) for hand in _HANDS]
    for names in FACES
}
_SIDES = [int("0" + "1" * digits, 16) for digits in range(49)]
"""The left column of so many rows."""
_COLUMNS = {face: (1 << FIRST + face.index(0), 1 << FIRST + face.index(1)) for face in FACES}
"""A plate's red and white squares, in the top row."""

Places = tuple[tuple[int, int], ...]
"""Squares, each with its colour."""
Masks = tuple[int, ...]
State = tuple["Board", Masks, Masks]
"""A board, then each seat's markers and hand, starting with the seat to move."""


def around(mask: int) -> int:
    """At least the squares that share a line of three with any of these."""
    in_row = mask << 1 | mask >> 1 | mask << 2 | mask >> 2
    return in_row | mask << 4 | mask >> 4 | mask << 8 | mask >> 8


@cache
def _places(face: Face, row: int) -> Places:
    return tuple((1 << offset, colour) for offset, colour in enumerate(face, FIRST + row * ROW))


@cache
def _edge_lines(rows: tuple[Face, ...], upper: int, edge: int) -> tuple[tuple[int, int, int], ...]:
    """Each two squares at an edge that one more plate could make a line of.

    That is the upper square, the colour that they lack, and the kinds that have it there.
    """
    lines = []
    for column, (one, other) in enumerate(zip(*rows, strict=True) if len(rows) == 2 else ()):
        if one != other:
            colour = 3 - one - other
            kinds = 1 << colour if column == 1 else 7 ^ 1 << colour
            lines.append((1 << FIRST + upper * ROW + column, colour, kinds << edge))
    return tuple(lines)


class Threats(dict[int, int]):
    """For a seat's markers on one board: where it would win, were the squares free."""

    __slots__ = ("_board",)

    def __init__(self, board: "Board") -> None:
        self._board = board

    def __missing__(self, mine: int) -> int:
        board = self._board
        board.owner.size += 1
        left, down, lines = mine >> 1, mine >> 4, board.column_lines
        pairs = mine & down
        found = (
            left & (mine >> 2 | mine << 1)
            | mine << 1 & mine << 2
            | lines & down & mine >> 8
            | (lines & mine & mine >> 8) << 4
            | (lines & pairs) << 8
        ) & board.squares
        spent = 0  # The squares of colours that the seat has no marker for.
        if (found or pairs) and mine.bit_count() != MARKERS:
            for squares in board.colours:
                if (mine & squares).bit_count() == MARKERS_OF_A_COLOUR:
                    spent |= squares
            found &= ~spent
        if pairs:
            for pair, colour, kinds in board.edge_lines:
                if pairs & pair and not board.colours[colour] & spent:
                    found |= kinds
        self[mine] = found
        return found


class Board:
    """The plates on the table."""

    __slots__ = (
        "_forms",
        "_plates",
        "colours",
        "column_lines",
        "edge_lines",
        "faces",
        "owner",
        "squares",
        "threats",
    )

    def __init__(self, faces: tuple[Face, ...], owner: "Boards") -> None:
        self.faces = faces
        self.owner = owner
        self.threats = Threats(self)
        red = white = 0
        for face in reversed(faces):
            reds, whites = _COLUMNS[face]
            red, white = red << ROW | reds, white << ROW | whites
        self.squares = squares = 7 * _SIDES[len(faces)] << FIRST
        self.colours = red, white, blue = red, white, squares ^ red ^ white
        # The top squares of three in a column that have every colour.
        self.column_lines = (
            (red | red >> 4 | red >> 8)
            & (white | white >> 4 | white >> 8)
            & (blue | blue >> 4 | blue >> 8)
            & squares
        )
        self.edge_lines = _edge_lines(faces[:2], 0, 0) + _edge_lines(faces[-2:], len(faces) - 2, 4)
        self._plates: dict[int, list[tuple[Board, int, Places]]] = {}
        self._forms: tuple[int, list[tuple[bool, bool, list[int]]]] | None = None

    def forget(self) -> None:
        self.threats.clear()
        self._plates.clear()

    def plates(self, usable: int) -> list[tuple["Board", int, Places]]:
        """For some bits of `ABOVE` or of `BELOW`, each way to lay a plate.

        That is the new board, the plate as part of a hand, and the plate's squares.
        """
        found = self._plates.get(usable)
        if found is None:
            found = self._plates[usable] = []
            self.owner.size += 6
            faces, board = self.faces, self.owner.board
            for face in FACES:
                if usable >> face[1] & 1:
                    found.append((board((face, *faces)), ONE_PLATE[face[1]], _places(face, 0)))
                elif usable >> 4 + face[1] & 1 and faces:
                    places = _places(face, len(faces))
                    found.append((board((*faces, face)), ONE_PLATE[face[1]], places))
        return found

    def key(self, marks: Masks, hands: Masks) -> int:
        """The same number for all positions that differ only by mirrors and names of colours."""
        faces, forms = self._forms or self._find_forms()
        rows = len(self.faces)
        packed = 0
        for mask in marks:
            packed = packed << rows * ROW | mask >> FIRST
        best = -1
        for left_right, top_bottom, renamed in forms:
            key = packed
            if top_bottom:
                digits = "".join([f"{mask >> FIRST:0{rows}x}"[::-1] for mask in marks])
                key = int(digits, 16)
            if left_right:
                sides = _SIDES[len(marks) * rows]
                key = key & sides << 1 | (key & sides) << 2 | key >> 2 & sides
            for hand in hands:
                key = key << 7 | renamed[hand]
            if best < 0 or key < best:
                best = key
        return best << 36 | faces

    def _find_forms(self) -> tuple[int, list[tuple[bool, bool, list[int]]]]:
        """The least of this board's symmetric forms as a number, and the ways to reach it."""
        forms: dict[int, list[tuple[bool, bool, list[int]]]] = {}
        for left_right, top_bottom in product((False, True), repeat=2):
            faces = [face[::-1] if left_right else face for face in self.faces]
            faces = faces[::-1] if top_bottom else faces
            first = faces[0] if faces else COLOURS
            names = (first.index(0), first.index(1), first.index(2))
            number = 0
            for a, b, _ in faces:
                number = number << 3 | 1 + 2 * names[a] + (names[b] > 3 - names[a] - names[b])
            forms.setdefault(number, []).append((left_right, top_bottom, _RENAMED[names]))
        self._forms = min(forms.items())
        return self._forms


class Boards:
    """The boards that a search has met."""

    def __init__(self) -> None:
        self._boards: dict[tuple[Face, ...], Board] = {}
        self.size = 0
        """Memory held, in units of about one dictionary entry."""

    def board(self, faces: tuple[Face, ...]) -> Board:
        board = self._boards.get(faces)
        if board is None:
            board = self._boards[faces] = Board(faces, self)
            self.size += 8
        return board

    def clear(self) -> None:
        for board in self._boards.values():
            board.forget()
        self._boards.clear()
        self.size = 0

    def state(self, position: Position) -> State:
        """Plates of an unknown kind are left out."""
        seats = [(position.seat + turn) % position.players for turn in range(position.players)]
        return (
            self.board(position.faces),
            tuple(position.markers[seat] << FIRST for seat in seats),
            tuple(_HANDS.index(position.hands[seat][:3]) for seat in seats),
        )
