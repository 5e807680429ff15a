"""Mapping a function over a stream in several processes, in order and in bounded memory."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class WorkerLost(Exception):
    """A process ended before its work did."""


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item | None], jobs: int
) -> Generator[Result, None, None]:
    """None among the items is a pause: all that has been started is handed over first."""
    if jobs == 1:
        yield from (function(item) for item in items if item is not None)
        return

    import multiprocessing
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pending: deque[Future[Result]] = deque()
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker)
    try:
        for item in items:
            if item is not None:
                pending.append(pool.submit(function, item))
            while pending and (item is None or len(pending) > 3 * jobs or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise WorkerLost("a worker process was killed; it may have run out of memory") from None
    finally:
        if pending:
            for process in multiprocessing.active_children():
                process.kill()
        # A killed worker may have left half a message, for which the pool would wait for ever.
        pool.shutdown(wait=not pending, cancel_futures=True)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    import multiprocessing
    import threading

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
