"""Reading one game of short notation or words. Lark is loaded only for a game that needs it."""

from plank._records.draft import Draft

from ..detection import notation_of
from ..game_text import GameText
from .fast_lane import read_fast


def skim(game_text: GameText) -> Draft | None:
    return read_fast(game_text.text) if game_text.kind == "fast" else None


def read(game_text: GameText) -> Draft:
    from .parsing import read_text

    return read_text(game_text.text, notation_of(game_text) or "short", game_text.details.prose)
