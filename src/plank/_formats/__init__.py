"""The formats of records. Each has a folder here, and a row in the table.

Front: the names below and, for fixes, `editing` and `text.diagnosis.misspellings`.
"""

from .detection import ZIP, detect, detect_in_stall, identify, is_document, notation_of, unknown_job
from .game_text import ColumnJobs, GameText, Notation, TextNotation, whole_file_fault, with_lf
from .reading import Examination, Locator, examine, quick_game
from .splitting import CHUNK, DamagedArchive
from .table import (
    FORMATS,
    INPUT_NOTATIONS,
    NOTATION_SUFFIXES,
    NOTATIONS,
    OUTPUT_NOTATIONS,
    RECORD_SUFFIXES,
    document_splitter_of,
    editor_of,
    locate,
    notation_for,
    sheet_splitter_of,
    split_name,
    splitter_of,
    writer_of,
)
from .text.reader import read_moves, read_turn
from .writing import Rejects, Written, losses, pack, translate_tags, write_game
