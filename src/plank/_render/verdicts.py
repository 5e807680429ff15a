"""What the solver has proved, as text and as JSON."""

from typing import Any

from plank._engine.solver import Verdict
from plank._messages.languages import Language
from plank._messages.translation import Message, in_language, ngettext
from plank._notation.letters import SEATS, seat_list
from plank._notation.moves import short_move
from plank._notation.positions import write_position
from plank._rules.pieces import Move


def _best_first(grades: dict[Move, Verdict]) -> list[tuple[Move, Verdict]]:
    def rank(item: tuple[Move, Verdict]) -> tuple[int, int]:
        outcome, moves = item[1].outcome, item[1].moves or 0
        return ("win", "unknown", "loss").index(outcome), moves if outcome == "win" else -moves

    return sorted(grades.items(), key=rank)


def _fields(verdict: Verdict) -> dict[str, Any]:
    return {
        "outcome": verdict.outcome,
        "moves": verdict.moves,
        "winners": [SEATS[seat] for seat in verdict.winners],
        "depth": verdict.depth,
    }


def verdict_fields(
    verdict: Verdict, grades: dict[Move, Verdict] | None, language: Language
) -> dict[str, Any]:
    fields = {
        "position": write_position(verdict.position, language),
        **_fields(verdict),
        "line": [short_move(move, language) for move in verdict.line],
    }
    if grades is not None:
        fields["grades"] = [
            {"move": short_move(move, language), **_fields(each)}
            for move, each in _best_first(grades)
        ]
    return fields


def _move_count(count: int) -> Message:
    return ngettext("{count} move", "{count} moves", count)


def claim(verdict: Verdict) -> str:
    """Such as "A wins in 3 moves"."""
    players = verdict.position.players
    if verdict.winner is None:
        if not verdict.depth:
            return "nothing was proved in the time"
        who = "no player alone" if players == 3 else "neither side"
        return f"{who} can force a win within {_move_count(verdict.depth)}"
    seats = in_language(seat_list(verdict.winners), None)
    if not verdict.moves:
        return f"{seats} {'have' if players == 4 else 'has'} already won"
    wins = ngettext("{seats} wins", "{seats} win", len(verdict.winners), seats=seats)
    against = ", whatever the other two do" if players == 3 else ""
    return f"{wins} in {_move_count(verdict.moves)}{against}"


def verdict_text(verdict: Verdict, grades: dict[Move, Verdict] | None, language: Language) -> str:
    position = verdict.position
    lines = [
        write_position(position, language),
        f"{verdict.outcome} for {SEATS[position.seat]}: {claim(verdict)}",
    ]
    if verdict.line:
        moves = enumerate(verdict.line, position.number)
        lines.append(" ".join(f"{n}. {short_move(move, language)}" for n, move in moves) + "#")
    for move, each in _best_first(grades or {}):
        lines.append(f"  {short_move(move, language):14} {each.outcome:8} {claim(each)}")
    return "\n".join(lines) + "\n"
