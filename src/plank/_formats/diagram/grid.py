"""The plates and markers of a diagram, and the moves that must have put them there."""

import re
from typing import NamedTuple

from plank._messages.findings import Fault, Place, Span
from plank._messages.languages import Language
from plank._messages.safe_text import quoted
from plank._messages.translation import Message, _
from plank._notation.letters import SEATS
from plank._notation.limits import whole_number
from plank._notation.moves import FACES_BY_LETTERS
from plank._notation.tokens.common import DIGITS, ROW
from plank._notation.tokens.diagram import CELL, SEAT
from plank._notation.tokens.short import COLOUR
from plank._records.draft import WrittenBranch, WrittenMove
from plank._rules.moves import broken_rule
from plank._rules.pieces import MARKERS, PASS, USUAL_FIRST_ROW, Face, Move, square_at
from plank._rules.position import unknown_deal

from .parts import Part


class Square(NamedTuple):
    letter: str
    seat: int | None
    number: int | None
    frame: str
    span: Span


class Plate(NamedTuple):
    squares: list[Square]
    label: int | None
    span: Span

    @property
    def letters(self) -> str:
        return "".join(square.letter for square in self.squares)

    @property
    def laid_at(self) -> int | None:
        """The number of the move that laid it, which is the lowest on it."""
        return min((each.number for each in self.squares if each.number is not None), default=None)


class Placement(NamedTuple):
    move: Move
    square: Square


def bad_diagram(message: Message, place: Place, advice: Message | None = None) -> Fault:
    return Fault("bad-diagram", message, place, advice)


def moving_phase(place: Place) -> Fault:
    return bad_diagram(
        _("this game has reached its moving phase, so the diagram no longer shows every move"),
        place,
        _("a diagram holds a game only until a marker moves; write the moves out instead"),
    )


def read_plate(part: Part) -> Plate:
    squares, offset = [], part.span[0]
    for found in re.finditer(CELL, part.text):
        span = offset + found.start(), offset + found.end()
        inside = re.search(f"({COLOUR})({SEAT})?[^0-9]*+({DIGITS})?", found[0])
        assert inside, "every cell has a colour"
        letter, seat, digits = inside.groups()
        number = whole_number(digits, span) if digits else None
        frame = found[0][0] if inside.start() else ""
        squares.append(
            Square(letter.upper(), SEATS.index(seat) if seat else None, number, frame, span)
        )
    label = re.match(ROW, part.text)
    return Plate(squares, whole_number(label[0], part.span) if label else None, part.span)


def _face(plate: Plate, language: Language) -> Face:
    if face := FACES_BY_LETTERS[language].get(plate.letters):
        return face
    message = _("{letters} is not a plate", letters=quoted(" ".join(plate.letters.lower())))
    advice = _("a plate has one square of each colour: r, w and b, or in Spanish r, b and a")
    raise bad_diagram(message, plate.span, advice)


def _top_row(plates: list[Plate]) -> int:
    tops = [
        (each.label - index, each) for index, each in enumerate(plates) if each.label is not None
    ]
    for top, plate in tops:
        if top != tops[0][0]:
            row = tops[0][0] + plates.index(plate)
            message = _(
                "this row is labelled {label}, but it is row {row}", label=plate.label, row=row
            )
            raise bad_diagram(message, plate.span, _("rows are numbered one by one, from the top"))
    first = [index for index, plate in enumerate(plates) if plate.laid_at == 1]
    return tops[0][0] if tops else USUAL_FIRST_ROW - min(first, default=0)


def placements(plates: list[Plate], language: Language) -> dict[int, Placement]:
    """By move number."""
    found: dict[int, Placement] = {}
    for row, plate in enumerate(plates, _top_row(plates)):
        face = _face(plate, language)
        for column, square in enumerate(plate.squares):
            if square.frame == "(":
                raise moving_phase(square.span)
            if square.number is None:
                if square.seat is not None:
                    advice = _("every marker needs one; `plank render --numbers` shows them")
                    raise bad_diagram(_("this marker has no move number"), square.span, advice)
                continue
            if square.number in found:
                message = _("the number {number} is in the diagram twice", number=square.number)
                raise bad_diagram(message, square.span, _("each move has a number of its own"))
            if not square.number:
                raise bad_diagram(_("moves are numbered from 1"), square.span)
            laid = face if square.number == plate.laid_at else None
            move = Move(laid, face[column], None, square_at(row, column))
            found[square.number] = Placement(move, square)
    return found


def play_out(
    root: WrittenBranch, found: dict[int, Placement], players: int, last: int, place: Place
) -> None:
    """Add the moves up to number `last`, or up to an illegal one, which the checker reports.

    `place` is where number `last` is written.
    """
    # Any plate has room for any marker, so who must pass does not depend on the deal.
    position = unknown_deal(players)
    for number in range(1, last + 1):
        if number in found:
            move, square = found[number]
            claim = WrittenMove(square.span, seat=square.seat, seat_place=square.span)
            root.add(move, claim, "#" if square.frame == "#" else "")
            if broken_rule(position, move):
                return
        else:
            later = min((each for each in found if each > number), default=None)
            where = found[later].square.span if later else place
            all_passed = root.branch.moves[-players:] == [PASS] * players
            if all_passed or broken_rule(position, move := PASS):
                own = sum((each - number) % players == 0 for each in found)
                raise moving_phase(where) if own == MARKERS else _missing(number, players, where)
            root.add(PASS, WrittenMove(where))
        position = position.play(move)


def _missing(number: int, players: int, place: Place) -> Fault:
    seat = SEATS[(number - 1) % players]
    return bad_diagram(
        _("the number {number} is missing from the diagram", number=number),
        place,
        _("it is {seat}'s move, and only a player with no legal move may pass", seat=seat),
    )
