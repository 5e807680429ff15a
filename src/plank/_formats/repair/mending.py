"""Applying fixes, in rounds: one mended fault often uncovers the next."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from plank._io.decoding import with_lf
from plank._io.patching import patched
from plank._messages.findings import FileEdit, FileFix, Finding

from ..game_text import Notation
from ..reading import read_game_text
from ..sources import split_text

_MOST_ROUNDS = 100


class Mended(NamedTuple):
    text: str
    fixes: list[FileFix]
    """Those applied, in order. Each has its places in the text as it was in its round."""


def mend_text(text: str, unsafe: bool = False, notation: Notation | None = None) -> Mended:
    """A text of any number of games, with its safe fixes made, and if asked the settled ones."""

    def findings() -> Iterator[Finding]:
        for batch in split_text(iter([with_lf(text).removeprefix("\ufeff")]), "", notation):
            for game_text in batch:
                yield from read_game_text(game_text)[1]

    def patch(edits: list[FileEdit]) -> bool:
        nonlocal text
        text = b"".join(patched(iter([text.encode()]), edits, "utf-8", False)).decode()
        return True

    # Half of a character is an error that no fix mends, and it cannot be encoded.
    fixes = [] if re.search("[\ud800-\udfff]", text) else mend(findings, patch, unsafe)
    return Mended(text, fixes)


def mend(
    findings: Callable[[], Iterable[Finding]], patch: Callable[[list[FileEdit]], bool], unsafe: bool
) -> list[FileFix]:
    """Patch until nothing is left to mend or a patch is refused. Returns the fixes made."""
    applied: list[FileFix] = []
    for _ in range(_MOST_ROUNDS):
        fixes = [fix for finding in findings() if (fix := applicable(finding, unsafe))]
        # Safe fixes go first: a mended tag can change where a game starts, and so what fits it.
        fixes = _apart([fix for fix in fixes if fix.safe] or fixes)
        if not fixes or not patch([edit for fix in fixes for edit in fix.edits]):
            break
        applied += fixes
    return applied


def applicable(finding: Finding, unsafe: bool) -> FileFix | None:
    """The fix that would be made."""
    return next((fix for fix in finding.fixes if fix.safe or (unsafe and fix.settled)), None)


def _apart(fixes: list[FileFix]) -> list[FileFix]:
    """Without any that overlaps an earlier one. That waits for the next round."""
    kept: list[FileFix] = []
    done = (0, 0)
    for fix in sorted(fixes, key=lambda fix: min(edit.range for edit in fix.edits)):
        if min(edit.range[:2] for edit in fix.edits) > done:
            kept.append(fix)
            done = max((edit.range.end_line, edit.range.end_column) for edit in fix.edits)
    return kept
