"""A game with its tags, comments and variations, and checking and editing it.

Front: the names below, `editing` for changes that are known to be sound, and `requests` for those
that a person asks for.
"""

from .checker import check, check_quick
from .draft import Draft, StatedWinner, WrittenBranch, WrittenMove, empty_draft
from .explain import (
    did_you_mean,
    distance,
    illegal,
    moves_one_slip_from,
    nearest_moves,
    why_illegal,
)
from .game import (
    NO_NOTE,
    Address,
    At,
    Branch,
    Game,
    Note,
    Spot,
    copy_of,
    is_same_record,
    read_address,
)
from .move_checks import MoveChecker, Numbering
from .outcome import gives_reason, lacks_line, named_winner, says_resigned, settle_result
from .tag_names import (
    KNOWN_TAGS,
    PLAYER_TAGS,
    SPANISH_NAMES,
    SPANISH_SOURCE,
    SPANISH_TAGS,
    START_TAGS,
    english_name,
    in_spanish,
    proper_name,
)
from .tags import implied_players, named_tags, new_game, settle_start, tag_alphabet
