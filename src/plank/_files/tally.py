"""Counting what a reader has given, and saying so at the end of a run."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from plank._fixes import MOST_NOTES
from plank._formats import FORMATS, Notation
from plank._messages import Code, Finding, Message, ngettext

_LOSSES: tuple[Code, ...] = ("left-out", "late-comment", "variations-dropped")
"""The warnings that say some of the input was not kept."""


@dataclass
class Tally:
    """What a reader has given so far."""

    games: int = 0
    bad_games: int = 0
    errors: int = 0
    warnings: int = 0
    notes: int = 0
    without_line: int = 0
    """The wins without a line or a reason, if notes were asked for."""
    safe_fixes: int = 0
    unsafe_fixes: int = 0
    """The findings that `--fix` would fix, and those that need `--unsafe-fixes` too."""
    failed: bool = False
    """Whether an input could not be read."""
    losses: Counter[str] = field(default_factory=Counter)
    """For each input's name, how often something in it was left out."""
    formats: defaultdict[str, set[Notation]] = field(default_factory=lambda: defaultdict(set))
    own_layouts: set[str] = field(default_factory=set)
    """The names of the sheets that are laid out in a way that plank cannot write."""

    @property
    def valid_games(self) -> int:
        return self.games - self.bad_games

    def add(self, finding: Finding) -> None:
        if any(fix.safe for fix in finding.fixes):
            self.safe_fixes += 1
        elif any(fix.settled for fix in finding.fixes):
            self.unsafe_fixes += 1
        if finding.severity == "error":
            self.errors += 1
            return
        if finding.severity == "note":
            self.notes += 1
            return
        self.warnings += 1
        # A sheet never had the variations that `annotate` cannot write to it.
        was_new = finding.code == "variations-dropped" and not all(
            FORMATS[each].holds_variations for each in self.formats[finding.file]
        )
        self.losses[finding.file] += finding.code in _LOSSES and not was_new

    def totals(self) -> Iterator[Message]:
        """The count of games is always the last."""
        safe, unsafe = self.safe_fixes, self.unsafe_fixes
        if safe:
            yield ngettext(
                "--fix would mend {count} finding", "--fix would mend {count} findings", safe
            )
        if unsafe and safe:
            yield ngettext(
                "--fix --unsafe-fixes would mend {count} more finding",
                "--fix --unsafe-fixes would mend {count} more findings",
                unsafe,
            )
        elif unsafe:
            yield ngettext(
                "--fix --unsafe-fixes would mend {count} finding",
                "--fix --unsafe-fixes would mend {count} findings",
                unsafe,
            )
        total = ngettext(
            "{count} game checked: {errors}, {warnings}",
            "{count} games checked: {errors}, {warnings}",
            self.games,
            errors=ngettext("{count} error", "{count} errors", self.errors),
            warnings=ngettext("{count} warning", "{count} warnings", self.warnings),
        )
        if self.notes:
            notes = ngettext("{count} note", "{count} notes", self.notes)
            total = Message("{total}, {notes}", {"total": total, "notes": notes})
        if self.without_line > MOST_NOTES:
            total = ngettext(
                "{total}; {count} more win without a line was not looked into",
                "{total}; {count} more wins without a line were not looked into",
                self.without_line - MOST_NOTES,
                total=total,
            )
        yield total
