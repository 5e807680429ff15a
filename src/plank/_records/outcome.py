"""Settling a game's result from the board, the text and the tag."""

from plank._messages.faults import Fault, Place
from plank._messages.safe_text import quoted
from plank._notation.letters import SEATS
from plank._notation.results import DRAW, UNFINISHED, Result, read_result, wins
from plank._rules.pieces import side_of

from .draft import Draft


def settle_result(draft: Draft, tags: dict[str, str], players: int, winner: int | None) -> Result:
    """The result, which the tag is made to match. Raises `result-mismatch`."""
    board = None if winner is None else wins(players)[side_of(winner, players)]
    result = draft.result or board or UNFINISHED
    fitting = (*wins(players), DRAW, UNFINISHED)
    if tags.get("Result", result) == result and board in (None, result) and result in fitting:
        return result

    stated: list[tuple[str, Place]] = []
    if draft.result:
        stated.append((draft.result, draft.result_place))
    if "Result" in tags:
        stated.append((read_result(tags["Result"]) or tags["Result"], draft.tag_place("Result")))
    for text, place in stated:
        if text not in fitting:
            message = f"{quoted(text)} is not a result of a game for {players} players"
            raise Fault("result-mismatch", message, place, f"write one of {', '.join(fitting)}")

    if winner is not None and board:
        advice = f"write {board}"
        # Errors before the warning, which is given once.
        for text, place in sorted(stated, key=lambda each: each[0] == UNFINISHED):
            if text == UNFINISHED:
                message = f"the game is marked unfinished, but {SEATS[winner]} has a line"
                draft.warnings.append(Fault("result-unfinished", message, place, advice))
                break
            if text != board:
                message = f"the result is given as {text}, but {SEATS[winner]} has a line"
                raise Fault("result-mismatch", message, place, advice)
    elif stated[0][0] != stated[-1][0]:
        message = f"the moves end with {stated[0][0]}, but the Result tag says {stated[-1][0]}"
        raise Fault("result-mismatch", message, draft.result_place, "correct whichever is wrong")

    result = board or read_result(stated[0][0]) or UNFINISHED
    if "Result" in tags:
        tags["Result"] = result
    return result
