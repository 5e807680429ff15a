"""Reading one game from the rows of a sheet."""

import re
from collections.abc import Collection
from contextlib import suppress

from plank._messages import GAME_START, Fault, Message, Span, _, quoted
from plank._notation import Result, WordedResult, read_worded_result
from plank._records import (
    PLAYER_TAGS,
    Draft,
    StatedWinner,
    check,
    empty_draft,
    named_winner,
    tag_alphabet,
)

from ..game_text import GameText
from ..move_columns import Unusual
from ..move_fields import (
    MOVE_FIELDS,
    TURN_FIELDS,
    add_turn,
    going_on,
    going_on_after_tag,
    line_break_in_tag,
    start_of,
    typed_number,
)
from .cells import (
    Cell,
    comments_in,
    is_date,
    is_move,
    is_resignation,
    move_in,
    read_result_cell,
    row_at,
    stands_for_result,
    tags_in,
)
from .game_rows import is_note
from .headings import SEAT_COLUMNS, TAG_COLUMNS, column_named, turns_of
from .quick import read_columns

Cells = dict[str, Cell]
"""A row's cells that are not empty, by the names of their columns."""

_PLAIN_LABEL = r"(?i)(?=.*\w)(?:game|partida)?[\W\d_]*+[a-z]?[\W\d_]*+"
"""Such as 2, 1b or Game 2, which say no more than the order of the games does."""


def read_quickly(game_text: GameText) -> Draft | None:
    if not game_text.details.has_movetext:
        return read_columns(game_text)
    try:
        draft = _Reader(game_text, is_quick=True).game()
    except (Unusual, Fault):
        return None
    draft.tag_places = []  # The tags in the cell of moves have none.
    return draft


def read(game_text: GameText) -> Draft:
    details = game_text.details
    headings = dict(details.tentative_columns)
    fault = _first_fault(game_text) if headings or details.is_resumed else None
    if fault is None:
        return _Reader(game_text).game()
    for ignored in [*([name] for name in headings), *([list(headings)] if headings else [])]:
        if not _first_fault(game_text, ignored):
            return _Reader(game_text, {name: headings[name] for name in ignored}).game()
    # A column such as "Ronda" that changes from row to row is no tag, and must not hide the fault.
    no_tags = headings.keys() & TAG_COLUMNS if fault.code == "duplicate-tag" else set()
    reader = _Reader(game_text, dict.fromkeys(no_tags, ""))
    draft = reader.game()
    if details.is_resumed and not draft.errors:
        raise reader.out_of_order()
    return draft


def _first_fault(game_text: GameText, ignored: Collection[str] = ()) -> Fault | None:
    try:
        check(_Reader(game_text, dict.fromkeys(ignored, "")).game())
    except Fault as fault:
        return fault
    return None


def _span(cell: Cell) -> Span:
    return cell.start, cell.end


def _comments(row: Cells, name: str) -> list[str]:
    return comments_in(row[name].text) if name in row else []


class _Reader:
    def __init__(
        self, game_text: GameText, ignored: dict[str, str] | None = None, is_quick: bool = False
    ) -> None:
        """`ignored` has the heading of each column to leave out, by its name."""
        self._game_text = game_text
        self._is_quick = is_quick
        self._ignored = dict(ignored or {})
        self._draft, self._root = empty_draft()
        self._labels: list[Cell] = []
        self._overfull: set[int] = set()
        """The indexes of the rows whose cells may be under the wrong headings."""

    def game(self) -> Draft:
        details, rows = self._game_text.details, self._rows()
        self._read_labels(rows)
        for tag, name in zip(PLAYER_TAGS, details.players, strict=False):
            if name:
                self._draft.add_tag(tag, name, GAME_START)
        if len(details.players) > 2 and not details.players[-1]:
            self._draft.players = len(details.players), GAME_START
        self._read_tags(rows)
        self._draft.language = tag_alphabet(self._draft.tags)
        turns, results = [], []
        for index, row in enumerate(rows):
            for turn in turns_of(row):
                for name in ("move", "number") if details.players else ("move",):
                    if name in turn and self._is_result(turn[name]):
                        results.append(turn.pop(name))
                results += [turn["result"]] if "result" in turn else []
                turns.append((turn, index in self._overfull))
        if details.has_movetext:
            results = self._read_movetext([turn for turn, _is_overfull in turns]) + results
        else:
            for turn, is_overfull in turns:
                if is_overfull:
                    self._root.stop_here()
                with going_on(self._draft, self._root):
                    self._read_moves(turn)
        draft = self._draft
        players = start_of(draft).players
        # A result may be filled down its column.
        for cell in {cell.text: cell for cell in results}.values():
            with going_on(draft):
                self._read_result(cell, players)
        if not (draft.tags or draft.main_line.moves or draft.errors):
            raise Fault("syntax", _("these rows have neither moves nor tags"))
        return draft

    def out_of_order(self) -> Fault:
        label = self._labels[0]
        message = _(
            "the rows are out of order: these go on with game {label}, after another game's rows",
            label=quoted(label.text),
        )
        advice = _("sort the sheet by game, and then by move number")
        return Fault("rows-out-of-order", message, _span(label), advice)

    def _rows(self) -> list[Cells]:
        text, details = self._game_text.text, self._game_text.details
        rows: list[Cells] = []
        at = 0
        while at < len(text):
            cells, end, *_rest = row_at(text, at, details.delimiter, details.columns)
            at = end + 1
            if extra := next((cell for cell in cells[len(details.columns) :] if cell.text), None):
                message = _("this row has more cells than the header")
                advice = _(
                    "put a cell that holds {sign!r} in double quotes", sign=details.delimiter
                )
                self._draft.errors.append(Fault("syntax", message, _span(extra), advice))
                self._overfull.add(len(rows))
                cells = []
            rows.append(self._named(cells))
        return rows

    def _named(self, cells: list[Cell]) -> Cells:
        row = {}
        for name, cell in zip(self._game_text.details.columns, cells, strict=False):
            if not cell.text:
                continue
            if name not in self._ignored:
                # In a workbook's text, a carriage return stands for a line break within a cell.
                row[name] = cell._replace(text=cell.text.replace("\r", "\n"))
            elif heading := self._ignored[name]:
                self._ignored[name] = ""
                self._leave_out(
                    _(
                        "the game is valid only without the column {name}, which is left out",
                        name=quoted(heading),
                    ),
                    cell,
                )
            # pandas writes its row numbers under an empty first heading.
            if not name and not (cell is cells[0] and cell.text.isdigit()):
                self._leave_out(_("this cell has no heading, and is left out"), cell)
        return row

    def _leave_out(self, message: Message, cell: Cell, advice: Message | None = None) -> None:
        self._draft.warnings.append(Fault("left-out", message, _span(cell), advice))

    def _leave_out_note(self, cell: Cell) -> None:
        message = _("the note {text} is left out", text=quoted(cell.text))
        self._leave_out(message, cell, _("move it to a column named 'comment' to keep it"))

    def _read_labels(self, rows: list[Cells]) -> None:
        labels = self._labels
        for index, row in enumerate(rows):
            if cell := row.get("game"):
                is_label = not is_note(set(row), cell.text)
                if labels and cell.text == labels[0].text:
                    continue
                if is_label and labels:
                    message = _(
                        "this row goes on with game {label}, not {other}",
                        label=quoted(labels[0].text),
                        other=quoted(cell.text),
                    )
                    advice = _("correct its game, or its move number")
                    raise Fault("syntax", message, _span(cell), advice)
                labels += [cell] if is_label else []
                if not ((is_label or not index) and re.fullmatch(_PLAIN_LABEL, cell.text)):
                    self._leave_out_note(cell)

    def _read_tags(self, rows: list[Cells]) -> None:
        seen = set()
        for row in rows:
            for name, cell in row.items():
                if (name != "tags" and name not in TAG_COLUMNS) or (name, cell.text) in seen:
                    continue
                seen.add((name, cell.text))  # A value may be filled down its column.
                with going_on_after_tag(self._draft):
                    if name == "tags":
                        self._read_tags_cell(cell)
                    elif "\n" in cell.text:
                        raise line_break_in_tag(_span(cell))
                    else:
                        self._draft.add_tag(TAG_COLUMNS[name], cell.text, _span(cell))

    def _read_tags_cell(self, cell: Cell) -> None:
        for item in tags_in(cell.text):
            if isinstance(item, str):
                advice = _('this column holds tags such as [Event "Club night"]')
                raise Fault(
                    "syntax", _("{text} is not a tag", text=quoted(item)), _span(cell), advice
                )
            if isinstance(item, list):
                self._draft.main_line.intro += item
            else:
                self._draft.add_tag(*item, _span(cell))

    def _read_movetext(self, rows: list[Cells]) -> list[Cell]:
        """Returns the result that ends the moves, if any, since a cell may spell it more freely."""
        # Here, so that a sheet with a move a row pays nothing.
        from .movetext import ending_of, read_movetext, read_movetext_quickly

        columns, cells = self._draft, [row["move"] for row in rows if "move" in row]
        if not cells:  # Their rows have too many cells, which has been reported.
            return []
        ending = ending_of(self._game_text.text, cells[-1])
        if ending and (is_date(ending.text) or not self._is_result(ending)):
            ending = None
        end = ending.start if ending else None
        if self._is_quick:
            draft = read_movetext_quickly(self._game_text, cells, end)
        else:
            draft = read_movetext(self._game_text, cells, end, columns.language)
        self._draft = draft
        count = len(columns.tags)
        draft.tags[:0], draft.tag_places[:0] = columns.tags, columns.tag_places
        moved = {index + count: texts for index, texts in draft.tag_comments.items()}
        draft.tag_comments = columns.tag_comments | moved
        draft.language = draft.language or columns.language
        draft.has_broken_tag |= columns.has_broken_tag
        draft.errors[:0], draft.warnings[:0] = columns.errors, columns.warnings
        branch, claims = draft.main_line, draft.syntax.moves if draft.syntax else []
        branch.intro[:0] = columns.main_line.intro
        made = 0  # How many moves the rows so far have.
        for row in rows:
            if before := _comments(row, "intro") + _comments(row, "before"):
                (branch.own_note(made - 1).comments if made else branch.intro).extend(before)
            if "move" in row:
                later = sum(int(claim.place[0]) >= row["move"].end for claim in claims)
                made = len(branch.moves) - later
            if after := _comments(row, "comment"):
                (branch.own_note(made - 1).comments if made else branch.intro).extend(after)
            branch.outro += _comments(row, "outro")
        return [ending] if ending else []

    def _read_moves(self, row: Cells) -> None:
        branch = self._draft.main_line
        intro, before, after = (_comments(row, name) for name in ("intro", "before", "comment"))
        if intro:
            branch.last_comments().extend(intro)
        if "move" in row and self._game_text.details.players:
            cell, move = row["move"], move_in(self._game_text.text, row["move"])
            row, after = (
                row | {"move": move},
                comments_in(cell.text[len(move.text) :].strip()) + after,
            )
        if any(name in row for name in (*MOVE_FIELDS, "mark", "glyph")):
            fields = {name: row[name].text for name in TURN_FIELDS if name in row}
            if seat := next((each for each in SEAT_COLUMNS if each in row), None):
                fields["seat"] = seat
            anywhere = row.get("move") or next(iter(row.values()))
            add_turn(self._draft, self._root, fields, lambda name: _span(row.get(name, anywhere)))
            if before:
                branch.own_note(len(branch.moves) - 1).before += before
        else:
            after = before + after
            label = row["number"].text.rstrip(":") if "number" in row else ""
            if label and not typed_number(row["number"].text) and column_named(label) != "result":
                self._leave_out_note(row["number"])
            if "seat" in row and len(row["seat"].text) > 1:
                self._leave_out_note(row["seat"])
        if after:
            branch.last_comments().extend(after)
        branch.outro += _comments(row, "outro")

    def _is_result(self, cell: Cell) -> bool:
        """For a cell among the moves."""
        if stands_for_result(cell.text):
            return True
        with suppress(Fault):
            return not is_move(cell.text) and bool(self._named_winner(cell.text, cell))
        return False

    def _named_winner(self, text: str, cell: Cell) -> WordedResult | None:
        return named_winner(text, self._draft.tags, _span(cell))

    def _result(self, cell: Cell, players: int) -> Result | None:
        """A form asks who won, so a seat or a name by itself is the winner's."""
        if result := read_result_cell(cell.text, players):
            return result
        winner = self._named_winner(cell.text, cell) or read_worded_result(f"gana {cell.text}")
        with suppress(Fault):
            winner = winner or self._named_winner(f"gana {cell.text}", cell)
        return winner.score(players) if isinstance(winner, WordedResult) else None

    def _read_result(self, cell: Cell, players: int) -> None:
        draft, text = self._draft, quoted(cell.text)
        result = self._result(cell, players)
        if result is None:
            if is_date(cell.text):
                message = _(
                    "{text} is a date: a spreadsheet makes one of a result such as 1-0", text=text
                )
            else:
                message = _("{text} is not a result", text=text)
            advice = _("write 'A wins', 'B wins', 'A and C win', 'draw' or 'unfinished'")
            raise Fault("syntax", message, _span(cell), advice)
        draft.resigned |= is_resignation(cell.text)
        if draft.result and self._game_text.details.has_movetext:
            draft.worded_results.append(StatedWinner(result, _span(cell)))
            return
        if draft.result not in (None, result):
            raise Fault("result-mismatch", _("an earlier row gives another result"), _span(cell))
        draft.result, draft.result_place = result, _span(cell)
