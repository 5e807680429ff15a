"""Mapping a function over a stream in several processes, in order and in bounded memory."""

from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

from plank._messages.translation import _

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

    from .workers import Workers

    workers = Workers(function, jobs)
    try:
        for item in items:
            if item is None:
                yield from workers.results(leaving=0)
            else:
                workers.submit(item)
                yield from workers.results(leaving=4 * jobs)
        yield from workers.results(leaving=0)
    except EOFError:
        message = _("a worker process was killed; it may have run out of memory")
        raise WorkerLost(message) from None
    finally:
        workers.stop()
