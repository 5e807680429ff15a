"""What a move is for: the wins that it threatens, forces, prevents or allows."""

from typing import Literal, NamedTuple

from plank._rules.pieces import Move, side_of, sides
from plank._rules.position import Position

from ..search.search import Search
from .foresight import Cases, Win, played, rivals, sure_loss, sure_win, winning_line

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
