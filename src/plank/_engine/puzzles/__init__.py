"""Puzzles: finding them, proving them, and every way that one can be tried."""

from .finding import USUAL_COUNT, Wanted, discovered, invented
from .puzzle import Puzzle, challenge, puzzle_game, puzzle_records, saved_puzzle, source
from .tree import TooLarge, Turn, turns
