"""What `play` answers to `hint`, `why` and `review`. The viewer asks why too."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from plank._engine import LEVELS, Search, choose, set_clock, solve, unsolved
from plank._engine.teaching import (
    DEFAULT_HORIZON,
    Purpose,
    fitting_starts,
    mistakes_in,
    on_better_move,
    on_mistake,
    purposes,
)
from plank._messages import Joined, Language, Message, _, ngettext
from plank._notation import SEATS, seat_list, short_move
from plank._render.reports import claim
from plank._rules import Move, Position, seats_of

from .match import Match

_HINT_SECONDS = 3
_HINT_SIGHT = 12


class _Hint(NamedTuple):
    position: Position
    move: Move
    horizon: int
    """Far enough to see the win that the hint was given for."""


class Coach:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._search = Search()
        self._hint: _Hint | None = None

    def hint(self) -> Message:
        position, search = self._match.position, self._search
        if position.hidden:
            return _("a hint needs the deal: start the game with --deal")
        verdict = unsolved(position)
        set_clock(search, _HINT_SECONDS)
        solve(search, verdict, _HINT_SIGHT)
        set_clock(search, None)
        move = (verdict.line or [choose(LEVELS["strong"], position, search, Random(0))])[0]
        self._hint = _Hint(position, move, max(verdict.moves or 0, DEFAULT_HORIZON))
        name = short_move(move, self._match.game.language)
        return _("hint: {move} ({claim})", move=name, claim=claim(verdict))

    def why(self) -> list[Message]:
        """About the hint, if one has just been given, and otherwise about the last move."""
        game, hint = self._match.game, self._hint
        moves, horizon = game.main_line.moves, DEFAULT_HORIZON
        if hint and hint.position == self._match.position:
            moves = [*moves, hint.move]
        if hint and moves and hint[:2] == (game.start.after(moves[:-1]), moves[-1]):
            horizon = hint.horizon
        return why(self._search, game.start, moves, game.language, horizon)

    def review(self) -> Iterator[Message | Joined]:
        """A line for each mistake, and one for the better move."""
        game = self._match.game
        players = game.start.players
        # A learner should hear of a missed block even in a position that was lost anyway.
        found = {
            index: (mistake, horizon)
            for horizon in (1, DEFAULT_HORIZON)
            for index, mistake in mistakes_in(self._search, game, horizon)
        }
        for index, (mistake, horizon) in sorted(found.items()):
            number = game.start.number + index
            name = _numbered(number, [game.main_line.moves[index]], game.language) + mistake.glyph
            heading = f"{SEATS[(number - 1) % players]}: {name}"
            yield Joined("  ", [heading, *on_mistake(mistake, players)])
            if better := mistake.better:
                ending = "#" if better.won else " ..." if mistake.missed else ""
                line = _numbered(number, better.moves, game.language) + ending
                advice = _("Better: {line}", line=line)
                yield Joined("  ", [" ", advice, on_better_move(mistake, players, horizon)])


def why(
    search: Search,
    start: Position,
    moves: list[Move],
    language: Language,
    horizon: int = DEFAULT_HORIZON,
) -> list[Message]:
    """What the last of some moves threatens or prevents."""
    if not moves:
        return [_("no move has been played yet")]
    cases = [each.after(moves[:-1]) for each in fitting_starts(start, moves)]
    name = _numbered(cases[0].number, moves[-1:], language)
    if found := purposes(search, cases, moves[-1], horizon):
        return [_sentence(name, purpose, language) for purpose in found]
    if len(cases) > 1:
        return [_("{move} makes no threat and stops none that is sure under every deal", move=name)]
    return [_("{move} is a quiet move: it makes no threat and stops none", move=name)]


def _numbered(first: int, moves: list[Move], language: Language) -> str:
    return " ".join(f"{n}. {short_move(move, language)}" for n, move in enumerate(moves, first))


def _sentence(move: str, purpose: Purpose, language: Language) -> Message:
    effect, (side, count), start, moves = purpose
    if effect == "completes":
        return _("{move} makes a line, and wins", move=move)
    line: str | Message = _numbered(start.number, moves, language)
    if start.after(moves).winner() is not None:
        line = f"{line}#"
    else:
        line = _("{line} (how depends on the deal)", line=f"{line} ...".lstrip())
    seats = seat_list(seats_of(side, start.players))
    if effect == "threatens":
        return _("{move} threatens to win: {line}", move=move, line=line)
    if effect == "prevents":
        return _("{move} stops a threat by {seats}: {line}", move=move, seats=seats, line=line)
    if effect == "forces":
        return ngettext(
            "{move} forces a win in {count} more move: {line}",
            "{move} forces a win in {count} more moves: {line}",
            count,
            move=move,
            line=line,
        )
    return ngettext(
        "after {move} there is a win in {count} move for {seats}: {line}",
        "after {move} there is a win in {count} moves for {seats}: {line}",
        count,
        move=move,
        seats=seats,
        line=line,
    )
