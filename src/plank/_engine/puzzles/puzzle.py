"""Problems of the form "A to move and win in 3": proving one, and writing it as a record.

Only the search's yes or no is used, never its count of nodes, so both cores find the same puzzles.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from plank._files import Context
from plank._formats import Notation, Written, translate_tags, write_game
from plank._messages import Fault, Language, Locale, Message, _
from plank._notation import SEATS, seat_list, short_move, wins
from plank._records import SPANISH_SOURCE, At, Branch, Game, new_game
from plank._rules import (
    MIRRORS_AND_COLOURS,
    PASS,
    Move,
    Position,
    legal_moves,
    seats_of,
    side_of,
    sides,
)

from ..search.search import OutOfTime, Search
from ..search.solver import DEFAULT_SECONDS, best_line, fastest_win, set_clock, unsolved

_USUAL_HORIZON = 5
"""How many moves a saved puzzle may take, unless its own solution is longer."""


class Origin(NamedTuple):
    """The game in which a puzzle was found."""

    name: str
    language: Language
    missed: bool
    """Whether the player did something else."""
    played: Move | None
    """None if the game stopped here."""


class Saved(NamedTuple):
    """The record from which a puzzle was read."""

    source: str
    language: Language


class Puzzle(NamedTuple):
    position: Position
    moves: int
    """The winners' own moves, in the fastest win."""
    solution: list[Move]
    """That win, against the longest defence."""
    origin: Origin | Saved | None = None
    other_keys: tuple[Move, ...] = ()
    """Other first moves that win as fast. Only a puzzle that someone wrote can have any."""

    @property
    def language(self) -> Language:
        """The letters of its game."""
        return self.origin.language if self.origin else "en"


def canonical(position: Position) -> Position:
    """Equal for positions that differ only by mirrors, names of colours and numbering."""
    position = position._replace(number=position.seat + 1)
    return min(each.position(position)._replace(top=0) for each in MIRRORS_AND_COLOURS)


@cache
def shared_search() -> Search:
    """One for each process, since a search keeps what it learns."""
    return Search()


def puzzle_at(search: Search, position: Position, lengths: range) -> Puzzle | None:
    """The position as a puzzle, if its fastest win has such a length and only one first move."""
    side = side_of(position.seat, position.players)
    moves = fastest_win(search, position, side, lengths[-1])
    if moves is None or moves not in lengths:
        return None
    keys = list(islice(_keys(search, position, moves), 2))
    if keys == [PASS] or len(keys) > 1:
        return None
    return Puzzle(position, moves, best_line(search, position, side, moves))


def saved_puzzle(at: At | None, game: Game, context: Context) -> Puzzle:
    """A record's start, or its position at a move, as a puzzle. Raises `no-puzzle`.

    The win is proved afresh: the record's own moves only suggest how far to look.
    """
    position = game.position_at(at or 0)
    if not position.faces:
        advice = _("a puzzle starts from a Position tag; `plank puzzles FILE` finds some in games")
        raise Fault("no-puzzle", _("this is a game from the empty table"), help=advice)
    if position.winner() is not None:
        raise Fault("no-puzzle", _("the game is already over in this position"))
    side, seat, search = unsolved(position).side, SEATS[position.seat], shared_search()
    written = None
    if not at and (winner := game.end().winner()) is not None:
        if side_of(winner, position.players) == side:
            written = len(game.main_line.moves[:: sides(position.players)])
    horizon = max(written or 0, _USUAL_HORIZON)
    set_clock(search, DEFAULT_SECONDS)
    try:
        moves = fastest_win(search, position, side, horizon)
        if moves is None:
            message = _("{seat} cannot force a win within {moves} moves", seat=seat, moves=horizon)
            raise Fault("no-puzzle", message)
        solution = best_line(search, position, side, moves)
        others = tuple(key for key in _keys(search, position, moves) if key != solution[0])
    except OutOfTime:
        message = _("no win for {seat} could be proved in the time allowed", seat=seat)
        raise Fault("no-puzzle", message) from None
    finally:
        set_clock(search, None)
    if written and written != moves:
        message = _(
            "the record wins in {written}, but against the best defence the fastest win is in "
            "{moves}; the puzzle asks for that",
            written=written,
            moves=moves,
        )
        context.warnings.append(Fault("no-puzzle", message))
    origin = Saved(game.tag("Source") or game.tag(SPANISH_SOURCE) or "", game.language)
    return Puzzle(position, moves, solution, origin, others)


def _keys(search: Search, position: Position, moves: int) -> Iterator[Move]:
    """The first moves that win within so many."""
    side = side_of(position.seat, position.players)
    options = legal_moves(position)
    return (move for move in options if search.wins(position.play(move), side, moves - 1))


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
    if isinstance(origin, Saved):
        return origin.source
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


def puzzle_records(
    puzzles: Iterable[Puzzle],
    seed: int | None,
    notation: Notation,
    language: Language | None,
    locale: Locale | None,
) -> Iterator[Written]:
    event = _("plank puzzles") if seed is None else _("plank puzzles, seed {seed}", seed=str(seed))
    for number, puzzle in enumerate(puzzles, 1):
        letters = language or puzzle.language
        tags = {"Event": event.text(locale), "Round": str(number)}
        game = puzzle_game(puzzle, tags, letters, locale or Locale(letters))
        if language == "es":
            translate_tags(game, notation)
        yield write_game(game, notation, letters)
