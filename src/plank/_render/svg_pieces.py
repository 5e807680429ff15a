"""How plates and markers look in SVG.

Colour is never the only sign: squares carry their letter and differ in lightness, and each seat
has its own shape, tone and letter.
"""

from html import escape

from plank._messages.languages import Language
from plank._notation.letters import COLOUR_NAMES, LETTERS, SEATS
from plank._rules.pieces import Face
from plank._rules.position import UNKNOWN

CELL = 52
INK, PAPER, GOLD, GREY = "#1c1917", "#fffdf8", "#ffc933", "#57534e"
_WOOD, _DARK_WOOD = "#c99a5b", "#6b4a24"
_PALE_WOOD = "#e8cfa4"
"""In grey, it stands apart from all three colours."""
FILLS = ("#e5533f", "#ffffff", "#1d4596")
LETTER_FILLS = (INK, GREY, "#fff")
_SEAT_FILLS = ("#fff3d1", "#26221f", "#cfe8d5", "#5b3a6b")
_OUTLINES = (
    "M-18 0a18 18 0 1 0 36 0a18 18 0 1 0-36 0z",
    "M-10-16h20q6 0 6 6v20q0 6-6 6h-20q-6 0-6-6v-20q0-6 6-6z",
    "M0-20l17 10v20l-17 10l-17-10v-20z",
    "M0-21l21 21l-21 21l-21-21z",
)


def text(x: float, y: float, words: str, size: int, fill: str = INK, bold: bool = False) -> str:
    """Centred on a point."""
    weight = ' font-weight="bold"' if bold else ""
    return (
        f'<text x="{x:g}" y="{y + size * 0.36:g}" font-size="{size}" fill="{fill}"{weight}>'
        f"{escape(words)}</text>"
    )


def box(x: float, y: float, width: float, height: float, radius: int, paint: str) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius}" {paint}/>'
    )


def stroke(colour: str, width: float, fill: str = "none") -> str:
    return f'fill="{fill}" stroke="{colour}" stroke-width="{width:g}"'


def plate(x: float, y: float, face: Face, language: Language) -> str:
    """A plate on the table, by its top left corner."""
    parts = [box(x - 3, y - 3, 3 * CELL + 6, CELL + 6, 6, stroke(_DARK_WOOD, 1, _WOOD))]
    for column, colour in enumerate(face):
        left = x + column * CELL
        parts.append(box(left + 1, y, CELL - 2, CELL, 3, f'fill="{FILLS[colour]}"'))
        letter = LETTERS[language][colour].lower()
        parts.append(text(left + 9.5, y + 7.5, letter, 11, LETTER_FILLS[colour], bold=True))
    return "".join(parts)


def small_plate(x: float, y: float, kind: int, language: Language) -> str:
    """A plate in hand, by its centre."""
    frame = box(x - 26, y - 10, 52, 20, 3, stroke(_DARK_WOOD, 1, _WOOD))
    if kind == UNKNOWN:
        return frame + text(x, y, "?", 13, bold=True)
    left, right = (colour for colour in range(3) if colour != kind)
    squares = (
        box(x - 24 + 16 * column, y - 8, 16, 16, 1, f'fill="{FILLS[colour]}"')
        for column, colour in enumerate((left, kind, right))
    )
    letter = text(x, y - 1, LETTERS[language][kind].lower(), 13, LETTER_FILLS[kind], bold=True)
    return frame + "".join(squares) + letter


def _shape(x: float, y: float, seat: int, scale: float, paint: str) -> str:
    return (
        f'<path transform="translate({x:g} {y:g})scale({scale:g})" d="{_OUTLINES[seat]}" {paint}/>'
    )


def marker(x: float, y: float, seat: int, number: int | None = None, scale: float = 1) -> str:
    """A marker on the table, or a seat's emblem."""
    ink = "#fff" if seat % 2 else INK
    shape = _shape(x, y, seat, scale, stroke(ink if scale == 1 else INK, 1.5, _SEAT_FILLS[seat]))
    if number is None:
        return shape + text(x, y, SEATS[seat], round(20 * scale), ink, bold=True)
    size = 15 if number < 100 else max(4, 38 // len(str(number)))
    return (
        shape + text(x, y - 9, SEATS[seat], 10, ink) + text(x, y + 4, str(number), size, ink, True)
    )


def small_marker(x: float, y: float, seat: int, colour: int, language: Language) -> str:
    """A marker in hand."""
    letter = text(x, y - 1, LETTERS[language][colour].lower(), 13, LETTER_FILLS[colour], True)
    return _shape(x, y, seat, 0.62, stroke(INK, 1.6, FILLS[colour])) + letter


def vacated(x: float, y: float, seat: int, colour: int) -> str:
    """Where a marker has just come from."""
    return _shape(x, y, seat, 0.85, stroke(LETTER_FILLS[colour], 2.5) + ' stroke-dasharray="5 4"')


def highlight(x: float, y: float, width: float, height: float, thickness: int) -> str:
    """A gold frame edged in black, which shows on every colour and in grey."""
    paints = stroke(INK, thickness + 3), stroke(GOLD, thickness)
    return "".join(box(x, y, width, height, 7, paint) for paint in paints)


def card_plate(face: Face, language: Language) -> str:
    """A plate to cut out, three cells by one. Its colours can be read from either side."""
    parts = [box(0, 0, 3 * CELL, CELL, 0, f'fill="{_PALE_WOOD}"')]
    for column, colour in enumerate(face):
        left, middle = column * CELL, CELL / 2
        ink = LETTER_FILLS[colour]
        name = text(left + middle, 5.6, COLOUR_NAMES[language][colour], 6, ink, bold=True)
        parts.append(box(left + 1.5, 1.5, CELL - 3, CELL - 3, 3, f'fill="{FILLS[colour]}"'))
        parts.append(f'{name}<g transform="rotate(180 {left + middle} {middle})">{name}</g>')
    return "".join(parts)


def card_marker(seat: int, colour: int, language: Language) -> str:
    """A marker to cut out, in the middle of a cell. Its white rim shows on its own colour."""
    middle, ink = CELL / 2, "#fff" if seat % 2 else INK
    scale = (1.36, 1.45, 1.27, 1.23)[seat]  # Each outline comes close to the edges of the cell.
    name_size = (5, 5, 5, 4)[seat]
    return "".join(
        [
            _shape(middle, middle, seat, scale, stroke(INK, 0.3, "#fff")),
            _shape(middle, middle, seat, scale * 0.91, f'fill="{FILLS[colour]}"'),
            _shape(middle, middle, seat, scale * 0.66, stroke(ink, 0.7, _SEAT_FILLS[seat])),
            text(middle, middle - 4.5, SEATS[seat], 14, ink, bold=True),
            text(middle, middle + 4, COLOUR_NAMES[language][colour], name_size, ink, bold=True),
        ]
    )
