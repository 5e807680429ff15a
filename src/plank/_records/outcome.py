"""Settling a game's result from the board, the text and the tag."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from plank._messages import Edit, Fault, Fix, Language, Place, _, pgettext, quoted
from plank._notation import (
    DRAW,
    SEATS,
    UNFINISHED,
    Result,
    WordedResult,
    read_result,
    read_worded_result,
    wins,
)
from plank._notation.lookalikes import is_one_slip
from plank._notation.tokens import common, words
from plank._rules import side_of

from .draft import Draft
from .game import Branch, Game
from .tag_names import PLAYER_TAGS, SPANISH_NAMES, english_name

_FITTING = {players: (*wins(players), DRAW, UNFINISHED) for players in (2, 3, 4)}
_GIVES_UP = r"(?i)\b(?:resign|abandon|rind[eoi]|rendi)"


class _Statement(NamedTuple):
    result: Result
    place: Place


def settle_result(draft: Draft, tags: dict[str, str], players: int, winner: int | None) -> Result:
    """The result, which the tag is made to match. Raises `result-mismatch`."""
    board = None if winner is None else wins(players)[side_of(winner, players)]
    result = draft.result or board or UNFINISHED
    name = draft.tag_key("Result")
    if tags.get(name, result) == result and board in (None, result):
        if result in _FITTING[players] and not (draft.worded_results or draft.resigned):
            return result

    in_moves = [_stated(draft.result, draft.result_place, players)] if draft.result else []
    in_moves += [
        _stated(each.result, each.place, players)
        for each in draft.worded_results
        if not each.as_title
    ]
    in_tag = []
    if name in tags and not re.fullmatch(common.UNKNOWN_RESULT, tags[name].strip()):
        text, place = tags[name], draft.tag_place("Result")
        value = read_result(text) or read_worded_result(text) or _named(text, draft, place)
        in_tag.append(_stated(value or text, place, players))
    in_moves += _possible_titles(draft, players, board, in_moves + in_tag)

    if winner is not None and board:
        _hold_to_board(draft, in_moves + in_tag, board, SEATS[winner])
    else:
        _hold_together(in_moves, in_tag)
    result = board or next((each.result for each in in_moves + in_tag), UNFINISHED)
    if name in tags:
        tags[name] = result
    if not board and says_resigned(draft):
        _keep_resignation(tags, draft.language)
    return result


def _keep_resignation(tags: dict[str, str], language: Language | None) -> None:
    """The result is written as a score, which would lose the reason."""
    name = SPANISH_NAMES["Termination"] if language == "es" else "Termination"
    name = next((each for each in tags if english_name(each) == "Termination"), name)
    if not tags.get(name, "").strip():
        tags[name] = pgettext("how a game ended", "resignation").text(language)


def says_resigned(draft: Draft) -> bool:
    """Whether a result is written as a resignation, after the moves or in the tag."""
    stated = [each.result for each in draft.worded_results]
    tags = (
        read_worded_result(value) for name, value in draft.tags if english_name(name) == "Result"
    )
    return draft.resigned or any(
        isinstance(each, WordedResult) and each.resigns for each in (*stated, *tags)
    )


def gives_reason(tags: Iterable[tuple[str, str]], main_line: Branch) -> bool:
    """Whether a tag, or a comment at the end, says how a game ended."""
    if any(english_name(name) == "Termination" and value.strip() for name, value in tags):
        return True
    comments = [*main_line.note(len(main_line.moves) - 1).comments, *main_line.outro]
    return any(re.search(_GIVES_UP, comment) for comment in comments)


def lacks_line(game: Game) -> bool:
    """Whether a game was won without a line, and its record does not say how."""
    line = game.main_line
    if line.won or not line.moves or game.result in (DRAW, UNFINISHED):
        return False
    return not gives_reason(game.tags.items(), line)


def _named(text: str, draft: Draft, place: Place) -> WordedResult | None:
    try:
        return named_winner(text.strip(), draft.tags, place)
    except Fault:  # It is then reported as any other text that is no result.
        return None


def _stated(value: str | WordedResult, place: Place, players: int) -> _Statement:
    fitting = _FITTING[players]
    score = value.score(players) if isinstance(value, WordedResult) else value
    if score in fitting:
        return _Statement(fitting[fitting.index(score)], place)
    if isinstance(value, WordedResult):
        message = _(
            "this does not name the winner of a game for {players} players", players=players
        )
    else:
        message = _(
            "{text} is not a result of a game for {players} players",
            text=quoted(value),
            players=players,
        )
    advice = _("write one of {results}", results=", ".join(fitting))
    raise Fault("result-mismatch", message, place, advice)


def _possible_titles(
    draft: Draft, players: int, board: Result | None, sure: list[_Statement]
) -> list[_Statement]:
    """Words that could be a title count as the result if they fit, and else stay a comment."""
    known = {board} - {None} or {each.result for each in sure}
    statements = []
    for value, place, as_title in draft.worded_results:
        score = value.score(players) if isinstance(value, WordedResult) else value
        if as_title and score and known <= {score}:
            statements.append(_Statement(score, place))
            known = {score}
        elif as_title:
            draft.main_line.last_comments().append(as_title[0])
            draft.warnings.append(as_title[1])
    return statements


def _hold_to_board(draft: Draft, statements: list[_Statement], board: Result, seat: str) -> None:
    advice = _("write {text}", text=board)
    for result, place in statements:
        if result not in (board, UNFINISHED):
            message = _(
                "the result is given as {result}, but {seat} has a line", result=result, seat=seat
            )
            raise Fault("result-mismatch", message, place, advice)
    if unfinished := [each.place for each in statements if each.result == UNFINISHED]:
        message = _("the game is marked unfinished, but {seat} has a line", seat=seat)
        draft.warnings.append(Fault("result-unfinished", message, unfinished[0], advice))


def _hold_together(in_moves: list[_Statement], in_tag: list[_Statement]) -> None:
    advice = _("correct whichever is wrong")
    for earlier, (result, place) in zip(in_moves, in_moves[1:], strict=False):  # noqa: RUF007
        if result != earlier.result:
            message = _(
                "this says {result}, but the result before it is {earlier}",
                result=result,
                earlier=earlier.result,
            )
            raise Fault("result-mismatch", message, place, advice)
    if in_moves and in_tag and in_moves[0].result != in_tag[0].result:
        message = _(
            "the moves end with {result}, but the Result tag says {tag}",
            result=in_moves[0].result,
            tag=in_tag[0].result,
        )
        raise Fault("result-mismatch", message, in_moves[0].place, advice)


def named_winner(line: str, tags: list[tuple[str, str]], place: Place) -> WordedResult | None:
    """None unless a line says that one of the players wins. Raises `syntax` if it nearly does."""
    players = {
        PLAYER_TAGS.index(english_name(tag)): name.strip()
        for tag, name in tags
        if english_name(tag) in PLAYER_TAGS and name.strip()
    }
    if not players or len(line) > 120:
        return None
    typed = _folded(line)
    if re.fullmatch(words.NAMED_WINNER, line):
        verb = rf"^{words.WINS_FIRST}{common.BLANKS}|{common.BLANK}+{words.WINS_LAST}$"
        name = _folded(re.sub(verb, "", line.strip("¡.!"), count=1))
        seats = [seat for seat, each in players.items() if _folded(each) == name]
        seats = seats or [seat for seat, each in players.items() if name in _folded(each).split()]
        if len(seats) == 1:
            return WordedResult((seats[0],))
        if seats:
            message = _("{text} could mean more than one of the players", text=quoted(line))
            raise Fault("syntax", message, place, _("name the seat instead, as in 'A wins'"))
    for name in players.values():
        for meant in f"Gana {name}", f"{name} gana", f"{name} wins":
            if is_one_slip(typed, _folded(meant)):
                advice = _("write {text}", text=quoted(meant))
                fix = Fix(False, advice, (Edit(place, meant),), is_guess=True)
                message = _("{text} is not a result", text=quoted(line))
                raise Fault("syntax", message, place, advice, fixes=(fix,))
    return None


def _folded(text: str) -> str:
    """Without case, accents or extra spaces."""
    letters = unicodedata.normalize("NFD", " ".join(text.casefold().strip("¡.!").split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
