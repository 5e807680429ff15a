"""A game being played, with its record kept up to date."""

from random import Random

from plank._notation.results import UNFINISHED, Result, wins
from plank._records.explain import illegal
from plank._records.game import Game
from plank._records.tags import PLAYER_TAGS, new_game
from plank._rules.legality import with_colour
from plank._rules.pieces import Move, side_of
from plank._rules.position import Position

from .bots import LEVELS, choose, random_deal
from .search import Search

HUMAN = "human"


def bot_name(level: str) -> str:
    """What stands in a `Player` tag for the program."""
    return f"plank ({level})"


class Match:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.position = game.end()
        self.over = game.result != UNFINISHED
        if self.position.winner() is not None:
            self._read_board()
        elif not self.over:
            self.reopen()

    def play(self, move: Move) -> None:
        """Raises the move's fault if it is illegal."""
        if fault := illegal(self.position, move, self.game.language):
            raise fault
        self.play_legal(with_colour(self.position, move))

    def play_legal(self, move: Move) -> None:
        seat = self.position.seat
        self.game.main_line.moves.append(move)
        self.position = self.position.play(move)
        if self.position.winning_line(seat):
            self.game.main_line.won = True
            self._read_board()

    def take_back(self, count: int) -> None:
        branch = self.game.main_line
        del branch.moves[len(branch.moves) - count :]
        branch.notes = {
            index: note for index, note in branch.notes.items() if index < len(branch.moves)
        }
        self.position = self.game.end()
        branch.won = False
        self.reopen()

    def reopen(self) -> None:
        """Forget how the game ended, unless that was by a line."""
        if self.position.winner() is None:
            self.finish(UNFINISHED)
            self.game.tags.pop("Termination", None)
            self.over = False

    def finish(self, result: Result, termination: str | None = None) -> None:
        self.game.result, self.over = result, True
        if "Result" in self.game.tags:
            self.game.tags["Result"] = result
        if termination:
            self.game.tags["Termination"] = termination

    def _read_board(self) -> None:
        players = self.position.players
        self.finish(wins(players)[side_of(self.position.winner() or 0, players)])


def bot_game(
    number: int, seed: int, levels: tuple[str, ...], start: Position | None, most_moves: int
) -> Game:
    """One game of a series. It depends on nothing but these arguments."""
    rng = Random(f"{seed}/{number}")
    tags = {"Event": f"plank generate, seed {seed}", "Round": str(number)}
    tags |= {tag: bot_name(level) for tag, level in zip(PLAYER_TAGS, levels, strict=False)}
    match = Match(new_game(start or random_deal(len(levels), rng), tags))
    search = Search()
    while not match.over and len(match.game.main_line.moves) < most_moves:
        match.play_legal(choose(LEVELS[levels[match.position.seat]], match.position, search, rng))
    match.game.tags["Result"] = match.game.result
    search.boards.clear()
    return match.game
