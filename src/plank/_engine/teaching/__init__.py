"""Finding mistakes, and saying what a move is for."""

from .analysis import Analysis, MoveVerdict
from .annotation import MOST_HORIZON, annotate, on_better_move, on_mistake, unsigned
from .mistakes import DEFAULT_HORIZON, Purpose, fitting_starts, mistakes_in, purposes
