"""Position strings."""

import re

from plank._messages import Fault, Language, Message, _, character_name, ngettext, quoted
from plank._rules import MARKERS_OF_A_COLOUR, PLATES, ROW, Position, side_of, square_at

from .deals import miscounted_plates, read_hand, write_deal
from .letters import COLOUR_ADJECTIVES, SEATS
from .limits import whole_number
from .moves import FACES_BY_LETTERS, alphabet_of, plate_letters
from .tokens import common

_HELP = _(
    "a position is rows, top row, hands, seat and move number: rbw.A./wbr..B 12 rrwbb/rrwww A 3"
)
_WRONG_FIELDS = (
    _(
        "the position has {text} where it needs a row such as rbw.A. "
        "(three colours, then a seat or a dot for each square)"
    ),
    _("the position has {text} where it needs the number of the top row"),
    _(
        "the position has {text} where it needs a hand such as rrwbb "
        "(- if empty, ? for an unknown plate)"
    ),
    _("the position has {text} where it needs the seat to move (A, B, C or D)"),
    _("the position has {text} where it needs the number of the next move"),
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
    text = re.sub(common.DASH, "-", text).replace("…", "...")
    return [field for field in re.split(common.SPACE, text) if field]


def _refuse(message: Message) -> Fault:
    return Fault("bad-position", message, help=_HELP)


def _tokens(text: str) -> dict[str, list[str]]:
    from .parsers import Stopped, position_parser  # Most games need no parser.

    fields = _fields(text)
    if not 4 <= len(fields) <= 5:
        raise _refuse(
            ngettext(
                "the position has {count} field; it needs 5, or 4 without the move number",
                "the position has {count} fields; it needs 5, or 4 without the move number",
                len(fields),
            )
        )
    text = " ".join(fields)
    if text.count("/") > 2 * PLATES:
        raise _refuse(_("the position has more rows or hands than 12 plates can make"))
    if odd := re.search("[^ -~]", text):
        name = character_name(odd[0])
        raise _refuse(_("{character} has no place in a position", character=name))
    try:
        tree = position_parser().parse(text)
    except Stopped as stopped:
        offset = min(stopped.offset, len(text) - 1)
        start = max(text.rfind(" ", 0, offset), text.rfind("/", 0, offset)) + 1
        word = re.split("[ /]", text[start:], maxsplit=1)[0]
        message = _WRONG_FIELDS[text.count(" ", 0, offset)]
        raise _refuse(message._replace(arguments={"text": quoted(word)})) from None
    found: dict[str, list[str]] = {"ROW": [], "NUMBER": []}
    for token in tree.scan_values(bool):
        found.setdefault(token.type, []).append(token.upper())
    return found


def read_position(text: str) -> tuple[Position, Language | None]:
    """A position, and the language of its letters. Raises `bad-position` or `limit`."""
    tokens = _tokens(text)
    rows, hands = tokens["ROW"], tokens["HAND"]
    if not 2 <= len(hands) <= 4:
        raise _refuse(
            ngettext(
                "the position has {count} hand; it needs 2, 3 or 4",
                "the position has {count} hands; it needs 2, 3 or 4",
                len(hands),
            )
        )
    if {"W", "A"} <= set("".join([row[:3] for row in rows] + hands)):
        raise _refuse(_("the position mixes English letters (r, w, b) with Spanish ones (r, b, a)"))
    language = position_alphabet(text)
    known_faces = FACES_BY_LETTERS[language or "en"]
    seats = SEATS[: len(hands)]
    if strangers := set("".join([row[3:] for row in rows] + tokens["SEAT"])) - {".", *seats}:
        raise _refuse(
            _(
                "there is no seat {seat} in a game for {players} players",
                seat=min(strangers),
                players=len(hands),
            )
        )

    markers = [0] * len(hands)
    for index, row in enumerate(rows):
        if row[:3] not in known_faces:
            raise _refuse(_("the plate {plate} repeats a colour", plate=quoted(row[:3].lower())))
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
        raise _refuse(_("moves are numbered from 1"))
    if position.seat != seat:
        raise _refuse(
            _(
                "move {number} is {seat}'s, not {named}'s",
                number=position.number,
                seat=SEATS[position.seat],
                named=SEATS[seat],
            )
        )
    _check_pieces(position)
    return position, language


def _check_pieces(position: Position) -> None:
    if not position.faces and position.top < 1:
        raise _refuse(_("the first plate's row must be at least 1"))
    seats = range(position.players)
    for seat in seats:
        for name, left in zip(COLOUR_ADJECTIVES, position.stock(seat), strict=True):
            if left < 0:
                raise _refuse(
                    _(
                        "{seat} has {markers} {colour} markers on the table; "
                        "a player owns 2 of each colour",
                        seat=SEATS[seat],
                        markers=MARKERS_OF_A_COLOUR - left,
                        colour=name,
                    )
                )
    if problem := miscounted_plates(position):
        raise _refuse(_("the table and hands have {plates}", plates=problem))
    if len({side_of(seat, position.players) for seat in seats if position.winning_line(seat)}) > 1:
        raise _refuse(_("two sides have lines, but the game ends at the first"))
