"""What makes a position a puzzle.

Only the search's yes or no is used, never its count of nodes, so both cores find the same puzzles.
"""

from functools import cache
from itertools import islice
from typing import NamedTuple

from plank._messages.languages import Language
from plank._rules.moves import legal_moves
from plank._rules.pieces import PASS, Move, side_of
from plank._rules.position import Position
from plank._rules.symmetry import MIRRORS_AND_COLOURS

from ..search.search import Search
from ..search.solver import best_line, fastest_win


class Origin(NamedTuple):
    """The game in which a puzzle was found."""

    name: str
    language: Language
    missed: bool
    """Whether the player did something else."""
    played: Move | None
    """None if the game stopped here."""


class Puzzle(NamedTuple):
    position: Position
    moves: int
    """The winners' own moves, in the fastest win."""
    solution: list[Move]
    """That win, against the longest defence."""
    origin: Origin | None = None

    @property
    def language(self) -> Language:
        """The letters of its game."""
        return self.origin.language if self.origin else "en"


def likeness(position: Position) -> Position:
    """Equal for positions that differ only by mirrors, names of colours and numbering."""
    position = position._replace(number=position.seat + 1)
    return min(each.position(position)._replace(top=0) for each in MIRRORS_AND_COLOURS)


@cache
def shared_search() -> Search:
    """One for each process, since a search keeps what it learns."""
    return Search()


def puzzle_at(search: Search, position: Position, lengths: range) -> Puzzle | None:
    """The position as a puzzle, if its fastest win has such a length and only one first move."""
    side = side_of(position.seat, position.players)
    moves = fastest_win(search, position, side, lengths[-1])
    if moves is None or moves not in lengths:
        return None
    options = legal_moves(position)
    keys = (move for move in options if search.wins(position.play(move), side, moves - 1))
    if options == [PASS] or len(list(islice(keys, 2))) > 1:
        return None
    return Puzzle(position, moves, best_line(search, position, side, moves))
