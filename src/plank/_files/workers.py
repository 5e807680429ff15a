"""The processes behind `--jobs`.

Not `ProcessPoolExecutor`: its imports, and its threads in the parent, slow down a short run.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import Pipe, Process, get_start_method, parent_process
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61
"""It cannot wait for more processes at once."""


class Workers(Generic[Item, Result]):
    """Up to `most` processes, started as they are needed. A lost one is an `EOFError`.

    A worker is sent an item only when it is idle, so the two ends never both wait to write.
    """

    def __init__(self, function: Callable[[Item], Result], most: int) -> None:
        self._function = function
        self._most = min(most, _MOST_ON_WINDOWS) if sys.platform == "win32" else most
        self._processes: list[Process] = []
        self._idle: list[Connection] = []
        self._busy: dict[Any, int] = {}
        """The number of the item that each connection is working on."""
        self._finished: dict[int, bytes] = {}
        self._submitted = self._returned = 0

    def submit(self, item: Item) -> None:
        """Waits for a worker to be idle."""
        message = pickle.dumps(item)
        if not self._idle and len(self._processes) < self._most:
            self._start()
        self._collect(0 if self._idle else None)
        connection = self._idle.pop()
        try:
            connection.send_bytes(message)
        except OSError:
            raise EOFError from None
        self._busy[connection] = self._submitted
        self._submitted += 1

    def results(self, leaving: int) -> Iterator[Result]:
        """Those that are ready, in order. Waits until at most `leaving` are still to come."""
        while self._returned in self._finished or self._submitted - self._returned > leaving:
            while self._returned not in self._finished:
                self._collect(None)
            result, error = pickle.loads(self._finished.pop(self._returned))
            self._returned += 1
            if error:
                raise error
            yield result

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()

    def _start(self) -> None:
        ours, theirs = Pipe()
        process = Process(target=_serve, args=(self._function, theirs), daemon=True)
        with _ctrl_c_held():
            process.start()
            self._processes.append(process)
        theirs.close()
        self._idle.append(ours)

    def _collect(self, timeout: float | None) -> None:
        connection: Any
        for connection in wait(list(self._busy), timeout):
            try:
                self._finished[self._busy.pop(connection)] = connection.recv_bytes()
            except OSError:
                raise EOFError from None
            self._idle.append(connection)


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process that starts in this block is deaf to Ctrl-C from its first instruction.

    On Windows and macOS a worker is a new Python, which takes a while to reach `_serve`.
    """
    if sys.platform == "win32":
        import ctypes

        ignore = ctypes.windll.kernel32.SetConsoleCtrlHandler
        ignore(None, True)
        try:
            yield
        finally:
            ignore(None, False)
    else:
        if get_start_method() != "fork":
            from multiprocessing.resource_tracker import ensure_running

            ensure_running()  # Starting this helper process would unblock the signal.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(function: Callable[[Item], Result], connection: Connection) -> None:
    """A worker's life. It leaves Ctrl-C and hang-ups to the parent, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    else:
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    try:
        while True:
            item = connection.recv()
            try:
                reply: tuple[Result | None, Exception | None] = function(item), None
            except Exception as error:
                reply = None, error
            connection.send(reply)
    except (EOFError, OSError):
        return


def _follow_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
