"""Laying out a diagram in SVG: wide for a screen, or narrow for a column on paper.

Colour is never the only sign: squares carry their letter and differ in lightness, and each seat
has its own shape, tone and letter.
"""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from plank._messages import Language, _
from plank._notation import COLOUR_NAMES, COLUMNS, LETTERS, SEATS
from plank._rules import UNKNOWN, Face, column_of, row_of

from .scene import Scene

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


_PITCH = CELL + 7
_TOP = 40
_PANEL_WIDTH, _PANEL_GAP, _EDGE = 128, 12, 12
_NARROW_WIDTH, _HAND_PITCH = 300, 29
_SHORT_TABLE = 360
"""In a narrow diagram, a table that is less high than this is enlarged."""
_FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"


class Drawing(NamedTuple):
    width: int
    height: int
    parts: list[str]
    """Fragments of SVG. Those that do not change from move to move stay equal."""

    def opening_tag(self, attributes: str, font: str = _FONT) -> str:
        # ImageMagick outlines all text unless it is told that there is no stroke.
        return (
            f'<svg {attributes} viewBox="0 0 {self.width} {self.height}" role="img" '
            f'font-family="{font}" text-anchor="middle" stroke="none">'
        )


def draw_svg(scene: Scene) -> str:
    drawing = lay_out(scene)
    attributes = (
        f'xmlns="http://www.w3.org/2000/svg" lang="{scene.language}" '
        f'width="{drawing.width}" height="{drawing.height}"'
    )
    title = f"{scene.say(_('Plank position'))}: {scene.status()}"
    alternative = [f"<title>{escape(title)}</title>", f"<desc>{escape(scene.in_words())}</desc>"]
    return "\n".join([drawing.opening_tag(attributes), *alternative, *drawing.parts, "</svg>\n"])


def lay_out(scene: Scene, frame: range | None = None) -> Drawing:
    """`frame` is the rows to leave room for, so that a replay does not jump about."""
    position = scene.position
    rows = _rows(scene)
    if not (frame and frame.start <= rows.start and rows.stop <= frame.stop):
        frame = rows
    left = _EDGE + _PANEL_WIDTH + _label_room(frame)
    width = 2 * left + 3 * CELL

    # A panel has room for a full hand: a seat's share of the plates, or more if it holds more.
    plate_rows = (max(12 // position.players, *map(sum, position.hands)) + 1) // 2
    panel_height = 148 + 24 * plate_rows
    panels = (position.players + 1) // 2 * (panel_height + _PANEL_GAP)
    bottom = max(_TOP + len(frame) * _PITCH + 4, _EDGE + panels)
    top = _TOP + (bottom - _TOP - 4 - len(frame) * _PITCH) // 2

    parts = [box(0, 0, width, bottom + 56, 10, f'fill="{PAPER}"')]
    parts += _table(scene, left, top - frame.start * _PITCH, rows)
    for seat in range(position.players):
        # Round the table, so that partners sit opposite each other.
        x = width - _EDGE - _PANEL_WIDTH if seat in (1, 2) else _EDGE
        parts += _panel(
            scene, seat, x, _EDGE + seat // 2 * (panel_height + _PANEL_GAP), panel_height
        )
    parts.append(text(width / 2, bottom + 14, scene.status(), 18, bold=True))
    if scene.last:
        parts.append(text(width / 2, bottom + 38, scene.last_move(), 14, GREY))
    return Drawing(width, bottom + 56, parts)


def lay_out_table(scene: Scene) -> Drawing:
    """The table alone, with no background."""
    rows = _rows(scene)
    left, top = _label_room(rows), _TOP - _EDGE
    parts = _table(scene, left, top - rows.start * _PITCH, rows)
    return Drawing(2 * left + 3 * CELL, top + len(rows) * _PITCH + 4, parts)


def lay_out_narrow(scene: Scene) -> Drawing:
    """The table with the hands under it. There are no words, so the page must supply them."""
    table = lay_out_table(scene)
    width = max(table.width, _NARROW_WIDTH)
    zoom = max(1, min(width / table.width, _SHORT_TABLE / table.height))
    placing = f"translate({(width - zoom * table.width) / 2:g})scale({zoom:g})"
    parts = [f'<g transform="{placing}">', *table.parts, "</g>"]
    bottom = round(zoom * table.height) + 2
    for seat in range(scene.position.players):
        band, bottom = _band(scene, seat, bottom + 6, width)
        parts += band
    return Drawing(width, bottom + 2, parts)


def _rows(scene: Scene) -> range:
    """An empty table still takes up one row."""
    position = scene.position
    return position.rows or range(position.top, position.top + 1)


def _label_room(rows: range) -> int:
    return 18 + 9 * max(2, len(str(rows[0])), len(str(rows[-1])))


def _table(scene: Scene, left: int, row_zero: int, rows: range) -> list[str]:
    position, language = scene.position, scene.language

    def corner(square: int) -> tuple[int, int]:
        return left + column_of(square) * CELL, row_zero + row_of(square) * _PITCH

    def centre(square: int) -> tuple[float, float]:
        x, y = corner(square)
        return x + CELL / 2, y + CELL / 2

    top = row_zero + rows.start * _PITCH
    parts = [
        "".join(
            text(left + (i + 0.5) * CELL, top - 18, name, 15, GREY)
            for i, name in enumerate(COLUMNS)
        )
    ]
    for row, face in zip(position.rows, position.faces, strict=True):
        y = row_zero + row * _PITCH
        label = text(left - 11 - 4.5 * max(2, len(str(row))), y + CELL / 2, str(row), 15, GREY)
        parts.append(label + plate(left, y, face, language))
    if not position.faces:
        outline = box(left, top, 3 * CELL, CELL, 6, stroke(GREY, 1.5) + ' stroke-dasharray="6 5"')
        words = text(left + 1.5 * CELL, top + CELL / 2, scene.say(_("empty table")), 15, GREY)
        parts.append(outline + words)

    origin, target = scene.moved()
    if origin is not None:
        mover = (position.number - 2) % position.players
        parts.append(vacated(*centre(origin), mover, position.colour_at(origin) or 0))
    line = scene.winning_line()
    for first in line:
        for step in (1, 4):
            if first + step in line and first + 2 * step in line:
                (x, y), (far_x, far_y) = corner(first), corner(first + 2 * step)
                size = far_x - x + CELL, far_y - y + CELL + 6
                parts.append(highlight(x, y - 3, *size, 4))
    if target is not None:
        x, y = corner(target)
        parts.append(highlight(x, y - 3, CELL, CELL + 6, 2 if line else 3))
    for seat in range(position.players):
        for square in position.squares_of(seat):
            x_centre, y_centre = centre(square)
            number = (scene.numbers or {}).get(square)
            parts.append(marker(x_centre + 1, y_centre + 2, seat, number))
    return parts


def _one_by_one(counts: Sequence[int]) -> list[int]:
    """The kind or colour of each piece in a hand."""
    return [kind for kind, count in enumerate(counts) for _piece in range(count)]


def _hand_paint(scene: Scene, seat: int) -> str:
    if seat == scene.to_move():
        return stroke(INK, 2.5, "#fff6dc")
    return stroke("#d6d0c4", 1, "#f5f1e8")


def _band(scene: Scene, seat: int, top: int, width: int) -> tuple[list[str], int]:
    """A seat's hand across the page, and where it ends. Markers come first, then plates."""
    position, language = scene.position, scene.language
    markers, plates = _one_by_one(position.stock(seat)), _one_by_one(position.hands[seat])
    left, y = 52, top + 20
    held = [
        small_marker(left + 14 + 28 * index, y, seat, colour, language)
        for index, colour in enumerate(markers)
    ]
    x = left + 28 * len(markers) + (6 if markers else 0)
    if markers and x + 58 * len(plates) > width - 4 and plates:
        x, y = left, y + _HAND_PITCH
    for kind in plates:
        if x + 58 > width - 4:
            x, y = left, y + _HAND_PITCH
        held.append(small_plate(x + 28, y, kind, language))
        x += 58
    bottom = y + 20
    return [
        box(2, top, width - 4, bottom - top, 10, _hand_paint(scene, seat)),
        marker(26, (top + bottom) / 2, seat, scale=0.8),
        *(held or [text(left + 14, y, "–", 14, GREY)]),
    ], bottom


def _panel(scene: Scene, seat: int, x: int, y: int, height: int) -> list[str]:
    """A seat's hand."""
    position, language = scene.position, scene.language
    middle, markers_at = x + _PANEL_WIDTH / 2, y + height - 72
    parts = [
        box(x, y, _PANEL_WIDTH, height, 10, _hand_paint(scene, seat)),
        marker(middle, y + 26, seat, scale=0.9)
        + text(middle, y + 57, scene.say(_("plates")), 12, GREY)
        + text(middle, markers_at + 4, scene.say(_("markers")), 12, GREY),
    ]
    if seat == scene.to_move():
        parts.append(f'<path d="M{middle - 40:g} {y + 18}l13 8l-13 8z" {stroke(INK, 1.5, GOLD)}/>')
    kinds = _one_by_one(position.hands[seat])
    for index, kind in enumerate(kinds):
        place = middle + (index % 2 - 0.5) * 58, y + 77 + index // 2 * 24
        parts.append(small_plate(*place, kind, language))
    stock = position.stock(seat)
    for colour, count in enumerate(stock):
        for index in range(count):
            place = middle + (colour - 1) * 32, markers_at + 27 + index * 27
            parts.append(small_marker(*place, seat, colour, language))
    for held, line in (kinds, y + 77), (sum(stock), markers_at + 27):
        if not held:
            parts.append(text(middle, line, "–", 14, GREY))
    return parts
