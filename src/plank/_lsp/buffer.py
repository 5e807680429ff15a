"""The text that an editor holds, and places in it as the editor counts them.

pygls has a class for this, but it goes through every line at each keystroke.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from lsprotocol import types
from pygls.workspace import PositionCodec

from plank._files import line_ending
from plank._formats import with_lf
from plank._messages import Span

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


_MARK = "\ufeff"
_BAD_BYTE = re.compile("[\udc80-\udcff]")


class Buffer:
    def __init__(self, source: str, codec: PositionCodec) -> None:
        self._codec = codec
        self._source_lines = _lines(source)
        self._plain_lines = _lines(with_lf(source))
        self._index()

    def _index(self) -> None:
        has_mark = self._plain_lines[0].startswith(_MARK)
        self.text = "".join(self._plain_lines).removeprefix(_MARK)
        """As plank reads a file: with LF line ends and no byte order mark. Offsets count in it."""
        self._starts = list(accumulate(map(len, self._plain_lines[:-1]), initial=-has_mark))

    @property
    def source(self) -> str:
        """Exactly what the editor holds."""
        return "".join(self._source_lines)

    def apply(self, change: types.TextDocumentContentChangeEvent) -> None:
        lines = self._source_lines
        if isinstance(change, types.TextDocumentContentChangePartial):
            (first, start), (last, end) = sorted(
                map(self._line_and_column, (change.range.start, change.range.end))
            )
            source = lines[first][:start] + change.text + lines[last][end:]
            if first:  # A CR that ends the line above may have been joined by an LF.
                first, source = first - 1, lines[first - 1] + source
        else:
            first, last, source = 0, len(lines) - 1, change.text
        new = _lines(source) if last == len(lines) - 1 else _lines(source)[:-1]
        lines[first : last + 1] = new
        self._plain_lines[first : last + 1] = map(with_lf, new)
        self._index()

    def offset(self, position: types.Position) -> int:
        line, column = self._line_and_column(position)
        return max(0, self._starts[line] + column)

    def line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def line_start(self, line: int) -> int:
        return max(0, self._starts[line])

    def position(self, offset: int) -> types.Position:
        line = self.line_of(offset)
        before = self._plain_lines[line][: offset - self._starts[line]]
        return types.Position(line, self.units(before))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span[0]), self.position(span[1]))

    def units(self, text: str) -> int:
        """A length in the encoding that was agreed with the editor."""
        if text.isascii():
            return len(text)
        return int(self._codec.client_num_units(_BAD_BYTE.sub("?", text)))

    def edit(self, span: Span, text: str) -> types.TextEdit:
        """Any line that it adds ends as the first line does."""
        ending = line_ending(self._source_lines[0]) or "\n"
        return types.TextEdit(self.range(span), text.replace("\n", ending))

    def edits_towards(self, source: str) -> list[types.TextEdit]:
        """Lines that are right at the start and at the end are left, and so is a cursor in them."""
        old, new = self._source_lines, _lines(source)
        if old == new:
            return []
        first, old_end, new_end = difference(old, new)
        end = types.Position(old_end, 0) if old_end < len(old) else self.position(len(self.text))
        changed = types.Range(types.Position(first, 0), end)
        return [types.TextEdit(changed, "".join(new[first:new_end]))]

    def _line_and_column(self, position: types.Position) -> tuple[int, int]:
        """In characters. A position beyond its line, or beyond the text, is at the end of that."""
        if position.line >= len(self._plain_lines):
            return len(self._plain_lines) - 1, len(self._plain_lines[-1])
        line = self._plain_lines[position.line].removesuffix("\n")
        column = bisect_left(
            range(len(line)), position.character, key=lambda count: self.units(line[:count])
        )
        return position.line, column


def _lines(source: str) -> list[str]:
    """Each with its LF, CRLF or CR, and then the last, which has none and may be empty."""
    end = max(source.rfind("\n"), source.rfind("\r")) + 1
    return [*re.findall(r"[^\r\n]*+(?:\r\n?|\n)", source[:end]), source[end:]]
