"""Reading one game from a numbered diagram, by finding the moves that led to it."""

import re
from typing import NamedTuple

from plank._messages import GAME_START, Fault, Language, Place, Span, _, quoted
from plank._notation import (
    FACES_BY_LETTERS,
    SEATS,
    UNFINISHED,
    alphabet_of,
    not_a_result,
    read_comment,
    read_hand,
    read_result,
    read_tag,
    short_move,
    whole_number,
    wins,
)
from plank._notation.tokens.common import DIGITS, ROW, SQUARE
from plank._notation.tokens.diagram import CELL, PIECES, SEAT, TERMINATION
from plank._notation.tokens.short import COLOUR
from plank._notation.tokens.words import WINNER
from plank._records import Draft, WrittenBranch, WrittenMove, empty_draft, english_name
from plank._rules import (
    MARKERS,
    PASS,
    USUAL_FIRST_ROW,
    Face,
    Move,
    broken_rule,
    side_of,
    square_at,
    unknown_deal,
)

from ..game_text import GameText
from ..move_fields import start_of
from .splitter import (
    GRID_ADVICE,
    PANEL,
    TABLE,
    Part,
    PartKind,
    bad_diagram,
    is_title,
    no_diagram,
    parts_of,
    without_colours,
)


class _Square(NamedTuple):
    letter: str
    seat: int | None
    number: int | None
    frame: str
    span: Span


class _Plate(NamedTuple):
    squares: list[_Square]
    label: int | None
    span: Span

    @property
    def letters(self) -> str:
        return "".join(square.letter for square in self.squares)

    @property
    def laid_at(self) -> int | None:
        """The number of the move that laid it, which is the lowest on it."""
        return min((each.number for each in self.squares if each.number is not None), default=None)


class _Placement(NamedTuple):
    move: Move
    square: _Square


def read_quickly(game_text: GameText) -> Draft | None:
    """Diagrams come a few at a time, so they have no quick reading."""
    return None


def read(game_text: GameText) -> Draft:
    return _Reader(game_text.text).game()


class _Reader:
    def __init__(self, text: str) -> None:
        self._draft, self._root = empty_draft()
        self._plates: list[_Plate] = []
        self._panel: list[Part] = []
        has_table = has_rows = False
        for part in parts_of(without_colours(text)):
            has_table |= part.kind in TABLE
            has_rows |= part.kind in TABLE and not part.text.startswith("+")
            self._take(
                part._replace(text=text[slice(*part.span)]) if part.kind == "comment" else part,
                has_table,
            )
        if not has_table:
            raise no_diagram(())
        if not has_rows:
            raise bad_diagram(_("this frame has no plates in it"), GAME_START, GRID_ADVICE)

    def _take(self, part: Part, has_table: bool) -> None:
        draft, branch = self._draft, self._draft.main_line
        if part.kind == "row":
            self._plates.append(_read_plate(part))
        elif part.kind in PANEL:
            self._panel.append(part)
        elif part.kind == "tag":
            draft.add_tag(*read_tag(part.text), part.span)
        elif part.kind == "comment":
            (branch.outro if has_table else branch.intro).append(read_comment(part.text))
        elif part.kind == "unclosed":
            place = part.span[0], part.span[0] + 1
            raise Fault("unclosed-comment", _("this comment is never closed"), place)
        elif is_title(part) and not has_table:
            branch.intro.append(part.text.strip())
            message = _("this is not part of the diagram, so it is kept as a comment")
            draft.warnings.append(Fault("stray-text", message, part.span))
        elif part.kind == "other":
            message = _("{text} is not part of a diagram", text=quoted(part.text.strip()))
            raise bad_diagram(message, part.span, GRID_ADVICE)

    def _shown(self, *kinds: PartKind) -> list[Part]:
        return [part for part in self._panel if part.kind in kinds]

    def game(self) -> Draft:
        draft, hands = self._draft, self._shown("hand")
        if any(english_name(name) == "Position" for name, _value in draft.tags):
            message = _("a diagram gives a game from the empty table, so it can have no Position")
            raise bad_diagram(message, draft.tag_places[0])
        letters = [plate.letters for plate in self._plates] or [_pieces(each)[0] for each in hands]
        language: Language = next(filter(None, map(alphabet_of, letters)), "en")
        draft.language = language
        found = _placements(self._plates, language)
        players = self._players(hands)

        last, place = max(found, default=0), GAME_START
        for part in self._shown("last_move"):
            if len(re.findall(SQUARE, part.text)) > 1:
                raise _moving_phase(part.span)
            last, place = max(last, _last_move(part)[0]), part.span
        _play_out(self._root, found, players, last, place)
        if len(self._root.moves) == last:
            self._check_rest(language)
            self._read_deal(hands, language)
        self._read_result(players)
        return draft

    def _players(self, hands: list[Part]) -> int:
        """From the hands, or else the tags, or else the seats that the markers show."""
        draft = self._draft
        if hands:
            if "".join(each.text[0] for each in hands) not in (SEATS[:2], SEATS[:3], SEATS):
                message = _("the hands should be those of two, three or four seats, from A on")
                raise bad_diagram(message, hands[0].span)
            draft.players = len(hands), hands[-1].span
            return len(hands)
        players = start_of(draft).players
        squares = [square for plate in self._plates for square in plate.squares]
        highest = max(squares, key=lambda square: square.seat or 0, default=None)
        if highest and highest.seat and highest.seat >= players:
            draft.players = (players := highest.seat + 1), highest.span
        return players

    def _check_rest(self, language: Language) -> None:
        """Whatever else is shown must agree with the moves."""
        for plate in self._plates:
            if plate.laid_at is None:
                advice = _("a marker goes on each plate as it is laid")
                raise bad_diagram(_("this plate has no numbered marker"), plate.span, advice)
        moves = self._draft.main_line.moves
        for part in self._shown("last_move"):
            true = (len(moves), short_move(moves[-1], language)) if moves else None
            if _last_move(part) != true:
                raise bad_diagram(_("this is not the last move that the diagram shows"), part.span)

    def _read_deal(self, hands: list[Part], language: Language) -> None:
        """Each seat was dealt the plates that it holds, and those that it laid."""
        draft = self._draft
        held = [_pieces(each)[0] for each in hands]
        if not hands or "?" in "".join(held):
            return
        for plate in self._plates:
            held[((plate.laid_at or 1) - 1) % len(held)] += plate.letters[1].lower()
        if not any(english_name(name) == "Deal" for name, _value in draft.tags):
            draft.tags.append(("Deal", "/".join(held)))
            draft.tag_places.append(hands[0].span)
            return
        stated = start_of(draft)
        if not stated.hidden and stated.hands != tuple(read_hand(each, language) for each in held):
            message = _("these hands and the table do not make up the deal in the tag")
            raise Fault("bad-deal", message, hands[0].span, _("correct whichever is wrong"))

    def _read_result(self, players: int) -> None:
        draft = self._draft
        for part in self._shown("undecided", "victory", "result"):
            result = read_result(part.text) if part.kind == "result" else UNFINISHED
            if part.kind == "victory":
                seat = SEATS.index(re.findall(rf"\b{SEAT}\b", part.text.upper())[0])
                result = wins(players)[side_of(seat, players)] if seat < players else None
                self._keep_reason(part)
            if result is None:
                raise not_a_result(part.text, part.span)
            if draft.result not in (None, UNFINISHED, result):
                message = _("the diagram already gives another result")
                raise Fault("result-mismatch", message, part.span)
            draft.result, draft.result_place = result, part.span

    def _keep_reason(self, victory: Part) -> None:
        """That of a win without a line, as the tag that it was drawn from."""
        has_tag = any(english_name(name) == "Termination" for name, _value in self._draft.tags)
        found = re.search(f"(?:{TERMINATION})$", victory.text)
        if found and not has_tag and not re.fullmatch(WINNER, victory.text):
            reason = re.sub("^(?::| by| por) ", "", found[0]).strip()
            self._draft.tags.append(("Termination", reason))
            self._draft.tag_places.append(victory.span)


def _pieces(hand: Part) -> list[str]:
    """The letters of its plates, and of its markers."""
    return [re.sub("[^a-z?]", "", each) for each in re.findall(PIECES, hand.text)]


def _last_move(part: Part) -> tuple[int, str]:
    digits = re.findall(DIGITS, part.text)[0]
    return whole_number(digits, part.span), part.text.split()[-1].removesuffix("#")


def _moving_phase(place: Place) -> Fault:
    return bad_diagram(
        _("this game has reached its moving phase, so the diagram no longer shows every move"),
        place,
        _("a diagram holds a game only until a marker moves; write the moves out instead"),
    )


def _read_plate(part: Part) -> _Plate:
    squares, offset = [], part.span[0]
    for found in re.finditer(CELL, part.text):
        span = offset + found.start(), offset + found.end()
        inside = re.search(f"({COLOUR})({SEAT})?[^0-9]*+({DIGITS})?", found[0])
        assert inside, "every cell has a colour"
        letter, seat, digits = inside.groups()
        number = whole_number(digits, span) if digits else None
        frame = found[0][0] if inside.start() else ""
        squares.append(
            _Square(letter.upper(), SEATS.index(seat) if seat else None, number, frame, span)
        )
    label = re.match(ROW, part.text)
    return _Plate(squares, whole_number(label[0], part.span) if label else None, part.span)


def _face(plate: _Plate, language: Language) -> Face:
    if face := FACES_BY_LETTERS[language].get(plate.letters):
        return face
    message = _("{letters} is not a plate", letters=quoted(" ".join(plate.letters.lower())))
    advice = _("a plate has one square of each colour: r, w and b, or in Spanish r, b and a")
    raise bad_diagram(message, plate.span, advice)


def _top_row(plates: list[_Plate]) -> int:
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


def _placements(plates: list[_Plate], language: Language) -> dict[int, _Placement]:
    """By move number."""
    found: dict[int, _Placement] = {}
    for row, plate in enumerate(plates, _top_row(plates)):
        face = _face(plate, language)
        for column, square in enumerate(plate.squares):
            if square.frame == "(":
                raise _moving_phase(square.span)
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
            found[square.number] = _Placement(move, square)
    return found


def _play_out(
    root: WrittenBranch, found: dict[int, _Placement], players: int, last: int, place: Place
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
                raise _moving_phase(where) if own == MARKERS else _missing(number, players, where)
            root.add(PASS, WrittenMove(where))
        position = position.play(move)


def _missing(number: int, players: int, place: Place) -> Fault:
    seat = SEATS[(number - 1) % players]
    return bad_diagram(
        _("the number {number} is missing from the diagram", number=number),
        place,
        _("it is {seat}'s move, and only a player with no legal move may pass", seat=seat),
    )
