"""Going through the main line and the variations of a game as it was written."""

from collections.abc import Iterator
from typing import NamedTuple

from plank._records.draft import Draft, WrittenBranch
from plank._records.tags import named_tags, settle_start
from plank._rules.position import Position


class Line(NamedTuple):
    draft: Draft
    written: WrittenBranch
    fork: "tuple[Line, int] | None" = None
    """For a variation: the line that it leaves, and the index of the move that it replaces."""

    def start(self) -> Position:
        """The tags, and the moves that lead here, must be sound."""
        if self.fork is None:
            return settle_start(self.draft, named_tags(self.draft))[0]
        parent, index = self.fork
        return parent.start().after(parent.written.branch.moves[:index])


def lines_of(draft: Draft | None) -> Iterator[Line]:
    pending = [Line(draft, draft.syntax)] if draft and draft.syntax else []
    while pending:
        yield (line := pending.pop())
        for index, variations in line.written.variations.items():
            pending += [Line(line.draft, each, (line, index)) for each in variations]
