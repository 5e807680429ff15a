"""The library's turns, to and from the lines of a record."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from plank._messages import GAME_START
from plank._notation import GLYPHS, MARKS, MAX_DEPTH, as_glyph, as_mark, too_deep
from plank._records import Branch, Note
from plank._records.requests import comment_text
from plank._rules import Position as InnerPosition

from .errors import require
from .positions import Move, Position, public_position


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """A move in a record, with the positions around it and the notes on it."""

    move: Move
    before: Position
    after: Position
    mark: str
    """One of + ++ #, or empty."""
    glyph: str
    """One of ! ? !! ?? !? ?!, or empty."""
    comments: tuple[str, ...]
    """Those beside the move. A variation's opening comments are on its first turn."""
    variations: tuple[tuple["Turn", ...], ...]
    """The lines that could replace this move."""


def turns_of(branch: Branch, start: InnerPosition, intro: list[str]) -> Iterator[Turn]:
    for index, move in enumerate(branch.moves):
        note, after = branch.note(index), start.play(move)
        yield Turn(
            move=Move(move),
            before=public_position(start),
            after=public_position(after),
            mark=branch.mark(index),
            glyph=note.glyph,
            comments=(*intro, *note.before, *note.main_line_comments()),
            variations=tuple(tuple(turns_of(each, start, each.intro)) for each in note.variations),
        )
        start, intro = after, []


Moves = Iterable[Move | str | Turn]
"""Text is one move, in short notation and English letters."""


def line_of(moves: Moves, start: Position, depth: int = 0) -> Branch:
    """Raises a `PlankError` for an illegal move, and a `Fault` for what cannot be written."""
    if depth > MAX_DEPTH:
        raise too_deep(GAME_START)
    branch, now = Branch(), start
    for index, item in enumerate(moves):
        if not isinstance(item, Move | str | Turn):
            raise TypeError(f"a move must be a Move, a Turn or text, not {type(item).__name__}")
        move = item.move if isinstance(item, Turn) else item
        move = now.parse_move(move) if isinstance(move, str) else move
        if isinstance(item, Turn):
            branch.notes[index] = _note(item, now, depth)
        now = now.play(move)
        branch.moves.append(move._move)
    return branch


def _note(turn: Turn, before: Position, depth: int) -> Note:
    require("mark", turn.mark or "+", MARKS)
    require("glyph", turn.glyph or "!", GLYPHS)
    variations = (line_of(each, before, depth + 1) for each in turn.variations)
    return Note(
        mark="" if turn.mark == "#" else as_mark(turn.mark),  # The table decides where # goes.
        glyph=as_glyph(turn.glyph),
        comments=comments_of(turn.comments),
        variations=[each for each in variations if each.moves],
    )


def comments_of(texts: Iterable[str]) -> list[str]:
    """A string by itself is one comment."""
    return list(map(comment_text, [texts] if isinstance(texts, str) else texts))
