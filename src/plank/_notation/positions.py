"""Position strings."""

import re

from plank._messages.faults import Fault
from plank._messages.languages import Language
from plank._messages.safe_text import SPACES, character_name, plural, quoted
from plank._rules.pieces import MARKERS_OF_A_COLOUR, PLATES, ROW, side_of, square_at
from plank._rules.position import Position

from .deals import MIXED_LETTERS, miscounted_plates, read_hand, write_deal
from .letters import COLOUR_NAMES, SEATS
from .limits import whole_number
from .moves import FACES_BY_LETTERS, alphabet_of, plate_letters
from .parsers import parser

_HELP = "a position is rows, top row, hands, seat and move number: rbw.A./wbr..B 12 rrwbb/rrwww A 3"
_FIELDS = (
    "a row such as rbw.A. (three colours, then a seat or a dot for each square)",
    "the number of the top row",
    "a hand such as rrwbb (- if empty, ? for an unknown plate)",
    "the seat to move (A, B, C or D)",
    "the number of the next move",
)


def write_position(position: Position, language: Language) -> str:
    rows = []
    for row, face in zip(position.rows, position.faces, strict=True):
        seats = (position.seat_at(square_at(row, column)) for column in range(3))
        occupants = "".join("." if seat is None else SEATS[seat] for seat in seats)
        rows.append(plate_letters(face, language).lower() + occupants)
    return (
        f"{'/'.join(rows) or '-'} {position.top} {write_deal(position.hands, language)} "
        f"{SEATS[position.seat]} {position.number}"
    )


def position_alphabet(text: str) -> Language | None:
    """The language of a position string's colour letters, if they show one."""
    fields = _fields(text)
    colours = [row[:3] for field in fields[:1] for row in field.split("/")]
    return alphabet_of("".join(colours + fields[2:3]))


def _fields(text: str) -> list[str]:
    # A word processor turns three empty squares into an ellipsis.
    return re.findall(f"[^\n{SPACES}]+", re.sub("[–—]", "-", text).replace("…", "..."))


def _refuse(message: str) -> Fault:
    return Fault("bad-position", message, help=_HELP)


def _tokens(text: str) -> dict[str, list[str]]:
    from lark import Token, UnexpectedInput

    fields = _fields(text)
    if not 4 <= len(fields) <= 5:
        raise _refuse(
            f"the position has {plural(len(fields), 'field')}; "
            "it needs 5, or 4 without the move number"
        )
    text = " ".join(fields)
    if text.count("/") > 2 * PLATES:
        raise _refuse(f"the position has more rows or hands than {PLATES} plates can make")
    if odd := re.search("[^ -~]", text):
        raise _refuse(f"{character_name(odd[0])} has no place in a position")
    try:
        tree = parser("position").parse(text)
    except UnexpectedInput as error:
        offset = error.pos_in_stream or 0
        start = max(text.rfind(" ", 0, offset), text.rfind("/", 0, offset)) + 1
        word = re.split("[ /]", text[start:], maxsplit=1)[0]
        wanted = _FIELDS[text.count(" ", 0, offset)]
        raise _refuse(f"the position has {quoted(word)} where it needs {wanted}") from None
    found: dict[str, list[str]] = {"ROW": [], "NUMBER": []}
    for token in tree.scan_values(lambda value: isinstance(value, Token)):
        found.setdefault(token.type, []).append(token.upper())
    return found


def read_position(text: str) -> tuple[Position, Language | None]:
    """A position, and the language of its letters. Raises `bad-position` or `limit`."""
    tokens = _tokens(text)
    rows, hands = tokens["ROW"], tokens["HAND"]
    if not 2 <= len(hands) <= 4:
        raise _refuse(f"the position has {plural(len(hands), 'hand')}; it needs 2, 3 or 4")
    if {"W", "A"} <= set("".join([row[:3] for row in rows] + hands)):
        raise _refuse(f"the position {MIXED_LETTERS}")
    language = position_alphabet(text)
    known_faces = FACES_BY_LETTERS[language or "en"]
    seats = SEATS[: len(hands)]
    if strangers := set("".join([row[3:] for row in rows] + tokens["SEAT"])) - {".", *seats}:
        raise _refuse(f"there is no seat {min(strangers)} in a game for {len(hands)} players")

    markers = [0] * len(hands)
    for index, row in enumerate(rows):
        if row[:3] not in known_faces:
            raise _refuse(f"the plate {quoted(row[:3].lower())} repeats a colour")
        for column, occupant in enumerate(row[3:]):
            if occupant != ".":
                markers[seats.index(occupant)] |= 1 << index * ROW + column

    seat = seats.index(tokens["SEAT"][0])
    placed = sum(markers).bit_count()
    number = placed + 1 + (seat - placed) % len(hands)
    position = Position(
        tuple(known_faces[row[:3]] for row in rows),
        whole_number(tokens["TOP"][0]),
        tuple(markers),
        tuple(read_hand(hand, language or "en") for hand in hands),
        whole_number(tokens["NUMBER"][0]) if tokens["NUMBER"] else number,
    )
    if position.number < 1:
        raise _refuse("moves are numbered from 1")
    if position.seat != seat:
        raise _refuse(f"move {position.number} is {SEATS[position.seat]}'s, not {SEATS[seat]}'s")
    _check_pieces(position)
    return position, language


def _check_pieces(position: Position) -> None:
    if not position.faces and position.top < 1:
        raise _refuse("the first plate's row must be at least 1")
    seats = range(position.players)
    for seat in seats:
        for name, left in zip(COLOUR_NAMES["en"], position.stock(seat), strict=True):
            if left < 0:
                raise _refuse(
                    f"{SEATS[seat]} has {MARKERS_OF_A_COLOUR - left} {name} markers on the table; "
                    f"a player owns {MARKERS_OF_A_COLOUR} of each colour"
                )
    if problem := miscounted_plates(position):
        raise _refuse(f"the table and hands have {problem}")
    if len({side_of(seat, position.players) for seat in seats if position.winning_line(seat)}) > 1:
        raise _refuse("two sides have lines, but the game ends at the first")
