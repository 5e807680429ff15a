"""One screenful of the viewer, and what a click on each part of it means."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from plank._engine.teaching import Analysis, MoveVerdict
from plank._messages import Message, _, harmless, harmless_line, ngettext, pgettext, width
from plank._notation import COLUMNS, SEATS, short_move
from plank._records import Address
from plank._rules import UNSTATED, Move, square_at

from .ascii import BOLD, DIM, REVERSE, beside, hands, styled, table
from .replay import heading
from .steps import Tree

_BOARD_ROWS = 15
"""Twelve plates, their frame and the column letters."""
TEXT_ROW = _BOARD_ROWS + 2
"""The first row of the comments, under the title, the board and the move."""
_SQUARE_WIDTH = 5
_GAP = 4
_MOVE_CELL = 26
_CHOICE_CELL = 13

Target = int | Move | Address
"""What can be clicked: a square, a move to play, or a move to go to."""


class View(NamedTuple):
    """All that a screen shows."""

    tree: Tree
    step: int
    title: str
    footer: str
    text: Sequence[str]
    """The paragraphs under the board."""
    choices: Sequence[Move] = ()
    """Moves to offer after them."""
    input_rows: int = 0
    """How many rows to leave free above them, for typing."""
    analysis: Analysis | None = None
    lifted: int | None = None
    """The square of a marker that is about to be moved."""
    page: int = 0
    """Of the text and of the verdicts, where they do not fit."""


def fitted(text: str, room: int) -> str:
    text = harmless_line(text[: 4 * max(0, room)])
    while width(text) > max(0, room):
        text = text[:-4] + "..." if len(text) > 4 else text[:-1]
    return text


def wrapped(text: str, room: int, margin: str = "") -> list[str]:
    """A line, broken between moves and never inside one or after its number."""
    tied = re.sub(r"(?<= \d)(\d*\.) ", "\\1\xa0", text)
    lines = textwrap.wrap(tied, room, subsequent_indent=margin, break_on_hyphens=False)
    return [line.replace("\xa0", " ") for line in lines]


class Screen:
    def __init__(self, view: View, columns: int, rows: int, colour: bool) -> None:
        self.page_count = 1
        self._view, self._columns, self._colour = view, columns, colour
        self._step = view.tree.steps[view.step]
        self._say = self._step.scene.say
        self._targets: list[tuple[int, range, Target]] = []
        self.lines = [
            self._title(),
            *self._board(),
            styled(fitted(heading(self._step), columns), BOLD, colour),
            *self._text(max(1, rows - TEXT_ROW - 1)),
            styled(fitted(view.footer, columns), REVERSE, colour),
        ]

    def target(self, column: int, row: int) -> Target | None:
        hits = (each for at, span, each in self._targets if at == row and column in span)
        return next(hits, None)

    def _dim(self, message: Message, room: int) -> str:
        text = fitted(self._say(message), room)
        return styled(text, DIM, self._colour) + " " * (room - width(text))

    def _title(self) -> str:
        address = "  " + self._say(_("move {address}", address=str(self._step.address)))
        room = self._columns - width(address) - 1
        title = fitted(self._view.title, room)
        return styled(title, BOLD, self._colour) + " " * (room - width(title)) + address

    def _board(self) -> list[str]:
        scene, colour = self._step.scene, self._colour
        position, shown = scene.position, scene
        if (lifted := self._view.lifted) is not None:  # As if it had gone off the table.
            shown = scene._replace(
                last=Move(None, UNSTATED, lifted, square_at(position.top - 1, 0))
            )
        board, board_width = table(shown, colour, compact=True)
        # The frame, and the line beyond it, stand for the rows where a plate may go.
        above, below = position.open_rows[0], position.open_rows[-1]
        for row, number in enumerate([above, above, *position.rows, below, below], 1):
            for column in range(len(COLUMNS)):
                left = board_width - _SQUARE_WIDTH * (len(COLUMNS) - column)
                span = range(left, left + _SQUARE_WIDTH - 1)
                self._targets.append((row, span, square_at(number, column)))

        side = [*hands(scene, colour), styled(scene.status(), BOLD, colour), ""]
        top, left, rows = len(side) + 1, board_width + _GAP, _BOARD_ROWS - len(side)
        if analysis := self._view.analysis:
            moves = self._moves(top, left, rows, _MOVE_CELL)
            verdicts = self._verdicts(analysis, top, left + _MOVE_CELL, rows)
            side += beside(moves, _MOVE_CELL, verdicts, 0)
        else:
            side += self._moves(top, left, rows, max(_MOVE_CELL, self._columns - left))
        return beside(board, board_width, side, _GAP)

    def _moves(self, top: int, left: int, rows: int, room: int) -> list[str]:
        """The page of the current line that holds the current move. `(v)` marks a variation."""
        tree, step = self._view.tree, self._step
        if step.replaces is None:
            label = _("Moves")
        elif room > _MOVE_CELL:
            label = _("Variation: instead of {move}", move=tree.steps[step.replaces].label)
        else:
            label = _("Variation {number}", number=step.address.variation)
        path = [self._view.step]
        while path[-1]:
            path.append(tree.steps[path[-1]].previous)
        path, rows = path[-2::-1], rows - 1
        size, at = rows * (room // _MOVE_CELL), self._view.step
        first = max(0, len(path) - 1) // size * size
        while len(path) < first + size and at in tree.forward:
            path.append(at := tree.forward[at])
        cells = []
        for place, each in enumerate(path[first : first + size]):
            text = tree.steps[each].label + (" (v)" if each in tree.into else "")
            start = left + place // rows * _MOVE_CELL + 2
            span = range(start, start + len(text))
            self._targets.append((top + 1 + place % rows, span, tree.steps[each].address))
            cell = f"> {styled(text, REVERSE, self._colour)}" if each == self._view.step else ""
            cells.append((cell or f"  {text}") + " " * (_MOVE_CELL - 2 - len(text)))
        return [self._dim(label, room), *("".join(cells[row::rows]) for row in range(rows))]

    def _verdicts(self, analysis: Analysis, top: int, left: int, rows: int) -> list[str]:
        """`*` marks the move that comes next in this line."""
        tree, room, scene = self._view.tree, self._columns - left, self._step.scene
        if scene.winning_line():
            return [self._dim(_("The game is over"), room)]
        seat = SEATS[scene.position.seat]
        label = _("For {seat}, depth {depth}", seat=seat, depth=analysis.depth)
        if not analysis.is_finished:
            label = Message("{label}...", {"label": label})
        following = tree.forward.get(self._view.step)
        played = following and tree.steps[following].scene.last
        verdicts = sorted(analysis.verdicts(), key=lambda each: (each.rank(), each.move != played))
        shown, rest = self._paged(len(verdicts), rows - 1)
        lines = [self._dim(label, room)]
        for row, verdict in enumerate(verdicts[shown], top + 1):
            name = short_move(verdict.move, scene.language)
            line = f"{'*' if verdict.move == played else ' '} {name:13} {self._say(_said(verdict))}"
            lines.append(fitted(line, room))
            self._targets.append((row, range(left, left + len(line)), verdict.move))
        if rest:
            more = ngettext("({count} more: PgDn)", "({count} more: PgDn)", rest)
            lines.append("  " + self._dim(more, room - 2))
        return lines

    def _text(self, rows: int) -> list[str]:
        view = self._view
        is_wide = any(width(harmless_line(text)) > len(harmless_line(text)) for text in view.text)
        room = max(10, (self._columns - 2) // (2 if is_wide else 1))
        lines = [
            line
            for text in view.text
            for part in harmless(text).split("\n")
            for line in wrapped(part, room) or [""]
        ]
        across = max(1, (self._columns - 1) // _CHOICE_CELL)
        offers: list[Sequence[Move]] = [() for _line in lines]
        offers += [view.choices[at : at + across] for at in range(0, len(view.choices), across)]
        for moves in offers[len(lines) :]:
            names = (short_move(move, self._step.scene.language) for move in moves)
            lines.append("".join(name.ljust(_CHOICE_CELL) for name in names))
        shown, rest = self._paged(len(lines), max(1, rows - view.input_rows))
        for row, moves in enumerate(offers[shown], TEXT_ROW + view.input_rows):
            for place, move in enumerate(moves):
                span = range(1 + place * _CHOICE_CELL, (place + 1) * _CHOICE_CELL)
                self._targets.append((row, span, move))
        more = [self._dim(_("(PgDn for more)"), self._columns - 1)] if rest else []
        lines = [*[""] * view.input_rows, *lines[shown], *more, *[""] * rows]
        return [f" {line}" for line in lines[:rows]]

    def _paged(self, total: int, rows: int) -> tuple[slice, int]:
        """Which of some lines to show, and how many come after them. To say so takes a row."""
        size = max(1, rows - 1)
        last_page = max(0, -((rows - total) // size))
        self.page_count = max(self.page_count, last_page + 1)
        if self._view.page >= last_page:
            return slice(last_page * size, total), 0
        end = (self._view.page + 1) * size
        return slice(end - size, end), total - end


def _said(verdict: MoveVerdict) -> Message:
    moves = verdict.moves_to_win
    if moves is None:
        return pgettext("what a move leads to", "undecided")
    return _("wins in {moves}", moves=moves) if moves > 0 else _("loses in {moves}", moves=-moves)
