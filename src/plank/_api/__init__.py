"""The public classes and functions, which the package plank exports. They wrap the private ones.

Front: the names below.
"""

from .club import Continuation, Standing, explore, merge_games, sort_games, standings
from .errors import Fix, IllegalMoveError, NotationError, PlankError, RecordError
from .files import find_mistakes, parse_games, read_games, write_games
from .games import Game
from .positions import Grade, Move, Position, Solution, solve
from .turns import Turn
