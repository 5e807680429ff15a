"""Boards as plain text, which colour only decorates."""

from itertools import zip_longest

from plank._messages import _
from plank._notation import COLUMNS, LETTERS, SEATS
from plank._rules import square_at

from .scene import Scene

BOLD, DIM, REVERSE = "1", "2", "7"
_SQUARES = ("38;5;231;48;5;160", "38;5;16;48;5;255", "38;5;231;48;5;26")


def styled(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour and text else text


def table(scene: Scene, colour: bool, compact: bool = False) -> tuple[list[str], int]:
    """The lines of the plates, all of one width, and that width."""
    position, numbers = scene.position, scene.numbers
    line, (origin, target) = scene.winning_line(), scene.moved()
    digits = len(str(max(numbers.values(), default=0))) + 1 if numbers is not None else 0
    margin = max(3, *(len(str(row)) for row in position.open_rows)) + 1
    rule = " " * margin + "+" + "+".join(["-" * (4 + digits)] * 3) + "+"
    heading = " " * margin + "".join(f"  {name}".ljust(5 + digits) for name in COLUMNS) + " "

    lines = [heading, rule]
    for row, face in zip(position.rows, position.faces, strict=True):
        cells = []
        for square, shade in enumerate(face, square_at(row, 0)):
            seat = position.seat_at(square)
            text = LETTERS[scene.language][shade].lower() + (" " if seat is None else SEATS[seat])
            if numbers is not None:
                text += str("" if seat is None else numbers.get(square, "")).rjust(digits)
            if square in line:
                frame = "##" if square == target else "**"
            else:
                frame = "[]" if square == target else "()" if square == origin else "  "
            style = _SQUARES[shade] + ("" if seat is None else f";{BOLD}")
            cells.append(styled(frame[0] + text + frame[1], style, colour))
        lines.append(f"{row:>{margin - 1}} |{'|'.join(cells)}|")
        lines += [] if compact else [rule]
    if not position.faces:
        lines.append(f"{'':{margin}}|{scene.say(_('empty table')):^{14 + 3 * digits}}|")
    if compact or not position.faces:
        lines.append(rule)
    return lines, len(rule)


def hands(scene: Scene, colour: bool) -> list[str]:
    """A line for each seat."""

    def spaced(letters: str, room: int) -> str:
        shades = dict(zip(LETTERS[scene.language].lower(), _SQUARES, strict=True))
        shown = [styled(each, shades.get(each, DIM), colour) for each in letters or "-"]
        return " ".join(shown) + "  " * (room - len(shown))

    held = [scene.hand(seat) for seat in range(scene.position.players)]
    room = max(1, *(len(plates) for plates, _ in held))
    return [
        f"{styled(seat, BOLD, colour)}  {scene.say(_('plates'))} {spaced(plates, room)}   "
        f"{scene.say(_('markers'))} {spaced(markers, 0)}"
        for seat, (plates, markers) in zip(SEATS, held, strict=False)
    ]


def beside(left: list[str], width: int, right: list[str], gap: int) -> list[str]:
    rows = zip_longest(left, right)
    return [f"{one or ' ' * width}{' ' * gap}{other or ''}".rstrip() for one, other in rows]


def draw_ascii(scene: Scene, colour: bool = False, with_last_move: bool = True) -> str:
    last = [scene.last_move()] if with_last_move and scene.last else []
    side = ["", "", *hands(scene, colour), "", *last, styled(scene.status(), BOLD, colour)]
    return "\n".join(beside(*table(scene, colour), side, 5)) + "\n"
