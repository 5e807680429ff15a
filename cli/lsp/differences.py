"""The one stretch in which two long sequences differ."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

_FIRST_STEP = 1 << 14


class Difference(NamedTuple):
    """All before `start` is the same in both, and so is all after the two ends."""

    start: int
    old_end: int
    new_end: int


def difference(old: Sequence[object], new: Sequence[object]) -> Difference:
    shorter = min(len(old), len(new))
    start = _run(shorter, lambda near, far: old[near:far] == new[near:far])
    end = _run(
        shorter - start,
        lambda near, far: (
            old[len(old) - far : len(old) - near] == new[len(new) - far : len(new) - near]
        ),
    )
    return Difference(start, len(old) - end, len(new) - end)


def _run(most: int, agree: Callable[[int, int], bool]) -> int:
    """How many items agree. Comparing them in blocks is far quicker than one by one."""
    count, step = 0, _FIRST_STEP
    while step:
        if count + step <= most and agree(count, count + step):
            count += step
        else:
            step //= 2
    return count
