"""From one game's text to a checked game and its findings."""

from collections.abc import Sequence

from plank._messages.findings import Finding
from plank._records.check import check_skimmed
from plank._records.game import Game

from .examination import Examination, examine, undecodable
from .game_text import NO_DETAILS, GameText
from .locating import Locator
from .table import reader_of

_MOST_FINDINGS = 100
"""Of each severity, in one game."""


def read_game_text(game_text: GameText) -> tuple[Game | None, Sequence[Finding]]:
    """The game if it is valid, and what there is to say about it."""
    if game := skimmed_game(game_text):
        return game, ()
    examination = examine(game_text)
    return examination.game, findings_of(game_text, examination)


def skimmed_game(game_text: GameText) -> Game | None:
    """The game, if a quick reading is enough to show that there is nothing to say about it."""
    details = game_text.details
    if details is not NO_DETAILS and (details.fault or details.warnings or not details.is_game):
        return None
    if not game_text.text.isascii() and undecodable(game_text):
        return None
    draft = reader_of(game_text.format).skim(game_text)
    return check_skimmed(draft) if draft else None


def findings_of(game_text: GameText, examination: Examination) -> Sequence[Finding]:
    """In the order of the text."""
    draft, errors, warnings = examination[1:]
    if not (errors or warnings):
        return ()
    locator = Locator(game_text, (draft and draft.language) or "en")
    findings = [locator.finding(warning, "warning") for warning in warnings[:_MOST_FINDINGS]]
    findings += [locator.finding(error, "error") for error in errors[:_MOST_FINDINGS]]
    return sorted(findings, key=lambda finding: finding.range[:2])
