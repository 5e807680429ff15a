"""Reading one game's text closely, and checking it."""

import re
from typing import NamedTuple

from plank._messages.faults import Fault
from plank._messages.translation import _
from plank._records.check import check, check_skimmed
from plank._records.draft import Draft
from plank._records.game import Game

from .game_text import NO_DETAILS, GameText
from .table import reader_of


class Examination(NamedTuple):
    """All that a close reading learns about one game's text."""

    game: Game | None
    """None if there is an error."""
    draft: Draft | None
    """With its syntax tree, as far as the text could be read."""
    errors: list[Fault]
    warnings: list[Fault]


def skimmed_game(game_text: GameText) -> Game | None:
    """The game, if a quick reading is enough to show that there is nothing to say about it."""
    details = game_text.details
    if details is not NO_DETAILS and (details.fault or details.warnings or not details.is_game):
        return None
    if not game_text.text.isascii() and _undecodable(game_text):
        return None
    draft = reader_of(game_text.format).skim(game_text)
    return check_skimmed(draft) if draft else None


def examine(game_text: GameText) -> Examination:
    details = game_text.details
    fault = _undecodable(game_text) or details.fault
    is_readable = fault is None or fault.code == "unclosed-comment"
    if not (is_readable and details.is_game):
        return Examination(None, None, [fault] if fault else [], list(details.warnings))
    draft = None
    try:
        draft = reader_of(game_text.format).read(game_text)
        game = check(draft)
    except Fault as fault:
        errors = draft.errors if draft else [fault]
        return Examination(None, draft, errors, list(details.warnings))
    return Examination(game, draft, [], [*details.warnings, *draft.warnings])


def _undecodable(game_text: GameText) -> Fault | None:
    text, fault = game_text.text, game_text.details.fault
    found = None if text.isascii() else re.search("[\ud800-\udfff]", text)
    if not found or (fault and fault.code == "bad-archive"):
        return None
    message = _("the byte 0x{byte} cannot be read as text", byte=f"{ord(found[0]) & 0xFF:02X}")
    return Fault("encoding", message, found.span(), _("save the file as UTF-8, or give --encoding"))
