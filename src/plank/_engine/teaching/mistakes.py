"""Finding the mistakes in a game's main line."""

from collections.abc import Iterator
from typing import NamedTuple

from plank._notation.moves import Glyph
from plank._records.game import Branch, Game
from plank._rules.pieces import Move, side_of
from plank._rules.position import Position

from ..search.search import Search
from .foresight import (
    Cases,
    Win,
    common_moves,
    fitting_starts,
    played,
    sure_loss,
    sure_win,
    winning_line,
)

DEFAULT_HORIZON = 3


class Mistake(NamedTuple):
    """What is wrong with a move. Each part holds under every deal that fits the game."""

    glyph: Glyph
    """Empty for a move that only puts off a win in one."""
    missed: Win | None
    """The win that the player had."""
    allowed: Win | None
    """The win that another side now has."""
    better: Branch | None
    """None if the better move depends on the deal."""


def mistakes(search: Search, game: Game, horizon: int) -> Iterator[tuple[int, Mistake]]:
    """Each with the index of its move. The search is by depth, never by the clock."""
    moves = game.main_line.moves
    cases: Cases = fitting_starts(game.start, moves)
    for index, move in enumerate(moves):
        if mistake := judge(search, cases, move, horizon):
            yield index, mistake
        cases = played(cases, move)


def judge(search: Search, cases: Cases, move: Move, horizon: int) -> Mistake | None:
    glyphs = []
    for position in cases:
        if (glyph := _blame(search, position, move, horizon)) is None:
            return None
        glyphs.append(glyph)

    side = side_of(cases[0].seat, cases[0].players)
    better = None
    if missed := sure_win(search, cases, side, horizon):
        if line := winning_line(search, cases, missed):
            better = Branch(line, won=cases[0].after(line).winner() is not None)
    elif safe := _safe_move(search, cases, horizon):
        if not any(sure_win(search, [position], side, horizon) for position in cases):
            better = Branch([safe])
    allowed = sure_loss(search, played(cases, move), side, horizon)
    return Mistake(min(glyphs, key=len), missed, allowed, better)


def _blame(search: Search, position: Position, move: Move, horizon: int) -> Glyph | None:
    """A move's glyph under one deal; None if there is nothing to say against it."""
    side, after = side_of(position.seat, position.players), position.play(move)
    if after.winner() is not None:
        return None
    win, loss = (
        sure_win(search, [position], side, horizon),
        sure_loss(search, [after], side, horizon),
    )
    if win and search.wins(after, side, horizon):
        return "" if win.moves == 1 else None
    if win:
        return "??" if win.moves == 1 or loss else "?"
    if loss and _safe_move(search, [position], horizon):
        return "??" if loss.moves == 1 else "?"
    return None


def _safe_move(search: Search, cases: Cases, horizon: int) -> Move | None:
    side = side_of(cases[0].seat, cases[0].players)
    for move, after in common_moves(search, cases):
        if not any(sure_loss(search, [position], side, horizon) for position in after):
            return move
    return None
