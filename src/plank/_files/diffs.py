"""A unified diff of two files of games.

`difflib` takes quadratic time on a whole collection, so it is given one game at a time.
"""

import os
import re
from collections import deque
from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from itertools import chain, pairwise

Lines = tuple[str, ...]


def games_of(text: str, starts: list[int]) -> list[Lines]:
    """A text's lines, cut before those with these numbers. As for `patch`, only LF ends a line."""
    lines = re.findall(".*\n|.+", text)
    cuts = sorted({1, *starts})
    return [tuple(lines[start - 1 : end - 1]) for start, end in pairwise([*cuts, len(lines) + 1])]


def unified_diff(old_games: list[Lines], new_games: list[Lines], name: str) -> Iterator[str]:
    """The lines of a diff that `patch -p0` and `git apply -p0` can apply."""
    old, new = list(chain(*old_games)), list(chain(*new_games))
    for number, hunk in enumerate(_GameMatcher(old_games, new_games).get_grouped_opcodes()):
        if not number:
            yield f"--- {_header(name)}\n+++ {_header(name)}\n"
        first, last = hunk[0], hunk[-1]
        yield f"@@ -{_extent(first[1], last[2])} +{_extent(first[3], last[4])} @@\n"
        for kind, old_start, old_end, new_start, new_end in hunk:
            yield from _marked(" " if kind == "equal" else "-", old[old_start:old_end])
            if kind != "equal":
                yield from _marked("+", new[new_start:new_end])


def _header(name: str) -> str:
    """A file's name as git writes it: a tab ends one with a space, and an odd one is quoted."""
    name = re.sub(r"\A(?:\./+)+", "", name.replace(os.sep, "/"))
    escaped = re.sub(r'[\0-\x1f"\\]', lambda found: f"\\{ord(found[0]):03o}", name)
    if escaped != name or name != name.strip():
        return f'"{escaped}"'
    return f"{name}\t" if " " in name else name


def _extent(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"


def _marked(mark: str, lines: list[str]) -> Iterator[str]:
    for line in lines:
        yield mark + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")


class _GameMatcher(SequenceMatcher[str]):
    """Puts the matches in each game together, so that a hunk can span games."""

    def __init__(self, old: list[Lines], new: list[Lines]) -> None:
        super().__init__()
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        blocks = [Match(0, 0, 0)]
        old_at = new_at = 0
        for old, new in _paired(self._old, self._new):
            for a, b, size in SequenceMatcher(None, old, new).get_matching_blocks()[:-1]:
                last = blocks[-1]
                if (last.a + last.size, last.b + last.size) == (old_at + a, new_at + b):
                    blocks[-1] = last._replace(size=last.size + size)
                else:
                    blocks.append(Match(old_at + a, new_at + b, size))
            old_at, new_at = old_at + len(old), new_at + len(new)
        return [*blocks, Match(old_at, new_at, 0)]


def _paired(old_games: list[Lines], new_games: list[Lines]) -> Iterator[tuple[Lines, Lines]]:
    """Each game with what became of it. A fix may have joined two games, or parted one."""
    old, new = deque(old_games), deque(new_games)
    while old or new:
        if len(old) > len(new) and _starts_with_extra(old, new):
            yield old.popleft(), ()
        elif len(new) > len(old) and _starts_with_extra(new, old):
            yield (), new.popleft()
        else:
            yield old.popleft(), new.popleft()


def _starts_with_extra(more: deque[Lines], fewer: deque[Lines]) -> bool:
    return not fewer or len({*more[1]} & {*fewer[0]}) > len({*more[0]} & {*fewer[0]})
