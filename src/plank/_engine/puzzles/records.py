"""A puzzle in words, and as an ordinary record."""

from plank._messages.languages import Language, Locale
from plank._messages.translation import Message, _
from plank._notation.letters import SEATS, seat_list
from plank._notation.moves import short_move
from plank._notation.results import wins
from plank._records.game import Branch, Game
from plank._records.tags import new_game
from plank._rules.pieces import seats_of, side_of

from .proof import Puzzle


def challenge(puzzle: Puzzle) -> Message:
    position = puzzle.position
    seat = SEATS[position.seat]
    if position.players < 4:
        return _("{seat} to move and win in {moves}", seat=seat, moves=puzzle.moves)
    team = seat_list(seats_of(side_of(position.seat, 4), 4))
    return _("{seat} to move; {team} win in {moves}", seat=seat, team=team, moves=puzzle.moves)


def source(puzzle: Puzzle, language: Language, locale: Locale | None) -> str:
    """The game that a puzzle came from and what happened there, or nothing if it is a new one."""
    origin = puzzle.origin
    if origin is None:
        return ""
    said = {"game": origin.name, "number": puzzle.position.number}
    if not origin.missed:
        message = _("{game}; move {number}", **said)
    elif origin.played is None:
        message = _("{game}; move {number}, missed: the game ended here", **said)
    else:
        move = short_move(origin.played, language)
        message = _("{game}; move {number}, missed: {move} was played", move=move, **said)
    return message.text(locale)


def puzzle_game(
    puzzle: Puzzle, tags: dict[str, str], language: Language, locale: Locale | None
) -> Game:
    """The solution is its main line. Its moves keep the numbers that they had in the game."""
    position = puzzle.position
    if puzzle.origin:
        tags = tags | {"Source": source(puzzle, language, locale)}
    game = new_game(position, tags, language)
    game.main_line = Branch(puzzle.solution, intro=[challenge(puzzle).text(locale)], won=True)
    game.result = wins(position.players)[side_of(position.seat, position.players)]
    game.tags["Result"] = game.result
    return game
