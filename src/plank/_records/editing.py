"""Every change to a game's moves, notes, result, tags and rows. Each is made in place.

Moves are trusted to be legal. An `index` counts a branch's moves from 0.
"""

import re
from collections.abc import Callable, Iterable
from typing import Literal

from plank._messages import GAME_START, Fault, _, ngettext
from plank._notation import MAX_DEPTH, UNFINISHED, Glyph, Mark, Result, check_digits, too_deep, wins
from plank._rules import USUAL_FIRST_ROW, Move, Position, Symmetry, row_of, side_of

from .game import NO_NOTE, Branch, Game, Note, Spot
from .tag_names import START_TAGS
from .tags import implied_players

Renumbering = Literal["first", "top"]
"""Either the first plate goes on row 12, or the top row becomes row 1."""

_Plan = Callable[[Position, Branch], Symmetry]
"""Chooses the change for a line, given the position where it starts."""

_NAMES_A_PLACE = (
    r"(?i)\b[rwba]?[abc]-?[0-9]+\b|\b(?:rows?|filas?)\s+-?[0-9]|\b(?:columns?|columnas?)\s+[abc]\b"
)


def result_on_table(position: Position) -> Result:
    """The win of whoever has a line, or else unfinished."""
    winner, players = position.winner(), position.players
    return UNFINISHED if winner is None else wins(players)[side_of(winner, players)]


def set_result(game: Game, result: Result, termination: str | None = None) -> None:
    """A `Result` tag is kept in step, if there is one."""
    game.result = result
    if game.tag("Result") is not None:
        set_tag(game, "Result", result)
    if termination:
        set_tag(game, "Termination", termination)


def reopen(game: Game) -> None:
    """Forget how the game ended, and take the result from the table."""
    set_result(game, result_on_table(game.end()))
    unset_tag(game, "Termination")


def append_move(game: Game, move: Move, end: Position) -> Position:
    """Play a move at `end`, where the game stands, and return the position after it."""
    game.main_line.moves.append(move)
    after = end.play(move)
    if after.winning_line(end.seat):
        game.main_line.won = True
        set_result(game, result_on_table(after))
    return after


def append_line(game: Game, line: Branch) -> None:
    """Go on with some moves and the notes on them, and take the result from the table."""
    game.main_line.outro += line.outro
    extend(game.main_line, line)
    reopen(game)


def take_back(game: Game, count: int) -> None:
    """Remove the last moves, with the notes on them, and reopen the game."""
    _cut(game.main_line, len(game.main_line.moves) - count)
    reopen(game)


def truncate(game: Game, kept: int) -> None:
    """Keep so many moves. If any go, so do the result and the comments after it."""
    if extra := len(game.main_line.moves) - kept:
        take_back(game, extra)
        game.main_line.outro = []


def limit_depth(game: Game, depth: int) -> bool:
    """End every line so many moves from the start. Returns whether the main line was cut."""
    is_cut = len(game.main_line.moves) > depth
    if is_cut:
        truncate(game, depth)
    pending = [(game.main_line, depth)]
    while pending:
        branch, left = pending.pop()
        _cut(branch, left)
        pending += [
            (each, left - at) for at, note in branch.notes.items() for each in note.variations
        ]
    return is_cut


def check_nesting(game: Game) -> None:
    """Raises `limit` if its variations are nested too deep to be read back."""
    level = [game.main_line]
    for _depth in range(MAX_DEPTH + 1):
        notes = (note for branch in level for note in branch.notes.values())
        if not (level := [each for note in notes for each in note.variations]):
            return
    raise too_deep(GAME_START)


def add_comment(branch: Branch, index: int, text: str) -> None:
    """After the move's other comments. With an index of -1, before the first move."""
    (branch.intro if index < 0 else branch.own_note(index).comments).append(text)


def replace_comments(game: Game, spot: Spot, texts: Iterable[str]) -> None:
    """Put a text in the place of each of a move's comments. Any more go after the move.

    A comment is removed if its text is empty, or if there is none left for it.
    """
    remaining = iter(texts)
    for comments in game.comments_on(spot):
        comments[:] = [text for _old in comments if (text := next(remaining, ""))]
    for text in filter(None, remaining):
        add_comment(spot.branch, spot.ply, text)


def set_glyph(branch: Branch, index: int, glyph: Glyph) -> None:
    branch.own_note(index).glyph = glyph


def set_mark(branch: Branch, index: int, mark: Mark) -> None:
    branch.own_note(index).mark = mark


def add_variation(branch: Branch, index: int, variation: Branch) -> None:
    """In place of a move, after the variations that it already has."""
    branch.own_note(index).variations.append(variation)


def add_notes(branch: Branch, index: int, notes: Note) -> None:
    """Give a move the mark and glyph of a note, and the comments that it does not yet have."""
    own = branch.own_note(index)
    own.mark, own.glyph = notes.mark or own.mark, notes.glyph or own.glyph
    known = own.before + own.main_line_comments() + (branch.intro if index == 0 else [])
    own.before += [text for text in notes.before if text not in known]
    own.comments += [text for text in notes.main_line_comments() if text not in known]


def add_line(game: Game, spot: Spot, line: Branch) -> Spot:
    """Add a variation in place of a move, and return where its last move is.

    If the game already has those moves, whole or as the start of a longer line, then only their
    notes are added.
    """
    found = game.reached_by(spot.moves_before() + line.moves)
    if not found:
        fork = spot.fork()
        add_variation(fork.branch, fork.ply, line)
        return game.reached_by(spot.moves_before() + line.moves)[0]
    line.own_note(0).before[:0] = line.intro
    add_notes(spot.branch, spot.ply, Note(comments=line.outro))
    known = found[0]
    for index in reversed(range(len(line.moves))):
        add_notes(known.branch, known.ply, line.note(index))
        for variation in line.note(index).variations:
            add_line(game, known, variation)
        known = known.previous()
    return found[0]


def add_move(game: Game, after: Spot, move: Move) -> Spot:
    """Follow the line that has a move next, or add it. The main line stays as it is.

    So a move after the end of the game is in a variation that repeats the last move. Returns where
    the move is. The main line must not be empty.
    """
    played = after.moves()
    if not game.reached_by([*played, move]):
        won = game.start.after([*played, move]).winner() is not None
        if after.is_last() and not after.replaces:
            after = game.reached_by(played)[-1]
        if not after.is_last():
            add_variation(after.branch, after.ply + 1, Branch([move], won=won))
        elif after.replaces:
            extend(after.branch, Branch([move], won=won))
        else:
            add_variation(after.branch, after.ply, Branch([after.move(), move], won=won))
    found = game.reached_by([*played, move])
    return next((each for each in found if each.previous().branch is after.branch), found[0])


def promote(game: Game, spot: Spot) -> Spot:
    """Swap a move's variation with the line that it branches from, and return the move's new spot.

    A result that the table does not show stays with the old main line, as a comment.
    """
    assert spot.replaces, "the main line cannot be promoted"
    new, fork = spot.branch, spot.replaces.fork()
    _remove(spot.replaces.note().variations, new)
    line, others = fork.branch, fork.note().variations
    old = _cut(line, fork.ply)
    old.own_note(0).variations, old.outro = [], new.outro
    if line is game.main_line and game.result != UNFINISHED and not old.won:
        ending = ", ".join(filter(None, (game.result, game.tag("Termination"))))
        add_comment(old, len(old.moves) - 1, ending)
    first = new.own_note(0)
    if old.moves == new.moves[:1] and len(new.moves) > 1:  # The new line only goes further.
        add_notes(new, 0, old.note(0))
        first.comments += old.outro
    else:
        first.variations.insert(0, old)
    first.variations += others
    extend(line, new)
    if line is game.main_line:
        reopen(game)
    return fork.moved(spot.ply)


def drop_variation(spot: Spot) -> None:
    """Remove a variation's moves from this one on. The other choices at this move stay."""
    assert spot.replaces, "the main line cannot be dropped"
    line, replaced = spot.branch, spot.replaces.note()
    others = spot.note().variations
    _cut(line, spot.ply)
    if others and line.moves:
        others[0].own_note(0).variations += others[1:]
        others[0].own_note(0).comments += others[0].outro
        extend(line, others[0])
        return
    only_repeats = line.moves == [spot.replaces.move()] and line.note(0) == NO_NOTE
    if not line.moves or (only_repeats and not line.intro):
        _remove(replaced.variations, line)
        replaced.variations += others
        replaced.comments += line.outro


def truncate_variation(spot: Spot) -> None:
    """Remove what follows a move."""
    _cut(spot.branch, spot.ply + 1)


def _remove(variations: list[Branch], line: Branch) -> None:
    """That very one, as another may be equal to it."""
    variations[:] = [each for each in variations if each is not line]


def _cut(branch: Branch, index: int) -> Branch:
    """Remove and return the moves from one on."""
    notes = branch.notes.items()
    tail = Branch(branch.moves[index:], {at - index: note for at, note in notes if at >= index})
    if tail.moves:
        del branch.moves[index:]
        branch.notes = {at: note for at, note in notes if at < index}
        tail.won, branch.won = branch.won, False
    return tail


def extend(branch: Branch, tail: Branch) -> None:
    """The comments that open the tail go before its first move."""
    if tail.intro:
        tail.own_note(0).before[:0] = tail.intro
    branch.notes |= {len(branch.moves) + at: note for at, note in tail.notes.items()}
    branch.moves += tail.moves
    branch.won = tail.won


def set_tag(game: Game, name: str, value: str) -> None:
    """Under the name that the game already has for it, if any. Nothing is checked."""
    game.tags[game.tag_name(name)] = value


def unset_tag(game: Game, name: str) -> None:
    """Comments that stood before the tag stay in their place."""
    name, names = game.tag_name(name), list(game.tags)
    if game.tags.pop(name, None) is None or not (comments := game.tag_comments.pop(name, None)):
        return
    if following := names[names.index(name) + 1 :]:
        game.tag_comments.setdefault(following[0], [])[:0] = comments
    else:
        game.main_line.intro[:0] = comments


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
    needed = set(map(game.tag_name, START_TAGS))
    game.tags = {name: value for name, value in game.tags.items() if name in needed}
    if not game.tags and game.start.players != implied_players({}):
        game.tags["Players"] = str(game.start.players)


def join_comment_lines(game: Game) -> None:
    for comments in game.comment_lists():
        comments[:] = [text.replace("\n", " ") for text in comments]


# Mirroring and renumbering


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
