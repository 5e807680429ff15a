"""Reading one game from a numbered diagram."""

import re

from plank._messages.findings import GAME_START, Fault, Place
from plank._messages.languages import Language
from plank._messages.safe_text import quoted
from plank._messages.translation import Message, _
from plank._notation.deals import read_hand
from plank._notation.letters import SEATS
from plank._notation.limits import whole_number
from plank._notation.moves import alphabet_of, short_move
from plank._notation.results import UNFINISHED, not_a_result, read_result, wins
from plank._notation.tags_and_comments import read_comment, read_tag
from plank._notation.tokens.common import DIGITS, SQUARE
from plank._notation.tokens.diagram import LIKE_A_ROW, PIECES, SEAT
from plank._notation.tokens.lookalikes import LIKE_A_TAG, LIKE_MOVES
from plank._records.draft import Draft, empty_draft
from plank._records.tag_names import english_name
from plank._rules.pieces import side_of

from ..game_text import GameText
from ..move_fields import start_of
from .grid import Plate, bad_diagram, moving_phase, placements, play_out, read_plate
from .parts import PANEL, TABLE, Part, PartKind, parts_of, without_colours


def read_quickly(game_text: GameText) -> Draft | None:
    """Diagrams come a few at a time, so they have no quick reading."""
    return None


def read(game_text: GameText) -> Draft:
    return _Reader(game_text.text).game()


def is_title(part: Part) -> bool:
    if part.kind != "other" or re.match(LIKE_A_ROW, part.text):
        return False
    return not re.search(rf"{LIKE_MOVES}|{LIKE_A_TAG}|^[\[|]", part.text)


def no_diagram(place: Place) -> Fault:
    return bad_diagram(_("there is no diagram in this text"), place, _grid_advice())


def _grid_advice() -> Message:
    return _("a line is one plate: three colour letters, with each marker's number, as in r5 b1 w")


class _Reader:
    def __init__(self, text: str) -> None:
        self._draft, self._root = empty_draft()
        self._plates: list[Plate] = []
        self._panel: list[Part] = []
        has_table = False
        for part in parts_of(without_colours(text)):
            has_table |= part.kind in TABLE
            self._take(
                part._replace(text=text[slice(*part.span)]) if part.kind == "comment" else part,
                has_table,
            )
        if not has_table:
            raise no_diagram(())

    def _take(self, part: Part, has_table: bool) -> None:
        draft, branch = self._draft, self._draft.main_line
        if part.kind == "row":
            self._plates.append(read_plate(part))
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
            raise bad_diagram(message, part.span, _grid_advice())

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
        found = placements(self._plates, language)
        players = self._players(hands)

        last, place = max(found, default=0), GAME_START
        for part in self._shown("last_move"):
            if len(re.findall(SQUARE, part.text)) > 1:
                raise moving_phase(part.span)
            last, place = max(last, _last_move(part)[0]), part.span
        play_out(self._root, found, players, last, place)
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
            if result is None:
                raise not_a_result(part.text, part.span)
            if draft.result not in (None, UNFINISHED, result):
                message = _("the diagram already gives another result")
                raise Fault("result-mismatch", message, part.span)
            draft.result, draft.result_place = result, part.span


def _pieces(hand: Part) -> list[str]:
    """The letters of its plates, and of its markers."""
    return [re.sub("[^a-z?]", "", each) for each in re.findall(PIECES, hand.text)]


def _last_move(part: Part) -> tuple[int, str]:
    digits = re.findall(DIGITS, part.text)[0]
    return whole_number(digits, part.span), part.text.split()[-1].removesuffix("#")
