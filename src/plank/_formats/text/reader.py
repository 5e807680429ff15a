"""Reading one game of short notation or words. Lark is loaded only for a game that needs it."""

from plank._records.draft import Draft

from ..game_text import GameText, Notation
from .quick import read_plain, read_standard


def _named_notation(game_text: GameText) -> Notation | None:
    """The one that `--from` asks for, if any."""
    kind = game_text.kind
    return kind if kind == "short" or kind == "words" else None


def read_quickly(game_text: GameText) -> Draft | None:
    if game_text.kind == "plain" and (draft := read_plain(game_text.text)):
        return draft
    if game_text.details.prose:
        return None
    return read_standard(game_text.text, _named_notation(game_text))


def read(game_text: GameText) -> Draft:
    from .parsing import read_text

    text, details, notation = game_text.text, game_text.details, _named_notation(game_text)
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
