"""A person at the board, apart from the terminal: playing a game, and studying one.

Front: the names below.
"""

from .analysis_board import AnalysisBoard, Question
from .dialogue import Dialogue
from .game_file import GameFile
from .match import Match
from .open_games import OpenGame, OpenGames
from .seating import (
    DEFAULT_LEVEL,
    KEPT_TAGS,
    Seats,
    add_tags,
    first_deal,
    program_tags,
    resumed_seats,
    usual_seats,
)
