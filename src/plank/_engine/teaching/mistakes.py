"""Judging moves: what can be forced, the mistakes in a game, and what a move is for.

The `cases` are one position under each possible deal. A known deal makes a single case.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from plank._notation import Glyph
from plank._records import Branch, Game
from plank._rules import COLOURS, UNKNOWN, Move, Position, broken_rule, side_of, sides

from ..search.search import Search
from ..search.solver import fastest_win, likeliest_first


def fitting_starts(start: Position, moves: Sequence[Move]) -> list[Position]:
    """The start with each set of hands under which all these moves are legal.

    There is always one. A start whose hands are known is the only one.
    """
    if not start.hidden:
        return [start]
    laid = [[0] * len(COLOURS) for _hand in start.hands]
    for turn, move in enumerate(moves, start.seat):
        if move.face:
            laid[turn % start.players][move.face[1]] += 1
    end = start.after(moves)
    return [
        start._replace(
            hands=tuple(
                (*(one + other for one, other in zip(shown, held, strict=True)), 0)
                for shown, held in zip(laid, shares, strict=True)
            )
        )
        for shares in _shares(end.off_table(), [hand[UNKNOWN] for hand in end.hands])
    ]


def _shares(plates: Sequence[int], sizes: Sequence[int]) -> Iterator[list[tuple[int, ...]]]:
    """Each way to share out plates, counted by kind, into hands of these sizes."""
    if not sizes:
        yield []
        return
    for hand in product(*(range(count + 1) for count in plates)):
        if sum(hand) == sizes[0]:
            left = [count - taken for count, taken in zip(plates, hand, strict=True)]
            for others in _shares(left, sizes[1:]):
                yield [hand, *others]


Cases = Sequence[Position]


class Win(NamedTuple):
    side: int
    moves: int
    """The side's own moves, under the deal that needs most."""


def played(cases: Cases, move: Move) -> Cases:
    return [position.play(move) for position in cases]


def rivals(side: int, players: int) -> list[int]:
    return [other for other in range(sides(players)) if other != side]


def sure_win(search: Search, cases: Cases, side: int, horizon: int) -> Win | None:
    """The fastest win that a side has in every case."""
    longest = 0
    for position in cases:
        if (moves := fastest_win(search, position, side, horizon)) is None:
            return None
        longest = max(longest, moves)
    return Win(side, longest)


def sure_loss(search: Search, cases: Cases, side: int, horizon: int) -> Win | None:
    """The fastest win that one of a side's rivals has in every case."""
    for moves in range(1, horizon + 1):
        for other in rivals(side, cases[0].players):
            if all(search.wins(position, other, moves) for position in cases):
                return Win(other, moves)
    return None


def common_moves(search: Search, cases: Cases) -> Iterator[tuple[Move, Cases]]:
    """The moves that are legal in every case, likeliest first, and where they lead."""
    for move, after in likeliest_first(search, cases[0]):
        if not (move.face and any(broken_rule(position, move) for position in cases[1:])):
            yield move, [after, *played(cases[1:], move)]


def winning_line(search: Search, cases: Cases, win: Win) -> list[Move]:
    """The fastest win against the longest defence, as far as all the cases share its moves."""
    line: list[Move] = []
    side, moves = win
    while moves:
        attacking = side_of(cases[0].seat, cases[0].players) == side
        for move, after in common_moves(search, cases):
            if all(search.wins(position, side, moves - 1) for position in after) == attacking:
                line.append(move)
                cases, moves = after, moves - attacking
                break
        else:
            break
    return line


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


def mistakes_in(search: Search, game: Game, horizon: int) -> Iterator[tuple[int, Mistake]]:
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


THREAT_HORIZON = 2
"""Given a free move, almost anything wins in the end. A threat is a win as short as this."""

Effect = Literal["completes", "prevents", "forces", "threatens", "allows"]


class Purpose(NamedTuple):
    effect: Effect
    win: Win
    start: Position
    """Where the line starts. For a threat, the turns before it have been skipped."""
    line: list[Move]


def purposes(search: Search, cases: Cases, move: Move, horizon: int) -> list[Purpose]:
    """What a move does under every deal. Forced wins are looked for within the horizon."""
    players, after = cases[0].players, played(cases, move)
    side = side_of(cases[0].seat, players)
    if after[0].winner() is not None:
        return [Purpose("completes", Win(side, 0), after[0], [])]

    def purpose(effect: Effect, win: Win, start: Cases) -> Purpose:
        return Purpose(effect, win, start[0], winning_line(search, start, win))

    found = []
    for other in rivals(side, players):
        turn = (other - side) % sides(players)
        unanswered = _skipped(cases, turn)
        if threat := sure_win(search, unanswered, other, THREAT_HORIZON):
            if not any(
                search.wins(each, other, threat.moves) for each in _skipped(after, turn - 1)
            ):
                found.append(purpose("prevents", threat, unanswered))
    win = sure_win(search, after, side, horizon)
    if not win and (loss := sure_loss(search, after, side, horizon)):
        return [*found, purpose("allows", loss, after)]
    again = _skipped(after, players - 1)
    if threat := sure_win(search, again, side, THREAT_HORIZON):
        found.append(purpose("threatens", threat, again))
    if win:
        found.append(purpose("forces", win, after))
    return found


def _skipped(cases: Cases, turns: int) -> Cases:
    return [position._replace(number=position.number + turns) for position in cases]
