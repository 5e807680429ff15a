"""Writing threats, mistakes and better moves into a game."""

from plank._messages.faults import Fault
from plank._messages.languages import Language, Locale, locales
from plank._messages.translation import _
from plank._notation.deals import write_deal
from plank._records.editing import add_comment, add_variation, set_glyph, set_mark
from plank._records.game import Branch, Game
from plank._rules.legality import broken_rule
from plank._rules.moves import threats
from plank._rules.pieces import side_of
from plank._rules.position import Position

from ..search.search import Search
from .deals import fitting_starts
from .foresight import Cases, played
from .mistakes import DEFAULT_HORIZON as DEFAULT_HORIZON
from .mistakes import mistakes
from .remarks import on_better_move, on_mistake

_EXAMPLE_DEAL = ((2, 1, 3, 0), (2, 3, 1, 0))


def annotate(game: Game, horizon: int, language: Language | Locale) -> list[Fault]:
    """Change a game in place, and return warnings. `language` is that of the new comments."""
    line, players, search = game.main_line, game.start.players, Search()
    for index, mistake in mistakes(search, game, horizon):
        if mistake.glyph and not line.note(index).glyph:
            set_glyph(line, index, mistake.glyph)
        for remark in on_mistake(mistake, players):
            if not any(remark.text(locale) in line.note(index).comments for locale in locales()):
                add_comment(line, index, remark.text(language))
        tried = [variation.moves[0] for variation in line.note(index).variations]
        if mistake.better and mistake.better.moves[0] not in tried:
            add_comment(mistake.better, 0, on_better_move(mistake, players, horizon).text(language))
            add_variation(line, index, mistake.better)

    cases = fitting_starts(game.start, line.moves)
    _mark_threats(search, line, game.start, cases)
    if len(cases) == 1 or not line.moves:
        return []
    message = _("the deal is unknown, so a mistake is marked only if it is one under every deal")
    deal = write_deal(_EXAMPLE_DEAL, game.language)
    return [Fault("unknown-deal", message, help=_('add a tag such as [Deal "{deal}"]', deal=deal))]


def _mark_threats(search: Search, branch: Branch, position: Position, cases: Cases) -> None:
    for index, move in enumerate(branch.moves):
        for variation in branch.note(index).variations:
            _mark_threats(search, variation, position, cases)
        if move.face and position.hidden:  # A variation may lay a plate that some deals lack.
            cases = [each for each in cases if not broken_rule(each, move)]
        seat, position, cases = position.seat, position.play(move), played(cases, move)
        if not branch.mark(index):
            if (
                count := _fewest_threats(search, cases, seat)
                if cases
                else len(threats(position, seat))
            ):
                set_mark(branch, index, "+" if count == 1 else "++")


def _fewest_threats(search: Search, cases: Cases, seat: int) -> int:
    """How many squares a seat is sure to have for a win, were it to move again."""
    by_kinds = {tuple(position.kinds(seat)): position for position in cases}
    turns = [position._replace(number=seat + 1) for position in by_kinds.values()]
    if not all(search.wins(turn, side_of(seat, turn.players), 1) for turn in turns):
        return 0
    return min(len(threats(turn, seat)) for turn in turns)
