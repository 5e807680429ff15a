"""A unified diff, in time that grows in step with the files.

`difflib` alone takes quadratic time on a collection of games, where most lines repeat.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from difflib import Match, SequenceMatcher

_SMALL = 1000
"""Up to this many lines in all, `difflib` is quick, and finds a tidier diff."""

Pair = tuple[int, int]
"""The index of an old line, and that of a new one."""


def unified_diff(old: list[str], new: list[str], name: str) -> Iterator[str]:
    """The lines of a diff that `patch` can apply. Those given must keep their line ends."""
    is_small = len(old) + len(new) <= _SMALL
    matcher = SequenceMatcher(None, old, new) if is_small else _LinearMatcher(old, new)
    for number, hunk in enumerate(matcher.get_grouped_opcodes()):
        if not number:
            yield f"--- {name}\n+++ {name}\n"
        first, last = hunk[0], hunk[-1]
        yield f"@@ -{_extent(first[1], last[2])} +{_extent(first[3], last[4])} @@\n"
        for kind, old_start, old_end, new_start, new_end in hunk:
            yield from _marked(" " if kind == "equal" else "-", old[old_start:old_end])
            if kind != "equal":
                yield from _marked("+", new[new_start:new_end])


def _extent(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"


def _marked(mark: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield mark + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")


class _LinearMatcher(SequenceMatcher[str]):
    """Pairs the lines that occur once on each side, and then works forward between those."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__(None, (), ())
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        old, new = self._old, self._new
        blocks, start = [], (0, 0)
        for end in [*_anchors(old, new), (len(old), len(new))]:
            while found := _next_match(old, new, start, end):
                blocks.append(found)
                start = found.a + found.size, found.b + found.size
        return [*_joined(blocks), Match(len(old), len(new), 0)]


def _anchors(old: list[str], new: list[str]) -> list[Pair]:
    """Just past each of the longest run of unique lines that are in the same order in both."""
    in_old, in_new = Counter(old), Counter(new)
    places = {line: at for at, line in enumerate(new) if in_old[line] == in_new[line] == 1}
    origins = {places[line]: at for at, line in enumerate(old) if line in places}
    ends: list[int] = []  # The lowest new line that a run of each length can end on.
    before: dict[int, int] = {}
    for place in origins:
        length = bisect_left(ends, place)
        before[place] = ends[length - 1] if length else -1
        ends[length : length + 1] = [place]
    run, place = [], ends[-1] if ends else -1
    while place >= 0:
        run.append((origins[place] + 1, place + 1))
        place = before[place]
    return run[::-1]


def _next_match(old: list[str], new: list[str], start: Pair, end: Pair) -> Match | None:
    """The nearest lines in common. Finding them costs no more than the lines that are passed."""
    seen_old: dict[str, int] = {}
    seen_new: dict[str, int] = {}
    for step in range(max(end[0] - start[0], end[1] - start[1])):
        lines = []
        for side, seen, at, stop in zip((old, new), (seen_old, seen_new), start, end, strict=True):
            if at + step < stop:
                seen.setdefault(side[at + step], at + step)
                lines.append(side[at + step])
        for line in lines:
            if line in seen_old and line in seen_new:
                a, b, size = seen_old[line], seen_new[line], 1
                while a + size < end[0] and b + size < end[1] and old[a + size] == new[b + size]:
                    size += 1
                return Match(a, b, size)
    return None


def _joined(blocks: list[Match]) -> list[Match]:
    joined: list[Match] = []
    for block in blocks:
        last = joined[-1] if joined else None
        if last and (last.a + last.size, last.b + last.size) == (block.a, block.b):
            joined[-1] = Match(last.a, last.b, last.size + block.size)
        else:
            joined.append(block)
    return joined
