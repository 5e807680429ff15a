"""The sentences that `annotate` writes into a game, and that `review` shows."""

from plank._messages.translation import Message, _, ngettext
from plank._notation.letters import seat_list
from plank._rules.pieces import seats_of

from .foresight import Win
from .mistakes import Mistake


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
