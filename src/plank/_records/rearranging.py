"""The same game on other squares: mirrored, or with its rows renumbered."""

import re
from collections.abc import Callable
from typing import Literal

from plank._messages.findings import Fault
from plank._messages.translation import _, ngettext
from plank._notation.limits import check_digits
from plank._rules.pieces import USUAL_FIRST_ROW, row_of
from plank._rules.position import Position
from plank._rules.symmetry import Symmetry

from .game import Branch, Game

Renumbering = Literal["first", "top"]
"""Either the first plate goes on row 12, or the top row becomes row 1."""

_Plan = Callable[[Position, Branch], Symmetry]
"""Chooses the change for a line, given the position where it starts."""

_NAMES_A_PLACE = (
    r"(?i)\b[rwba]?[abc]-?[0-9]+\b|\b(?:rows?|filas?)\s+-?[0-9]|\b(?:columns?|columnas?)\s+[abc]\b"
)


def rearrange(game: Game, mirror: Symmetry, rows: Renumbering | None) -> list[Fault]:
    """Mirror a game and renumber its rows, in place. Returns warnings."""

    def plan(start: Position, branch: Branch) -> Symmetry:
        first = min(start.rows, key=mirror.row) if start.faces else _first_row(start, branch)
        if rows == "top":
            laid = [row_of(move.target) for move in branch.moves if move.face]
            return mirror.moving_row(min([first, *laid], key=mirror.row), 1)
        if rows == "first":
            return mirror.moving_row(first, USUAL_FIRST_ROW)
        return mirror.moving_row(first, start.top if start.faces else first)

    return _carry_out(game, plan)


def anchor_row(game: Game) -> int | None:
    """The top row at the start, or else the row of the first plate. None if it names no row."""
    has_rows = game.start.faces or game.main_line.moves
    return _first_row(game.start, game.main_line) if has_rows else None


def move_to_row(game: Game, row: int) -> list[Fault]:
    """Renumber a game's rows so that this one is its `anchor_row`. Returns warnings."""
    if anchor_row(game) in (row, None) and not game.main_line.note(0).variations:
        return []
    return _carry_out(game, lambda *line: Symmetry().moving_row(_first_row(*line), row))


def _first_row(start: Position, branch: Branch) -> int:
    laid = (row_of(move.target) for move in branch.moves if move.face)
    return start.top if start.faces else next(laid, start.top)


def _carry_out(game: Game, plan: _Plan) -> list[Fault]:
    symmetry = plan(game.start, game.main_line)
    changed = _map_line(game.main_line, symmetry, None if game.start.faces else game.start, plan)
    start = symmetry.position(game.start)
    changed, game.start = changed or start != game.start, start
    game.tags = game.tags_in(game.language)
    for branch in game.main_line.branches():
        check_digits(start, branch.moves)

    comments = (text for texts in game.comment_lists() for text in texts)
    stale = sum(bool(re.search(_NAMES_A_PLACE, text)) for text in comments) if changed else 0
    if not stale:
        return []
    message = ngettext(
        "a comment may name squares that have changed",
        "{count} comments may name squares that have changed",
        stale,
    )
    advice = _("comments keep their text; correct them by hand")
    return [Fault("stale-comment", message, help=advice)]


def _map_line(
    branch: Branch, symmetry: Symmetry, empty_table: Position | None, plan: _Plan
) -> bool:
    """Returns whether any move changed."""
    old, branch.moves = branch.moves, [symmetry.move(move) for move in branch.moves]
    changed = old != branch.moves
    for index, note in branch.notes.items():
        for variation in note.variations:
            if empty_table and index == 0:  # It has a first plate, and so rows, of its own.
                changed |= _map_line(variation, plan(empty_table, variation), empty_table, plan)
            else:
                changed |= _map_line(variation, symmetry, None, plan)
    return changed
