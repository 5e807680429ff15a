"""Programs as players: the levels, other people's engines, and plank as such an engine."""

from .programs import Program
from .referee import Forfeit, conceded, record_forfeit
from .series import FinishedGames, Opening, Series, name_beside, read_openings
from .ugi import Engine
