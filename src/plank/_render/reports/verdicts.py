"""What the solver has proved, as text and as JSON."""

from typing import Any

from plank._engine import MAX_MOVES, Grade, Outcome, Verdict
from plank._messages import Language, Locale, Message, _, all_of, ngettext, pgettext
from plank._notation import SEATS, seat_list, short_move, write_position
from plank._rules import Move, legal_moves

_OUTCOMES: dict[Outcome, Message] = {
    "win": pgettext("what a move leads to", "win"),
    "unknown": pgettext("what a move leads to", "unknown"),
    "loss": pgettext("what a move leads to", "loss"),
}


def rank(verdict: Verdict) -> tuple[int, int]:
    """Sorts the fastest win first, and the fastest loss last."""
    outcome, moves = verdict.outcome, verdict.moves or 0
    return list(_OUTCOMES).index(outcome), moves if outcome == "win" else -moves


def best_first(verdict: Verdict, grades: list[Grade]) -> list[tuple[Move, Verdict]]:
    """Every legal move of a position with its own verdict."""
    verdicts = {move: grade.verdict for grade in grades for move in grade.moves}
    pairs = ((move, verdicts[move]) for move in legal_moves(verdict.position))
    return sorted(pairs, key=lambda pair: rank(pair[1]))


def _fields(verdict: Verdict) -> dict[str, Any]:
    return {
        "outcome": verdict.outcome,
        "moves": verdict.moves,
        "winners": [SEATS[seat] for seat in verdict.winners],
        "depth": verdict.depth,
    }


def verdict_fields(
    verdict: Verdict, grades: list[Grade] | None, language: Language
) -> dict[str, Any]:
    """Every legal move has an entry of its own, even if it mirrors another."""
    fields = {
        "position": write_position(verdict.position, language),
        **_fields(verdict),
        "line": [short_move(move, language) for move in verdict.line],
    }
    if grades is not None:
        fields["grades"] = [
            {"move": short_move(move, language), **_fields(each)}
            for move, each in best_first(verdict, grades)
        ]
    return fields


def claim(verdict: Verdict) -> Message:
    """Such as "A wins in 3 moves"."""
    if verdict.winner is None:
        return _no_win(verdict)
    players, moves, seats = verdict.position.players, verdict.moves, seat_list(verdict.winners)
    if players == 4:
        if not moves:
            return _("{seats} have already won", seats=seats)
        return ngettext(
            "{seats} win in {count} move", "{seats} win in {count} moves", moves, seats=seats
        )
    if not moves:
        return _("{seat} has already won", seat=seats)
    if players == 3:
        return ngettext(
            "{seat} wins in {count} move, whatever the other two do",
            "{seat} wins in {count} moves, whatever the other two do",
            moves,
            seat=seats,
        )
    return ngettext(
        "{seat} wins in {count} move", "{seat} wins in {count} moves", moves, seat=seats
    )


def _no_win(verdict: Verdict) -> Message:
    if not verdict.depth:
        return _("nothing was proved in the time")
    if verdict.position.players != 3:
        return ngettext(
            "neither side can force a win within {count} move",
            "neither side can force a win within {count} moves",
            verdict.depth,
        )
    # With a limit on the moves, the answer is to the question that was asked.
    if verdict.nobody_can_win and verdict.depth == MAX_MOVES:
        return _("no player alone can force a win in any number of moves")
    return ngettext(
        "no player alone can force a win within {count} move",
        "no player alone can force a win within {count} moves",
        verdict.depth,
    )


def _headline(verdict: Verdict) -> Message:
    seat, proved = SEATS[verdict.position.seat], claim(verdict)
    if verdict.outcome == "win":
        return _("win for {seat}: {claim}", seat=seat, claim=proved)
    if verdict.outcome == "loss":
        return _("loss for {seat}: {claim}", seat=seat, claim=proved)
    return _("unknown for {seat}: {claim}", seat=seat, claim=proved)


def _grade_line(grade: Grade, language: Language, locale: Locale | None) -> str:
    move, *alike = (short_move(move, language) for move in grade.moves)
    proved = claim(grade.verdict)
    if alike:
        proved = _("{claim}; likewise {moves}", claim=proved, moves=all_of(alike))
    width = 1 + max(len(label.text(locale)) for label in _OUTCOMES.values())
    outcome = _OUTCOMES[grade.verdict.outcome].text(locale)
    return f"  {move:14} {outcome:{width}} {proved.text(locale)}"


def verdict_text(
    verdict: Verdict, grades: list[Grade] | None, language: Language, locale: Locale | None
) -> str:
    position = verdict.position
    lines = [write_position(position, language), _headline(verdict).text(locale)]
    if verdict.line:
        moves = enumerate(verdict.line, position.number)
        lines.append(" ".join(f"{n}. {short_move(move, language)}" for n, move in moves) + "#")
    for grade in sorted(grades or (), key=lambda grade: rank(grade.verdict)):
        lines.append(_grade_line(grade, language, locale))
    return "\n".join(lines) + "\n"
