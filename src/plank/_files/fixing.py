"""Applying fixes, in rounds: one mended fault often uncovers the next."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from plank._fixes.findings import read_game_text
from plank._formats.game_text import Notation, with_lf
from plank._messages.findings import Edit, Finding, Fix, Range

from .patching import patched
from .sources import split_text

_MOST_ROUNDS = 100


class Fixed(NamedTuple):
    text: str
    fixes: list[Fix[Range]]
    """Those applied, in order. Each has its places in the text as it was in its round."""


def fix_text(text: str, unsafe: bool = False, notation: Notation | None = None) -> Fixed:
    """A text of any number of games, with its safe fixes made, and if asked the settled ones."""

    def findings() -> Iterator[Finding]:
        for batch in split_text(iter([with_lf(text).removeprefix("\ufeff")]), "", notation):
            for game_text in batch:
                yield from read_game_text(game_text)[1]

    def patch(edits: list[Edit[Range]]) -> bool:
        nonlocal text
        text = b"".join(patched(iter([text.encode()]), edits, "utf-8", False)).decode()
        return True

    # Half of a character is an error that no fix mends, and it cannot be encoded.
    fixes = [] if re.search("[\ud800-\udfff]", text) else mend(findings, patch, unsafe)
    return Fixed(text, fixes)


def mend(
    findings: Callable[[], Iterable[Finding]],
    patch: Callable[[list[Edit[Range]]], bool],
    unsafe: bool,
) -> list[Fix[Range]]:
    """Patch until nothing is left to mend or a patch is refused. Returns the fixes made."""
    applied: list[Fix[Range]] = []
    for _ in range(_MOST_ROUNDS):
        fixes = [fix for finding in findings() if (fix := applicable(finding, unsafe))]
        # Safe fixes go first: a mended tag can change where a game starts, and so what fits it.
        fixes = _apart([fix for fix in fixes if fix.safe] or fixes)
        if not fixes or not patch([edit for fix in fixes for edit in fix.edits]):
            break
        applied += fixes
    return applied


def applicable(finding: Finding, unsafe: bool) -> Fix[Range] | None:
    """The fix that would be made."""
    return next((fix for fix in finding.fixes if fix.safe or (unsafe and fix.settled)), None)


def _apart(fixes: list[Fix[Range]]) -> list[Fix[Range]]:
    """Without any that overlaps an earlier one. That waits for the next round."""
    kept: list[Fix[Range]] = []
    done = (0, 0)
    for fix in sorted(fixes, key=lambda fix: min(edit.place for edit in fix.edits)):
        if min(edit.place[:2] for edit in fix.edits) > done:
            kept.append(fix)
            done = max((edit.place.end_line, edit.place.end_column) for edit in fix.edits)
    return kept
