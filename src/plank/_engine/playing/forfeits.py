"""Losing a game by giving up, or by misconduct."""

from plank._messages.languages import Language, Locale
from plank._messages.translation import Message, _
from plank._notation.letters import SEATS
from plank._notation.results import UNFINISHED, Result, wins
from plank._records.editing import set_result
from plank._records.game import Game
from plank._rules.pieces import side_of
from plank._rules.position import Position


class Forfeit(Exception):
    """An engine has lost the game by its conduct."""

    def __init__(self, why: Message) -> None:
        super().__init__(why)
        self.why = why
        self.last_words: list[str] = []
        """The end of what it wrote to standard error."""


def conceded(position: Position) -> Result:
    """The result when the seat to move gives up. Of three players, neither other one has won."""
    players = position.players
    return UNFINISHED if players == 3 else wins(players)[1 - side_of(position.seat, players)]


def record_forfeit(
    game: Game, end: Position, why: Message, language: Language | Locale | None
) -> None:
    """The seat to move loses the game."""
    termination = _("forfeit by {seat}: {reason}", seat=SEATS[end.seat], reason=why)
    set_result(game, conceded(end), termination.text(language))
