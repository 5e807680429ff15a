"""Reading one game of short notation or words. Lark is loaded only for a game that needs it."""

from plank._records.draft import Draft

from ..game_text import GameText
from .fast_lane import read_fast


def skim(game_text: GameText) -> Draft | None:
    if game_text.kind == "fast":
        return read_fast(game_text.text)
    if game_text.kind == "words" or game_text.details.prose:
        return None
    from .skimming import skim_standard

    return skim_standard(game_text.text)


def read(game_text: GameText) -> Draft:
    from .parsing import read_text

    text, kind, details = game_text[4:]
    notation = kind if kind == "short" or kind == "words" else None
    if not details.fault:
        return read_text(text, notation, details.prose)

    # A comment is never closed, so nothing after its start can be told from the moves.
    end = int(details.fault.place[0])
    draft = read_text(text[:end], notation, tuple(span for span in details.prose if span[1] <= end))
    draft.errors = [
        fault
        for fault in draft.errors
        if fault.code == "syntax" and text[int(fault.place[1]) : end].strip()
    ]
    draft.errors.append(details.fault)
    return draft
