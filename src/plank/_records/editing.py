"""Changes to a game that are made on request. Each changes the game in place."""

import re
from collections.abc import Callable

from plank._messages.faults import Fault
from plank._notation.limits import MAX_DIGITS
from plank._rules.pieces import PASS, USUAL_FIRST_ROW, row_of
from plank._rules.position import Position
from plank._rules.symmetry import Symmetry

from .game import Branch, Game
from .tags import START_TAGS, implied_players

_NAMES_A_PLACE = (
    r"(?i)\b[rwba]?[abc]-?[0-9]+\b|\b(?:rows?|filas?)\s+-?[0-9]|\b(?:columns?|columnas?)\s+[abc]\b"
)


def drop_comments(game: Game) -> None:
    for comments in game.comment_lists():
        comments.clear()


def drop_variations(game: Game) -> None:
    """Comments that follow a variation stay, on its move."""
    for note in game.main_line.notes.values():
        note.comments, note.variations = note.main_line_comments(), []


def drop_tags(game: Game) -> None:
    """Keep only what the moves depend on. Comments among the tags stay, before the moves."""
    game.main_line.intro = game.opening_comments()
    game.tag_comments = {}
    game.tags = {name: value for name, value in game.tags.items() if name in START_TAGS}
    if not game.tags and game.start.players != implied_players({}):
        game.tags["Players"] = str(game.start.players)


def join_comment_lines(game: Game) -> None:
    for comments in game.comment_lists():
        comments[:] = [text.replace("\n", " ") for text in comments]


def rearrange(game: Game, mirror: Symmetry, rows: str | None) -> list[Fault]:
    """Mirror a game and renumber its rows. Returns warnings.

    `rows` is "first" to put the first plate on row 12, "top" to make the top row 1, or None.
    """

    def plan(start: Position, branch: Branch) -> Symmetry:
        laid = [row_of(move.target) for move in branch.moves if move.face]
        if start.faces:
            first = min(start.rows, key=mirror.row)
        else:
            first = laid[0] if laid else start.top
        if rows == "top":
            return mirror.moving_row(min([first, *laid], key=mirror.row), 1)
        if rows == "first":
            return mirror.moving_row(first, USUAL_FIRST_ROW)
        return mirror.moving_row(first, start.top if start.faces else first)

    symmetry = plan(game.start, game.main_line)
    changed = _map_line(game.main_line, symmetry, None if game.start.faces else game.start, plan)
    start = symmetry.position(game.start)
    changed, game.start = changed or start != game.start, start
    game.tags = game.tags_in(game.language)
    for branch in game.main_line.branches():
        used = [row_of(move.target) for move in branch.moves if move != PASS]
        if max(map(abs, [*used, start.top])) >= 10**MAX_DIGITS:
            raise Fault("limit", f"a row number would have more than {MAX_DIGITS} digits")

    comments = (text for texts in game.comment_lists() for text in texts)
    stale = sum(bool(re.search(_NAMES_A_PLACE, text)) for text in comments) if changed else 0
    if not stale:
        return []
    subject = "a comment" if stale == 1 else f"{stale} comments"
    message = f"{subject} may name squares that have changed"
    return [Fault("stale-comment", message, help="comments keep their text; correct them by hand")]


def _map_line(
    branch: Branch,
    symmetry: Symmetry,
    empty_table: Position | None,
    plan: Callable[[Position, Branch], Symmetry],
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
