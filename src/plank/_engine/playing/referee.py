"""Refereeing someone else's program by the Universal Game Interface, and recording forfeits.

The program ends when plank does, even if plank is killed, because the system does the ending. On
Windows it is in a job that ends with its last handle. Elsewhere it shares a process group with a
guard, which kills the group when a pipe from plank closes.
"""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from io import BufferedReader, FileIO
from random import Random
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Thread
from typing import cast

from plank._formats import read_turn
from plank._messages import Fault, Language, Locale, Message, Notice, _, quoted, reason
from plank._notation import SEATS, UNFINISHED, Result, wins, write_position
from plank._records import Game, illegal
from plank._records.editing import set_result
from plank._rules import Move, Position, side_of, with_colour

Log = Callable[[str, Sequence[str]], None]
"""Takes `>` and lines sent to an engine, `<` and its answers, or `!` and its standard error."""


class Forfeit(Exception):
    """An engine has lost the game by its conduct."""

    def __init__(self, why: Message) -> None:
        super().__init__(why)
        self.why = why
        self.last_words: list[str] = []
        """The end of what it wrote to standard error."""

    def quotation(self) -> list[Notice]:
        return [Notice(Message("  | {line}", {"line": line})) for line in self.last_words]


def conceded(position: Position) -> Result:
    """The result when the seat to move gives up. Of three players, neither other one has won."""
    players = position.players
    return UNFINISHED if players == 3 else wins(players)[1 - side_of(position.seat, players)]


def record_forfeit(
    game: Game, end: Position, why: Message, language: Language | Locale | None
) -> None:
    """The seat to move loses the game."""
    termination = _("forfeit by {seat}: {reason}", seat=SEATS[end.seat], reason=why)
    set_result(game, conceded(end), termination.text(language))


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes
    from subprocess import CREATE_NEW_PROCESS_GROUP

    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _MAY_SET_QUOTA_AND_TERMINATE = 0x0101

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("process_limit", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("input_and_output", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    def _start(command: Sequence[str], ending: ExitStack) -> Popen[bytes]:
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        ending.callback(kernel.CloseHandle, job)
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
        size = ctypes.sizeof(limits)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
        process = Popen(
            command, 0, stdin=PIPE, stdout=PIPE, stderr=PIPE, creationflags=CREATE_NEW_PROCESS_GROUP
        )
        rights = _MAY_SET_QUOTA_AND_TERMINATE
        handle = wintypes.HANDLE(kernel.OpenProcess(rights, False, process.pid))
        kernel.AssignProcessToJobObject(job, handle)
        kernel.CloseHandle(handle)
        return process

else:
    _GUARD = ("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0")

    def _start(command: Sequence[str], ending: ExitStack) -> Popen[bytes]:
        guard = Popen(_GUARD, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0)
        ending.enter_context(guard)  # Leaving it closes the pipe, and waits.
        return Popen(command, 0, stdin=PIPE, stdout=PIPE, stderr=PIPE, process_group=guard.pid)


def start(command: Sequence[str], ending: ExitStack) -> Popen[bytes]:
    """A process with three unbuffered pipes. Closing `ending` kills it and its children."""
    process = _start(command, ending)
    ending.callback(process.wait)
    ending.callback(process.kill)
    return process


DEFAULT_MOVE_TIME = 1.0
GRACE = 0.5
"""Seconds that an answer may come late."""
START_TIME = 10.0
"""Seconds to answer `ugi` or `isready`."""
MOST_OUTPUT = 1 << 20
"""Bytes before one answer."""

_LAST_WORDS = 2000
"""Bytes kept of the engine's standard error."""
_POLL = 0.1
"""Seconds. On Windows, Ctrl-C cannot break into a longer wait."""


class OutsideEngine:
    """A UGI program as a player. It is started when first needed, and afresh after a forfeit."""

    def __init__(self, command: Sequence[str], seconds: float | None, log: Log | None) -> None:
        self._command, self._log = command, log or (lambda sign, lines: None)
        self._seconds = DEFAULT_MOVE_TIME if seconds is None else seconds
        self._connection: _Connection | None = None
        self._is_new_game = True

    def new_game(self) -> None:
        self._is_new_game = True

    def move(self, position: Position, rng: Random) -> Move:
        """A legal move. Raises `Forfeit`."""
        try:
            return _legal_move(position, self._best_move(position))
        except Forfeit as forfeit:
            if connection := self._connection:
                self._connection = None
                forfeit.last_words = connection.kill()
                self._log("!", forfeit.last_words)
            raise

    def takes_draw(self, position: Position, side: int) -> bool:
        """The protocol has no way to ask."""
        return False

    def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            connection.quit()

    def _best_move(self, position: Position) -> str:
        if self._connection is None:
            self._connection, self._is_new_game = _Connection(self._command, self._log), True
            self._connection.ask("ugi", "ugiok", START_TIME)
            self._connection.ask("isready", "readyok", START_TIME)
        # Waiting for `readyok` keeps setting up off the clock, and passes over stale answers.
        opening = "uginewgame\n" if self._is_new_game else ""
        setting = f"{opening}position fen {write_position(position, 'en')}\nisready"
        self._connection.ask(setting, "readyok", START_TIME)
        self._is_new_game = False
        go = f"go movetime {max(1, round(self._seconds * 1000))}"
        return self._connection.ask(go, "bestmove", self._seconds + GRACE)


def _legal_move(position: Position, text: str) -> Move:
    try:
        move = read_turn(text, "en").move
        fault = illegal(position, move, "en")
    except Fault as error:
        fault = error
    if fault:
        raise Forfeit(_("illegal move {move}: {reason}", move=quoted(text), reason=fault.message))
    return with_colour(position, move)


class _Connection:
    """One running engine. Threads read and write, since either can block for ever."""

    def __init__(self, command: Sequence[str], log: Log) -> None:
        self._ending, self._log = ExitStack(), log
        try:
            self._process = start(command, self._ending)
        except OSError as error:
            self._ending.close()
            raise Forfeit(_("could not be started: {reason}", reason=reason(error))) from None
        self._input = cast(FileIO, self._process.stdin)
        self._output = BufferedReader(cast(FileIO, self._process.stdout))
        self._last_words = b""
        self._listener = _in_background(self._listen)
        self._talker: Thread | None = None

    def ask(self, commands: str, awaited: str, seconds: float) -> str:
        """Send lines, and return the word that follows an awaited one. Raises `Forfeit`."""
        outcome: list[str | Forfeit] = []
        heard: list[str] = []

        def talk() -> None:
            outcome.append(self._exchange(commands, awaited, heard))

        self._log(">", commands.split("\n"))
        deadline = time.monotonic() + seconds
        self._talker = _in_background(talk)
        try:
            while not outcome and (left := deadline - time.monotonic()) > 0:
                self._talker.join(min(left, _POLL))
            is_in_time = bool(outcome)
        finally:
            self._log("<", heard.copy())
        if not is_in_time:
            if self._process.poll() is not None:  # A child of its own holds the pipe open.
                raise self._crash()
            raise Forfeit(_("out of time, with no '{answer}'", answer=awaited))
        self._talker.join()
        if isinstance(outcome[0], Forfeit):
            raise outcome[0]
        return outcome[0]

    def _exchange(self, commands: str, awaited: str, heard: list[str]) -> str | Forfeit:
        with suppress(OSError):  # If it has ended, reading will show that.
            self._input.write(f"{commands}\n".encode())
        room = MOST_OUTPUT
        while line := self._output.readline(room):
            if not (room := room - len(line)):
                return Forfeit(_("too much output"))
            heard.append(line.decode("utf-8-sig", "replace").rstrip("\r\n"))
            word, answer, *_rest = *heard[-1].split(), "", ""
            if word == awaited:
                return answer
        return self._crash()

    def _crash(self) -> Forfeit:
        try:
            status = self._process.wait(GRACE)
        except TimeoutExpired:
            return Forfeit(_("closed its output"))
        return Forfeit(_("crashed with status {status}", status=status))

    def _listen(self) -> None:
        with cast(FileIO, self._process.stderr) as stream:
            while chunk := stream.read(1 << 16):
                self._last_words = (self._last_words + chunk)[-_LAST_WORDS:]

    def quit(self) -> None:
        """An engine that is not in the middle of an answer gets a moment to end by itself."""

        def say_goodbye() -> None:
            with suppress(OSError), self._input:
                self._input.write(b"quit\n")

        try:
            if not (self._talker and self._talker.is_alive()):
                self._log(">", ["quit"])
                self._talker = _in_background(say_goodbye)
                with suppress(TimeoutExpired):
                    self._process.wait(GRACE)
        finally:
            self.kill()

    def kill(self) -> list[str]:
        """Returns the last lines of its standard error."""
        self._ending.close()
        for thread in filter(None, (self._listener, self._talker)):
            thread.join(GRACE)
        if not (self._talker and self._talker.is_alive()):
            self._input.close()
            self._output.close()
        return self._last_words.decode("utf-8", "replace").splitlines()[-10:]


def _in_background(work: Callable[[], None]) -> Thread:
    thread = Thread(target=work, daemon=True)
    thread.start()
    return thread
