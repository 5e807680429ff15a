"""Many games at once: selecting, editing, sorting, merging, statistics and standings.

Front: the names below, `editing`, `selection` and `standings`.
"""

from .encounters import Encounter, encounter, invalid_encounter
from .equivalence import fingerprint
from .exploring import Exploration, Query, Visit
from .groups import Parts, groups_of
from .merging import Merger, merged_games
from .people import names_in, person
from .sorting import Ordering, keyed_games, one_date, sorted_on_disk
from .statistics import GameFigures, Statistics, summarise
