"""From one game's text to a checked game and its findings.

The search for fixes is loaded only for a game that needs it, so that a valid one pays nothing.
"""

from collections.abc import Callable, Sequence
from copy import copy
from typing import TYPE_CHECKING, NamedTuple

from plank._formats import FORMATS, Examination, GameText, Locator, examine, quick_game
from plank._messages import Fault, Finding, Fix, Range, _
from plank._notation import SEATS, winning_side
from plank._records import Game, lacks_line
from plank._rules import Move, Position, seats_of

if TYPE_CHECKING:
    from .copies import Comparison

MOST_NOTES = 100
"""So many wins without a line are looked into in one run."""
_MOST_FINDINGS = 100
"""Of each severity, in one game."""


def read_game_text(
    game_text: GameText, comparison: "Comparison | None" = None
) -> tuple[Game | None, Sequence[Finding]]:
    """The game if it is valid, and its errors and warnings in the order of the text."""
    if (game := quick_game(game_text)) and not (comparison and comparison.of(game.tags.items())):
        return game, ()
    game, draft, errors, warnings = examination = examine(game_text)
    copies = comparison.of(draft.tags) if comparison and draft else None
    fixable = [each for each in warnings if each.code == "result-unfinished"]
    if copies and (difference := copies.difference(game_text, examination)):
        warnings = [*warnings, difference]
        fixable += [difference] if copies.games else []
    # The moves of a diagram are not typed one after another, so they cannot slip in the same ways.
    if (errors or fixable) and FORMATS[game_text.format].is_written:
        from .ranking import Ranking

        if not game_text.details.is_clipped:
            ranking = Ranking(game_text, examination, copies and copies.games)
            warnings = [each for each in warnings if each not in fixable]
            errors, fixable = ranking.errors, [*map(copy, fixable)]
            ranking.settle(errors or fixable[-1:])
            warnings += fixable
    if not (errors or warnings):
        return game, ()
    locator = _locator(game_text, examination)
    findings = [locator.finding(warning, "warning") for warning in warnings[:_MOST_FINDINGS]]
    findings += [locator.finding(error, "error") for error in errors[:_MOST_FINDINGS]]
    return game, sorted(findings, key=lambda finding: finding.range[:2])


def further_fixes(game_text: GameText, findings: Sequence[Finding]) -> list[Fix[Range]]:
    """The safe fixes of a game with too many errors to report, beyond the last of its findings."""
    if sum(any(fix.safe for fix in each.fixes) for each in findings) < _MOST_FINDINGS // 4:
        return []
    from .ranking import safe_fixes

    fixes = map(Locator(game_text).fix, safe_fixes(game_text))
    return [fix for fix in fixes if fix.edits[0].place > findings[-1].range]


def _locator(game_text: GameText, examination: Examination) -> Locator:
    return Locator(game_text, (examination.draft and examination.draft.language) or "en")


def may_get_note(game: Game | None, findings: Sequence[Finding]) -> bool:
    """Whether `note_on` has anything to look into."""
    if game is None or not lacks_line(game):
        return False
    return not any(each.code == "copies-differ" and each.fixes for each in findings)


def note_on(game_text: GameText) -> Finding | None:
    """For a win without a line or a reason, if one mistake in the record would explain it."""
    from .explanations import lines_missed, statements, typed_game

    game = quick_game(game_text)
    if not FORMATS[game_text.format].is_written or (game and not lines_missed(typed_game(game))):
        return None

    from .ranking import Ranking

    game, draft = (examination := examine(game_text))[:2]
    if not (game and draft):
        return None
    players = game.start.players
    winners = seats_of(winning_side(game.result) or 0, players)
    message = _("the result is {result}, but nobody has a line", result=game.result)
    advice = _("if the game ended in another way, say how in a Termination tag")
    if players != 3:
        advice = _(
            "if {seat} resigned, write '{seat} resigns', or add a Termination tag",
            seat=SEATS[1 - winners[0]],
        )
    place = next((each.place for each in statements(draft, players)), ())
    fault = Fault("no-line", message, place, advice)
    Ranking(game_text, examination).settle([fault])
    if fault.message is message:  # There was no story to add.
        return None
    fault.position = fault.fixes[0].position if fault.fixes else None
    return _locator(game_text, examination).finding(fault, "note")


class Question(NamedTuple):
    """A finding that a person may settle, by choosing one of its fixes or by typing a move."""

    finding: Finding
    position: Position | None
    """Before the earliest move that is in question. None if the fault is not in the moves."""
    moves: list[tuple[int, Move]]
    """Those that were typed from there on, with the numbers that the record gives them."""
    fixes_with: Callable[[str], list[Fix[Range]]]
    """The ways to use a typed move, the likeliest first. Raises a `Fault` if there is none."""


def question_on(game_text: GameText, comparison: "Comparison | None") -> Question | None:
    """About a game's first error or, if it has none, whatever else has fixes to choose from."""
    from .candidates import typed_around
    from .ranking import Ranking

    game, findings = read_game_text(game_text, comparison)
    errors = [each for each in findings if each.severity == "error"]
    note = note_on(game_text) if may_get_note(game, findings) else None
    others = (each for each in (*findings, note) if each and each.fixes)
    finding = errors[0] if errors else next(others, None)
    if not (finding and FORMATS[game_text.format].is_rewritable):
        return None
    if finding.code == "result-mismatch" and not finding.fixes:
        return None  # No move would make it a result.
    examination = examine(game_text)
    locator = _locator(game_text, examination)
    faults = (each for each in examination.errors if locator.range(each.place) == finding.range)
    fault = next(faults, Fault(finding.code, finding.message))

    def fixes_with(move: str) -> list[Fix[Range]]:
        return list(map(locator.fix, Ranking(game_text, examination).fixes_with(fault, move)))

    if not (found := typed_around(examination.draft, fault)):
        return Question(finding, None, [], fixes_with) if finding.fixes else None
    typed, index = found
    starts = (each.position.number - typed.start.number for each in finding.fixes if each.position)
    index = min([index, *starts])
    first, by_moves = typed.start.number, not typed.counts_rounds()
    moves = [
        ((by_moves and typed.claims[at].number) or first + at, typed.moves[at])
        for at in range(index, len(typed.moves))
    ]
    return Question(finding, typed.start.after(typed.moves[:index]), moves, fixes_with)
