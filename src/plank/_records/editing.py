"""Every change to a game's moves, notes, result and tags. Each is made in place.

Moves are trusted to be legal. An `index` counts a branch's moves from 0.
"""

from plank._messages.findings import GAME_START, Fault
from plank._messages.translation import _
from plank._notation.limits import MAX_DEPTH, too_deep
from plank._notation.moves import Glyph, Mark
from plank._notation.results import UNFINISHED, Result, wins
from plank._rules.pieces import Move, side_of
from plank._rules.position import Position

from .game import Branch, Game
from .tag_names import START_TAGS
from .tags import implied_players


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
    _join(game.main_line, line)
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


def set_glyph(branch: Branch, index: int, glyph: Glyph) -> None:
    branch.own_note(index).glyph = glyph


def set_mark(branch: Branch, index: int, mark: Mark) -> None:
    branch.own_note(index).mark = mark


def add_variation(branch: Branch, index: int, variation: Branch) -> None:
    """In place of a move, after the variations that it already has."""
    branch.own_note(index).variations.append(variation)


def promote(game: Game, index: int, which: int = 0) -> None:
    """Swap the main line from a move on with one of that move's variations.

    A result that the table does not show stays with the old line, as a comment.
    """
    line = game.main_line
    if not line.note(index).variations:
        number = game.start.number + index
        raise Fault("bad-edit", _("move {number} has no variation to promote", number=number))
    others = line.note(index).variations
    new = others.pop(which)
    old = _cut(line, index)
    old.own_note(0).variations, old.outro = [], new.outro
    if game.result != UNFINISHED and not old.won:
        ending = ", ".join(filter(None, (game.result, game.tag("Termination"))))
        add_comment(old, len(old.moves) - 1, ending)
    first = new.own_note(0)
    first.variations = [old, *first.variations, *others]
    _join(line, new)
    reopen(game)


def _cut(branch: Branch, index: int) -> Branch:
    """Remove and return the moves from one on."""
    notes = branch.notes.items()
    tail = Branch(branch.moves[index:], {at - index: note for at, note in notes if at >= index})
    if tail.moves:
        del branch.moves[index:]
        branch.notes = {at: note for at, note in notes if at < index}
        tail.won, branch.won = branch.won, False
    return tail


def _join(branch: Branch, tail: Branch) -> None:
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
