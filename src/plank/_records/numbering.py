"""Checking move numbers, which count either moves or rounds throughout a game."""

from plank._messages.faults import Fault
from plank._messages.translation import Message, _
from plank._notation.letters import SEATS

from .syntax import WrittenMove


class Numbering:
    """The ways of numbering that every number seen so far fits."""

    def __init__(self, players: int) -> None:
        self._players = players
        self._by_moves = self._by_rounds = True

    def check(self, claim: WrittenMove, number: int) -> None:
        """Raise `move-number` unless what is written fits the move with this number."""
        if claim.number is None:
            return
        rounds, seat = divmod(number - 1, self._players)
        by_moves = self._by_moves and claim.number == number
        by_rounds = (
            self._by_rounds and claim.number == rounds + 1 and claim.ellipsis in (None, seat > 0)
        )
        if by_moves or by_rounds:
            self._by_moves, self._by_rounds = by_moves, by_rounds
            return

        if self._by_moves:
            message = _(
                "this is numbered {written}, but it is move {number}",
                written=claim.number,
                number=number,
            )
            advice = _advice(f"{number}.", claim.number > number)
        else:
            message = _(
                "this is numbered {written}, but it is {seat}'s move in round {round}",
                written=claim.number,
                seat=SEATS[seat],
                round=rounds + 1,
            )
            advice = _advice(f"{rounds + 1}{'...' if seat else '.'}", claim.number > rounds + 1)
        raise Fault("move-number", message, claim.number_place, advice)

    def gap(self, claims: list[WrittenMove], first: int) -> Fault | None:
        """A warning if a main line is numbered only in part."""
        bare = [(n, claim) for n, claim in enumerate(claims, first) if claim.number is None]
        if len(bare) == len(claims):
            return None
        if self._by_rounds:
            bare = [(n, claim) for n, claim in bare if (n - 1) % self._players == 0]
        if not bare:
            return None
        return Fault(
            "partly-numbered",
            _("move {number} has no number, though others have", number=bare[0][0]),
            bare[0][1].place,
            _("number it too, so that a dropped move cannot go unnoticed"),
        )


def _advice(label: str, is_ahead: bool) -> Message:
    if is_ahead:
        return _(
            "either a move before it is missing, or its number should be '{label}'", label=label
        )
    return _(
        "either there is one move too many before it, or its number should be '{label}'",
        label=label,
    )
