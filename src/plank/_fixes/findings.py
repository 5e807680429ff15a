"""From one game's text to a checked game and its findings."""

from collections.abc import Sequence

from plank._formats.game_text import GameText
from plank._formats.reading import Examination, Locator, examine, quick_game
from plank._messages.findings import Finding
from plank._records.game import Game

_MOST_FINDINGS = 100
"""Of each severity, in one game."""


def read_game_text(game_text: GameText) -> tuple[Game | None, Sequence[Finding]]:
    """The game if it is valid, and what there is to say about it."""
    if game := quick_game(game_text):
        return game, ()
    examination = examine(game_text)
    return examination.game, findings_of(game_text, examination)


def findings_of(game_text: GameText, examination: Examination) -> Sequence[Finding]:
    """In the order of the text."""
    draft, errors, warnings = examination[1:]
    if not (errors or warnings):
        return ()
    if errors or any(each.code == "result-unfinished" for each in warnings):
        from .ranking import with_fixes  # Here, so that a valid game pays nothing.

        draft, errors, warnings = with_fixes(game_text, examination)[1:]
    locator = Locator(game_text, (draft and draft.language) or "en")
    findings = [locator.finding(warning, "warning") for warning in warnings[:_MOST_FINDINGS]]
    findings += [locator.finding(error, "error") for error in errors[:_MOST_FINDINGS]]
    return sorted(findings, key=lambda finding: finding.range[:2])
