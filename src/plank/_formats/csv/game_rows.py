"""Where one game's rows end and the next game's begin."""

import re
from contextlib import suppress

from plank._messages import Fault
from plank._notation import MAX_DIGITS, read_square
from plank._notation.tokens.common import BLANKS, NUMBER, SQUARE
from plank._records import empty_draft
from plank._rules import USUAL_FIRST_ROW, Position, row_of

from ..move_fields import MOVE_FIELDS, is_one_turn, start_of, typed_number
from .cells import is_move, is_movetext, read_result_cell, stands_for_result, tags_in
from .headings import PLAYER_COLUMNS, TAG_COLUMNS, Header, turns_of

Texts = dict[str, str]
"""A row's cells that are not empty, by the names of their columns."""

_NUMBER = re.compile(f"(?:{NUMBER}){BLANKS}")
_PARTS_OF_A_MOVE = ("seat", *MOVE_FIELDS[1:], "mark", "glyph")
"""With one of these columns, a cell holds no more than one move."""
_LONGEST_ROUND = 4
"""Squares. A game may start with one round in a cell, and go on in the next row."""
_ROUGH_PLATE = re.compile(r"[A-Za-z]{3}\b|[A-Za-z](?:[-/ ][A-Za-z]\b){2}")
"""A slip in a game's first plate must not join that game to the one before."""


def is_note(names: set[str], label: str) -> bool:
    """Whether a row with cells in these columns has only words under `game`."""
    return bool(label) and not label.isdigit() and names <= {"game", "number", "seat"}


def _result(row: Texts) -> str:
    move = row.get("move", "")
    return row.get("result") or (move if stands_for_result(move) else "")


def _tag_cells(row: Texts) -> Texts:
    return {name: text for name, text in row.items() if name == "tags" or name in TAG_COLUMNS}


def _is_turn(row: Texts) -> bool:
    return not row.keys().isdisjoint(MOVE_FIELDS) and not stands_for_result(row.get("move", ""))


def _number(row: Texts) -> int | None:
    """From its own column, or from before the move."""
    before_move = _NUMBER.match(row.get("move", ""))
    digits = typed_number(row.get("number") or (before_move[0].strip() if before_move else ""))
    return int(digits) if digits and len(digits) <= MAX_DIGITS else None


def _lays_plate(row: Texts) -> bool:
    move = row.get("move", "")
    number = _NUMBER.match(move)
    return "plate" in row or bool(_ROUGH_PLATE.match(move, number.end() if number else 0))


def _plate_row(row: Texts) -> int | None:
    """The row of the table on which a move lays a plate."""
    if _lays_plate(row) and (squares := re.findall(SQUARE, row.get("move") or row.get("to", ""))):
        with suppress(Fault):
            return row_of(read_square(squares[-1]))
    return None


def _opens_game(row: Texts) -> bool:
    """Whether a cell's first move is numbered 1 or, if it has no number, lays the usual plate."""
    move = row.get("move", "")
    if number := _number({"move": move}):
        return number == 1
    first = re.match(f"(?s).*?{SQUARE}", move)
    return first is not None and _plate_row({"move": first[0]}) == USUAL_FIRST_ROW


class GameRows:
    """What the rows of one game have shown so far."""

    def __init__(self, header: Header, first: Texts) -> None:
        self._header = header
        self._takes_movetext = "move" in header.columns and set(header.columns).isdisjoint(
            _PARTS_OF_A_MOVE
        )
        self._first_move = ""
        self._is_movetext = False
        self._trusts_numbers = "number" not in dict(header.tentative)
        self._has_numbers = self._trusts_numbers and "number" in header.columns
        self._first = self._last = turns_of(first)[0]
        self.label = first.get("game", "")
        self.moves = 0
        self._highest_number = 0
        self._plate_rows: list[int] = []
        """The first, the top and the bottom."""
        self._result = ""
        self._tags: Texts = {}
        self._start: tuple[Texts, Position] | None = None
        self.add(first)

    def add(self, row: Texts) -> None:
        for turn in turns_of(row) if self._header.players else [row]:
            self._add(turn)

    def _add(self, row: Texts) -> None:
        self._last = row
        self._result = self._result or _result(row)
        self._tags = _tag_cells(row) | self._tags
        if _is_turn(row):
            if not self.moves and self._takes_movetext:
                self._first_move = row["move"]
                self._is_movetext = is_movetext(row["move"])
            self.moves += 1
            self._highest_number = max(self._highest_number, _number(row) or 0)
            if (laid := _plate_row(row)) is not None:
                first, top, bottom = self._plate_rows or [laid] * 3
                self._plate_rows = [first, min(top, laid), max(bottom, laid)]

    @property
    def has_movetext(self) -> bool:
        """Whether its cells of moves are to be read as a record's text, not one move each."""
        cell = self._first_move
        if self._is_movetext or self.moves != 1 or is_move(cell):
            return self._is_movetext
        return bool(re.search(rf"{SQUARE}\S*\s+\S", cell)) and not is_one_turn(cell)

    @property
    def last_number(self) -> int | None:
        return _number(self._last) if self._trusts_numbers else None

    @property
    def has_result(self) -> bool:
        return bool(_result(self._last))

    @property
    def is_closed(self) -> bool:
        """Whether it ends in a result that has not merely been filled down its column."""
        return self.has_result and not _result(self._first)

    def starts_like_a_game(self) -> bool:
        if "tags" in self._first:
            return True
        number = _number(self._first) if self._trusts_numbers else None
        return number == 1 if number else _plate_row(self._first) == USUAL_FIRST_ROW

    def goes_on_with(self, row: Texts) -> bool:
        """Whether a row after a note under `game` cannot start another game."""
        if self.label and row.get("game") == self.label:
            return True
        return _is_turn(row) and not _lays_plate(row) and not _tag_cells(row)

    def is_ended_by(self, row: Texts, earlier_number: int | None = None) -> bool:
        """`earlier_number` is where an earlier game with the row's label stopped."""
        if self._header.has_results_only:
            return True
        if self._header.players:
            row = turns_of(row)[0]
        elif self._takes_movetext and (is_own_game := self._is_own_game(row)) is not None:
            return is_own_game
        label = row.get("game")
        if label == self.label:
            return False
        if "tags" in row and row["tags"] != self._first.get("tags"):
            return True
        if label and self.label:
            # A slip in one row's label must not cut a game in two. The reader reports it.
            before = (_number(row) or 0) - 1
            goes_on = before > 0 and before == self.last_number and not self.has_result
            return not goes_on or before == earlier_number
        if label and self._is_labelled_start(row):
            return True
        if self._header.players and self.moves and "A" in row and _number(row) == 1:
            return True
        return self.is_closed or (self.moves > 0 and _lays_plate(row) and self._starts_again(row))

    def _is_own_game(self, row: Texts) -> bool | None:
        """Where a game may fill one row, whether this row starts one. None if there is no sign."""
        move, tags = row.get("move", ""), _tag_cells(row)
        changed = {name for name, text in tags.items() if self._tags.get(name, text) != text}
        if not (self._is_movetext or is_movetext(move)):
            is_bare = row.keys().isdisjoint(("move", "comment", "before", "intro", "outro"))
            if self._header.has_pairings and self._result and not self.moves and is_bare:
                return True
            # Games that nobody wrote down, or that ended at once, are told apart by their players.
            if (
                self.moves > 1
                or len(PLAYER_COLUMNS & tags.keys()) < 2
                or not PLAYER_COLUMNS & changed
            ):
                return None
            goes_on = is_one_turn(self._first_move) and is_one_turn(move) and not _opens_game(row)
            return None if goes_on else True
        if changed or (self.label and row.get("game", self.label) != self.label):
            return True
        if self.moves and _opens_game(row):
            return True
        if (_number({"move": move}) or 0) > 1:
            return False
        if _is_turn(row) and len(re.findall(SQUARE, self._first_move)) > _LONGEST_ROUND:
            return True
        if is_move(move):
            return False
        filled_again = (self._first.keys() & row.keys()) - {"game", "number", "move", "comment"}
        return bool(filled_again or (self._result and _is_turn(row)))

    def _is_labelled_start(self, row: Texts) -> bool:
        if not self._has_numbers or row.get("number") == "1":
            return True
        return self.moves > 0 and _number(row) == 1 and not self._has_room_for(row)

    def _starts_again(self, row: Texts) -> bool:
        """For a row that lays a plate."""
        if _number(row) == 1 and row.get("seat", "A").upper() == "A":
            # Where rounds are numbered, each player has a move 1.
            in_first_round = self._highest_number <= 1 and self.moves < self._position(row).players
            return (self._trusts_numbers and not in_first_round) or not self._has_room_for(row)
        result, tags = _result(row), _tag_cells(row)
        has_new_tag = any(self._tags.get(name, text) != text for name, text in tags.items())
        if not (self._result or has_new_tag) or self._has_room_for(row):
            return False
        if has_new_tag or self.moves == 1 or [_plate_row(row)] == self._plate_rows[:1]:
            return True
        return bool(result) and read_result_cell(result, 2) != read_result_cell(self._result, 2)

    def _has_room_for(self, row: Texts) -> bool:
        """False only if the row's plate surely cannot be laid in this game."""
        laid, rows = _plate_row(row), [*self._position(row).rows, *self._plate_rows]
        return laid is None or not rows or laid in (min(rows) - 1, max(rows) + 1)

    def _position(self, row: Texts) -> Position:
        """The start, as far as the tags down to this row show it."""
        cells = _tag_cells(row) | self._tags
        if self._start is None or self._start[0] != cells:
            self._start = cells, _start(cells)
        return self._start[1]


def _start(cells: Texts) -> Position:
    draft = empty_draft()[0]
    draft.tags = [each for each in tags_in(cells.get("tags", "")) if isinstance(each, tuple)]
    draft.tags += [(TAG_COLUMNS[name], text) for name, text in cells.items() if name != "tags"]
    return start_of(draft)
