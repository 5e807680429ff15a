"""plank as an engine that speaks the Universal Game Interface.

`playing.referee` is the other side of the protocol.
"""

from collections import deque
from collections.abc import Callable
from itertools import pairwise
from queue import Empty, Queue
from random import Random
from threading import Thread
from typing import BinaryIO

from plank import __version__
from plank._formats import read_turn
from plank._messages import (
    Fault,
    Language,
    Locale,
    Message,
    _,
    any_of,
    harmless_line,
    in_language,
    quoted,
)
from plank._notation import read_deal, read_position, short_move, write_deal
from plank._records import illegal
from plank._rules import Position, side_of, sides, with_colour

from ..search.levels import LEVELS, Level, choose, on_the_clock
from ..search.search import MAX_MOVES, OutOfTime, Search
from ..search.solver import set_clock

_END_OF_INPUT: list[str] = []
_LAST_OF_A_SEARCH = ("stop", "quit", "go")
"""What follows one of these is not meant for the search that is running."""
_WAITING_LINES = 1000
_LONGEST_LINE = 1 << 20
_POLL = 0.1
"""Seconds. On Windows, Ctrl-C cannot break into a longer wait."""
_MOVES_TO_PLAN_FOR = 20
_RESERVE = 0.03
"""Seconds kept back from a time limit, for the answer to reach the referee."""


class Refusal(Exception):
    """A command cannot be obeyed."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Engine:
    """Obeys commands in order. A thread reads ahead, so that `stop` can break into a search."""

    def __init__(
        self,
        say: Callable[[str], None],
        level: str,
        start: Position,
        seed: int | None,
        locale: Locale | None,
        most_moves: int | None,
    ) -> None:
        """With `most_moves`, a game is a draw once the move with that number has not won it."""
        self._say, self._locale, self._most_moves = say, locale, most_moves
        self._level, self._start, self._rng = level, start, Random(seed)
        self._position: Position | None = start
        """None after a position that could not be read."""
        self._language: Language = "en"
        self._search = Search()
        self._commands: Queue[list[str]] = Queue(_WAITING_LINES)
        self._postponed: deque[list[str]] = deque()
        """Commands that came during a search, and wait for it to end."""

    def run(self, stream: BinaryIO) -> None:
        """The stream must be unbuffered: Python cannot exit while a thread waits in a buffer."""
        Thread(target=self._read, args=(stream,), daemon=True).start()
        while (words := self._take()) and words[0] != "quit":
            self._obey(words)

    def _read(self, stream: BinaryIO) -> None:
        try:
            while line := stream.readline(_LONGEST_LINE):
                if words := line.decode("utf-8-sig", "replace").split():
                    self._commands.put(words)
        finally:
            self._commands.put(_END_OF_INPUT)

    def _receive(self, seconds: float) -> list[str] | None:
        """The next line of input, if it comes in time."""
        try:
            return self._commands.get(timeout=seconds)
        except Empty:
            return None

    def _take(self) -> list[str]:
        if self._postponed:
            return self._postponed.popleft()
        while (words := self._receive(_POLL)) is None:
            pass
        return words

    def _obey(self, words: list[str]) -> None:
        try:
            match words:
                case ["ugi", *_rest]:
                    self._introduce()
                case ["isready", *_rest]:
                    self._say("readyok")
                case ["uginewgame", *_rest]:
                    self._position, self._language, self._search = self._start, "en", Search()
                case ["setoption", "name", name, "value", *value]:
                    self._set_option(name.lower(), " ".join(value))
                case ["position", *rest]:
                    self._set_position(rest)
                case ["query", *question]:
                    self._say(f"response {self._response(' '.join(question))}")
                case ["go", *limits]:
                    self._go(limits)
                case ["stop", *_rest]:
                    pass
                case _:
                    raise Refusal(_("{text} is not a command", text=quoted(" ".join(words))))
        except (Fault, Refusal) as error:
            reason = in_language(error.message, self._locale)
            self._say(harmless_line(f"info string error: {reason}"))
            # A referee that is waiting for an answer must get one.
            if last_word := {"go": "bestmove none", "query": "response none"}.get(words[0]):
                self._say(last_word)

    def _introduce(self) -> None:
        levels = " ".join(f"var {name}" for name in LEVELS)
        self._say(f"id name plank {__version__}")
        self._say("id author the plank project")
        self._say(f"option name level type combo default {self._level} {levels}")
        self._say(f"option name deal type string default {write_deal(self._start.hands, 'en')}")
        self._say("ugiok")

    def _set_option(self, name: str, value: str) -> None:
        if name == "deal":
            self._start = read_deal(value)[0]
        elif name != "level":
            raise Refusal(_("there is no option {name}", name=quoted(name)))
        elif value.lower() in LEVELS:
            self._level = value.lower()
        else:
            raise Refusal(_("the level must be {levels}", levels=any_of(LEVELS)))

    def _set_position(self, words: list[str]) -> None:
        self._position = None
        split = words.index("moves") if "moves" in words else len(words)
        match words[:split]:
            case ["startpos"]:
                position, letters = self._start, None
            case ["fen", *fields]:
                position, letters = read_position(" ".join(fields))
            case _:
                raise Refusal(_("a position is 'startpos', or 'fen' and a position string"))
        self._language = letters or "en"
        for text in words[split + 1 :]:
            move = read_turn(text, self._language).move
            if fault := illegal(position, move, self._language):
                raise fault
            position = position.play(with_colour(position, move))
        self._position = position

    def _known_position(self) -> Position:
        if self._position is None:
            raise Refusal(_("the last position could not be read"))
        return self._position

    def _response(self, question: str) -> str:
        position = self._known_position()
        winner, players = position.winner(), position.players
        if winner is not None:
            result = f"p{side_of(winner, players) + 1}win"
        elif self._most_moves is not None and position.number > self._most_moves:
            result = "draw"
        else:
            result = "none"
        responses = {
            "p1turn": "true" if side_of(position.seat, players) == 0 else "false",
            "gameover": "false" if result == "none" else "true",
            "result": result,
        }
        if question not in responses:
            raise Refusal(_("a query is {queries}", queries=any_of(responses)))
        return responses[question]

    def _go(self, words: list[str]) -> None:
        position, search = self._known_position(), self._search
        if position.winner() is not None:
            raise Refusal(_("the game is over"))
        if position.hidden and self._level != "random":
            raise Refusal(_("the program needs to know the deal"))
        limits, endless = _limits(words), "infinite" in words
        seconds = _thinking_time(limits, side_of(position.seat, position.players))
        level = LEVELS[self._level]
        if endless or seconds is not None or limits.keys() & {"depth", "nodes"}:
            level = _within(on_the_clock(level), limits.get("depth"), sides(position.players))
            level = level._replace(nodes=min(level.nodes, limits.get("nodes", level.nodes)))

        def listen() -> None:
            if self._is_stopped(endless, 0):
                raise OutOfTime

        set_clock(search, seconds)
        search.on_progress = listen
        move = choose(level, position, search, self._rng)
        while endless and not self._is_stopped(endless, _POLL):
            pass
        self._say(f"bestmove {short_move(move, self._language)}")

    def _is_stopped(self, endless: bool, patience: float) -> bool:
        """Answer what can be answered during a search, and postpone the rest.

        Any postponed command ends an endless search, which would otherwise keep it for ever.
        """
        postponed = self._postponed
        while len(postponed) < _WAITING_LINES:
            last = postponed[-1] if postponed else None
            if last is not None and (not last or last[0] in _LAST_OF_A_SEARCH):
                return endless or last[:1] in (["stop"], ["quit"])
            if (words := self._receive(patience)) is None:
                break
            # A query after a postponed command is about the position that it will leave.
            if words[:1] == ["isready"] or (words[:1] == ["query"] and not postponed):
                self._obey(words)
            else:
                postponed.append(words)
        return endless and bool(postponed)


def _limits(words: list[str]) -> dict[str, int]:
    """The numbers of a `go` command by name. A clock that has run out counts as 0."""
    limits = {}
    for name, value in pairwise([*words, ""]):
        if name in ("depth", "nodes") or name.endswith(("time", "inc")):
            try:
                limits[name] = min(max(0, int(value)), 10**15)
            except ValueError:
                raise Refusal(_("{name} needs a whole number", name=quoted(name))) from None
    return limits


def _thinking_time(limits: dict[str, int], side: int) -> float | None:
    """In seconds."""
    allowed = [limits["movetime"] / 1000] if "movetime" in limits else []
    if (left := limits.get(f"p{side + 1}time")) is not None:
        share = left / _MOVES_TO_PLAN_FOR + limits.get(f"p{side + 1}inc", 0)
        allowed.append(min(share, left / 2) / 1000)
    return max(min(allowed) - _RESERVE, min(allowed) / 2) if allowed else None


def _within(level: Level, plies: int | None, side_count: int) -> Level:
    """A level that looks no further than so many moves, counting everyone's."""
    if plies is None:
        return level
    own = min(max(1, -(-plies // side_count)), MAX_MOVES)
    return level._replace(
        attack=min(level.attack, own), defence=min(level.defence, plies // side_count)
    )
