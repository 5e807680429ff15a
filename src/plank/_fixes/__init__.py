"""Explanations of a faulty game, and the edits that would fix it.

Front: the names below, and `copies` for comparing the records of one game.
"""

from .findings import (
    MOST_NOTES,
    Question,
    further_fixes,
    may_get_note,
    note_on,
    question_on,
    read_game_text,
)
