"""Writing threats, mistakes and better moves into a game."""

from plank._messages.findings import Fault
from plank._messages.languages import Language, Locale, locales
from plank._messages.translation import Message, _, ngettext
from plank._notation.deals import write_deal
from plank._notation.letters import seat_list
from plank._records.editing import add_comment, add_variation, set_glyph, set_mark
from plank._records.game import Branch, Game
from plank._rules.moves import broken_rule, threats
from plank._rules.pieces import seats_of, side_of
from plank._rules.position import Position

from ..search.search import Search
from .foresight import Cases, Win, fitting_starts, played
from .mistakes import DEFAULT_HORIZON as DEFAULT_HORIZON
from .mistakes import Mistake, mistakes


def on_mistake(mistake: Mistake, players: int) -> list[Message]:
    """The comments for the move itself."""
    remarks = [_allowed(mistake.allowed, players)] if mistake.allowed else []
    if mistake.better:
        return remarks
    if mistake.missed:
        return [*remarks, _("There was a forced win, but its first move depends on the deal.")]
    return [*remarks, _("There was a better move, but which one depends on the deal.")]


def on_better_move(mistake: Mistake, players: int, horizon: int) -> Message:
    if not mistake.missed:
        return ngettext(
            "No forced loss within {count} move.", "No forced loss within {count} moves.", horizon
        )
    side, moves = mistake.missed
    seats = seat_list(seats_of(side, players))
    if players == 4 and moves == 1:
        return _("The team of {seats} wins at once.", seats=seats)
    if players == 4:
        return ngettext(
            "The team of {seats} can force a win in {count} move.",
            "The team of {seats} can force a win in {count} moves.",
            moves,
            seats=seats,
        )
    if moves == 1:
        return _("{seat} wins at once.", seat=seats)
    return ngettext(
        "{seat} can force a win in {count} move.",
        "{seat} can force a win in {count} moves.",
        moves,
        seat=seats,
    )


def _allowed(win: Win, players: int) -> Message:
    seats = seat_list(seats_of(win.side, players))
    if players == 4 and win.moves == 1:
        return _("Now the team of {seats} can win at once.", seats=seats)
    if players == 4:
        return ngettext(
            "Now the team of {seats} can force a win in {count} move.",
            "Now the team of {seats} can force a win in {count} moves.",
            win.moves,
            seats=seats,
        )
    if win.moves == 1:
        return _("Now {seat} can win at once.", seat=seats)
    return ngettext(
        "Now {seat} can force a win in {count} move.",
        "Now {seat} can force a win in {count} moves.",
        win.moves,
        seat=seats,
    )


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
