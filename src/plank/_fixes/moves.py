"""The repairs for an illegal move: at the move itself, and at the moves before it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from plank._formats.table import reader_of
from plank._messages.findings import Fault
from plank._messages.languages import Language
from plank._notation.letters import LETTERS
from plank._notation.moves import sentence, short_move
from plank._notation.results import winning_side
from plank._notation.tokens import slips
from plank._records.draft import Draft, WrittenMove
from plank._records.near_moves import distance, nearest_moves, one_slip_from
from plank._rules.core import Referee
from plank._rules.moves import with_colour
from plank._rules.pieces import PASS, USUAL_FIRST_ROW, Move, column_of, row_of, square_at
from plank._rules.position import Position

from .candidates import Candidate, Change
from .fields import Field, Fields
from .lines import Line, lines_of
from .respelling import recoloured, respelt, square_like

_WITH_COLOUR = re.compile(slips.MOVE_WITH_COLOUR)
_CAPITAL_COLUMN = re.compile(slips.CAPITAL_COLUMN)
_LOOK_BACK = 60
"""Moves."""
_LOOK_AHEAD = 2000
"""A candidate that this many moves agree with goes on to a full trial."""


class _Tried(NamedTuple):
    move: Move
    legal_until: int
    has_winner: bool


def move_candidates(
    fields: Fields, draft: Draft | None, fault: Fault, language: Language
) -> list[Candidate]:
    """The likeliest first. Those that make a later move illegal are ruled out."""
    if not (draft and _states_every_colour(fields, draft)):
        # The checker has filled in the others, by a table that may be wrong.
        draft = reader_of(fields.game_text.format).read(fields.game_text)
    for line in lines_of(draft):
        for index, claim in enumerate(line.written.moves):
            if fault.place in (claim.place, claim.twin and claim.twin[1]):
                return _Search(fields, draft, line, language).candidates(index)
    return []


def _states_every_colour(fields: Fields, draft: Draft) -> bool:
    """False if in doubt."""
    places = (claim.place for line in lines_of(draft) for claim in line.written.moves)
    is_text = fields.game_text.format == "short"
    return is_text and all(_WITH_COLOUR.match(fields.text, int(place[0])) for place in places)


class _Search:
    def __init__(self, fields: Fields, draft: Draft, line: Line, language: Language) -> None:
        self._fields, self._line, self._language = fields, line, language
        self._moves = line.written.branch.moves[: line.written.sound_until]
        self._is_won = bool(draft.result and winning_side(draft.result) is not None)

    def candidates(self, index: int) -> list[Candidate]:
        first = max(0, index - _LOOK_BACK)
        start = self._line.start().after(self._moves[:first])
        positions = list(start.walk(self._moves[first:index]))
        position, written = positions.pop(), self._moves[index]
        if readings := _readings(self._line.written.moves[index], written):
            return list(self._here(position, index, readings, []))
        guesses = nearest_moves(position, written)
        near = sorted(one_slip_from(position, written), key=lambda move: distance(written, move))
        near = self._without_column(index) or near
        found = [*self._joined_number(position, index), *self._here(position, index, near, guesses)]
        # An earlier move is a rival even when a repair fits here, or that could be the wrong one.
        is_explained = any(each.standing == "slip" for each in found)
        for earlier, before in reversed(list(enumerate(positions, first))):
            found += self._earlier(before, earlier, is_explained)
        return found

    def _without_column(self, index: int) -> list[Move]:
        """The moves that B12 stands for if its capital is a colour, as in the moves beside it."""
        claims, written = self._line.written.moves, self._moves[index]
        found = _CAPITAL_COLUMN.fullmatch(self._fields.at(claims[index].place).text)
        others = (
            self._fields.at(claim.place).text for claim in claims[max(0, index - 2) : index + 3]
        )
        if not (
            found
            and found["part"] in LETTERS[self._language]
            and any(map(_WITH_COLOUR.match, others))
        ):
            return []
        colour, row = LETTERS[self._language].index(found["part"]), row_of(written.target)
        return [Move(written.face, colour, None, square_at(row, column)) for column in range(3)]

    def _joined_number(self, position: Position, index: int) -> Iterator[Candidate]:
        """For Ra123. in place of Ra12 3."""
        claim, number = self._line.written.moves[index], str(position.number + 1)
        typed, (start, end) = self._fields.at(claim.place)
        if self._fields.text.startswith(f"{typed}.", start) and re.search(f"[0-9]{number}$", typed):
            text = f"{typed.removesuffix(number)} {number}."
            yield Candidate(text, (Change((start, end + 1), text),), claim.place)

    def _earlier(self, position: Position, index: int, is_explained: bool) -> Iterator[Candidate]:
        written = self._moves[index]
        # Nobody starts on the usual row by accident.
        keeps_row = (
            is_explained and not position.faces and row_of(written.target) == USUAL_FIRST_ROW
        )
        for move in one_slip_from(position, written):
            if not keeps_row or row_of(move.target) == USUAL_FIRST_ROW:
                if self._is_sound(self._try(position, index, move), index):
                    yield self._candidate(position, index, move)._replace(earlier=position.number)

    def _here(
        self, position: Position, index: int, near: list[Move], guesses: list[Move]
    ) -> Iterator[Candidate]:
        tried = [self._try(position, index, move) for move in near]
        near = [each.move for each in tried]
        # The guesses come first, to keep their order where the rest of the game says nothing.
        tried = [*(self._try(position, index, move) for move in guesses), *tried]
        legal = [each for each in dict.fromkeys(tried) if each.legal_until > index]
        legal.sort(key=lambda each: (-each.legal_until, self._is_won and not each.has_winner))
        for each in legal:
            candidate = self._candidate(position, index, each.move)
            if not self._is_sound(each, index):
                yield candidate._replace(standing="ruled out")
            else:
                yield candidate if each.move in near else candidate._replace(standing="guess")

    def _try(self, position: Position, index: int, move: Move) -> _Tried:
        moves = [move, *self._moves[index + 1 : index + _LOOK_AHEAD]]
        referee = Referee(position)
        played = referee.run(moves, 0, len(moves))
        return _Tried(moves[0], index + played, referee.winner is not None)

    def _is_sound(self, tried: _Tried, index: int) -> bool:
        return tried.legal_until == min(len(self._moves), index + _LOOK_AHEAD)

    def _candidate(self, position: Position, index: int, move: Move) -> Candidate:
        claim, meant = self._line.written.moves[index], with_colour(position, move)
        changes: list[Change] = []
        is_whole = True
        for name, field in self._fields.of_move(claim.place).items():
            if name == "move":
                written = claim.twin[0] if claim.twin else self._moves[index]
                is_bare = bool(self._without_column(index))
                text = None if is_bare else respelt(field.text, written, meant, self._language)
                text = text or self._in_full(claim, position.seat, meant)
            else:
                text = _field_text(name, field, meant, self._language)
            if text != field.text:
                replaced = self._fields.replaced(field, text) if text else ()
                changes += replaced
                is_whole &= bool(replaced)
        label = short_move(meant, self._language)
        return Candidate(label, tuple(changes) if is_whole else (), claim.place, is_whole_move=True)

    def _in_full(self, claim: WrittenMove, seat: int, move: Move) -> str:
        if not claim.in_words:
            return short_move(move, self._language)
        text = sentence(move, seat, self._language)
        return text if claim.seat_place[:1] == claim.place[:1] else text.partition(" ")[2]


def _readings(claim: WrittenMove, written: Move) -> list[Move]:
    """The two moves that a record gives, if it contradicts itself."""
    if claim.twin:
        return [written, claim.twin[0]]
    target = (
        written.target if claim.row is None else square_at(claim.row, column_of(written.target))
    )
    return [] if target == written.target else [written, written._replace(target=target)]


def _field_text(name: str, field: Field, move: Move, language: Language) -> str | None:
    """What a field of JSON or CSV should hold for a move. None if it should not be there."""
    match name:
        case "plate":
            return move.face and recoloured(field.text, move.face, language)
        case "colour":
            return None if move == PASS else recoloured(field.text, [move.colour], language)
        case "from":
            return None if move.origin is None else square_like(field.text, move.origin)
        case "to":
            return None if move == PASS else square_like(field.text, move.target)
    return field.text
