"""Moves, deals, positions and tags as text, and the grammar's tokens and parsers.

Front: the names below, `lookalikes`, `tokens`, and `parsers`, which loads Lark.
"""

from .dates import DATE_ORDERS, Date, DateOrder, is_impossible_date, read_dates
from .deals import hand_letters, read_deal, read_hand, write_deal
from .letters import COLOUR_ADJECTIVES, COLOUR_NAMES, COLUMNS, LETTERS, PASS_WORDS, SEATS, seat_list
from .limits import (
    MAX_DATA_GAME,
    MAX_DEPTH,
    MAX_DIGITS,
    MAX_GAME,
    MAX_NUMBER,
    check_digits,
    too_deep,
    too_long,
    whole_number,
    writable_moves,
)
from .moves import (
    CACHED_MOVES,
    COLOURS_BY_NAME,
    FACES_BY_LETTERS,
    FACES_BY_WORDS,
    GLYPHS,
    MARKS,
    Glyph,
    Mark,
    alphabet_of,
    as_glyph,
    as_mark,
    plate_letters,
    plate_words,
    predicate,
    read_square,
    sentence,
    short_move,
    square_name,
)
from .positions import position_alphabet, read_position, write_position
from .results import (
    DRAW,
    RESULTS,
    UNFINISHED,
    Result,
    WordedResult,
    not_a_result,
    read_result,
    read_worded_result,
    winning_side,
    wins,
)
from .tags_and_comments import (
    DIAGRAM_SIGN,
    asks_for_diagram,
    is_tag,
    read_comment,
    read_tag,
    without_diagram_signs,
    write_comment,
    write_tag,
)
