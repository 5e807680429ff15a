"""Mapping a function over a stream in several processes, in order and in bounded memory."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, TypeVar

from plank._messages import _

if TYPE_CHECKING:
    from concurrent.futures import Future

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61

_function: Callable[[Any], Any]
"""In a worker. It is sent only once, so that it can keep a table or an engine between items."""


class WorkerLost(Exception):
    """A process ended before its work did."""


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item | None], jobs: int
) -> Generator[Result, None, None]:
    """None among the items is a pause: all that has been started is handed over first."""
    if jobs == 1:
        yield from (function(item) for item in items if item is not None)
        return

    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(function,))
    started: deque[Future[Result]] = deque()
    try:
        for item in items:
            if item is not None:
                # Only while a worker may start, since Windows drops a Ctrl-C that is held.
                with _ctrl_c_held() if len(pool._processes) < jobs else nullcontext():
                    started.append(pool.submit(_work, item))
            while started and (item is None or len(started) > 4 * jobs or started[0].done()):
                yield _result(started.popleft())
        while started:
            yield _result(started.popleft())
    except BrokenExecutor:
        message = _("a worker process was killed; it may have run out of memory")
        raise WorkerLost(message) from None
    finally:
        _kill(pool)


def _result(future: "Future[Result]") -> Result:
    from concurrent.futures import wait

    while not future.done():  # On Windows, Ctrl-C cannot end a wait that has no limit.
        wait([future], timeout=0.2)
    return future.result()


def _kill(pool: Any) -> None:
    """`shutdown` alone would wait for the work in hand, and a search can take hours."""
    for worker in list(pool._processes.values()):
        worker.kill()
    # Or else the pool's threads could wait for ever in the middle of a message.
    pool._result_queue._writer.close()
    if sys.version_info < (3, 11, 5):
        pool._call_queue._reader.close()
    pool.shutdown()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A process that starts in this block is deaf to Ctrl-C from its first instruction.

    On Windows and macOS a worker is a new Python, which takes a while to reach `_start_worker`.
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
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(function: Callable[[Any], Any]) -> None:
    """A worker leaves Ctrl-C and hang-ups to its parent, and never outlives it."""
    from threading import Thread

    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)
    else:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGQUIT, signal.SIG_IGN)
    Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(item: object) -> Any:
    return _function(item)
