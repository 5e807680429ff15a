"""A series of games between programs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from plank._messages.languages import Locale
from plank._notation.results import UNFINISHED
from plank._records.editing import append_move, result_on_table, set_result, set_tag
from plank._records.game import Game
from plank._records.tag_names import PLAYER_TAGS
from plank._records.tags import new_game
from plank._rules.pieces import Move
from plank._rules.position import Position

from ..teaching.foresight import fitting_starts
from .bots import random_deal
from .forfeits import Forfeit, record_forfeit
from .players import Player, Program


class Opening(NamedTuple):
    start: Position
    moves: Sequence[Move] = ()


class Played(NamedTuple):
    game: Game
    forfeit: tuple[Program, Forfeit] | None


@dataclass
class Series:
    """Among untimed levels, a game depends on nothing but these settings and its number."""

    seed: int
    programs: Sequence[Program]
    """By seat, in the first game."""
    start: Position | None
    openings: Sequence[Opening]
    """Taken in turn. With neither these nor a start, deals are random."""
    sittings: int
    """How many games in a row have the same start. The programs move round a seat each time."""
    most_moves: int
    seconds: float | None
    locale: Locale | None = None
    """The language of the reason for a forfeit."""
    _players: list[Player] = field(default_factory=list)

    def play(self, number: int) -> Played:
        """The game with this number, from 1. Engines stay running until `close`."""
        self._players = self._players or [each.player(self.seconds) for each in self.programs]
        turn, sitting = divmod(number - 1, self.sittings)
        count = len(self.programs)
        seated = [(seat + sitting) % count for seat in range(count)]
        rng = Random(f"{self.seed}/{number}")
        dealer = rng if self.sittings == 1 else Random(f"{self.seed}/start {turn}")
        start, moves = self._opening(turn, dealer)

        tags = {"Event": f"plank generate, seed {self.seed}", "Round": str(number)}
        tags |= {tag: self.programs[at].label for tag, at in zip(PLAYER_TAGS, seated, strict=False)}
        game = new_game(start, tags)
        set_tag(game, "Result", UNFINISHED)
        set_result(game, result_on_table(start))
        position = start
        for move in moves:
            position = append_move(game, move, position)
        for player in self._players:
            player.new_game()
        while game.result == UNFINISHED and len(game.main_line.moves) < self.most_moves:
            at = seated[position.seat]
            try:
                position = append_move(game, self._players[at].move(position, rng), position)
            except Forfeit as forfeit:
                record_forfeit(game, position, forfeit.why, self.locale)
                return Played(game, (self.programs[at], forfeit))
        return Played(game, None)

    def close(self) -> None:
        while self._players:
            self._players.pop().close()

    def _opening(self, turn: int, rng: Random) -> Opening:
        if not self.openings:
            return Opening(self.start or random_deal(len(self.programs), rng))
        start, moves = self.openings[turn % len(self.openings)]
        return Opening(rng.choice(fitting_starts(start, moves)), moves)
