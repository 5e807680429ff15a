"""What `validate` prints: each finding or a verdict for each file, and then the totals."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from plank._files.reading import Context, Task
from plank._formats.game_text import GameText
from plank._formats.reading import examine
from plank._messages.findings import Finding
from plank._messages.languages import Locale
from plank._messages.translation import ngettext
from plank._notation.results import Result
from plank._records.game import Game

from ..console import INVALID
from ..files.output import Output
from ..session import FileSummary, Session

# The renderers are loaded only when there is something to print, as most files are valid.
if TYPE_CHECKING:
    from plank._render.reports.summary import FileVerdict

ReportFormat = Literal["full", "concise", "json", "summary", "github"]
Heading = tuple[dict[str, str], int, Result]
"""A valid game's tags, number of players and result."""


def _heading(game: Game, context: Context) -> Heading:
    return game.tags, game.start.players, game.result


class Marking:
    """One run. With no format, it prints nothing."""

    def __init__(
        self, session: Session, output: Output, form: ReportFormat | None, strict: bool
    ) -> None:
        self._session, self._form, self._strict = session, form, strict
        self._output: Output | None = output
        self._mendable: Counter[Literal["safe", "unsafe"]] = Counter()
        self._verdicts: list[FileVerdict] = []
        self.is_quiet = form is None
        self.mended: dict[str, int] = {}
        """The number of repairs in each input, by its name."""
        session.on_finding = self._show
        if form == "summary":
            session.on_reject, session.on_file = self._add_bad_game, self._end_file

    def use_standard_error(self) -> None:
        """For when the output holds a record or a diff."""
        self._output = None

    def check(self, values: Callable[[Task[Heading] | None], Iterable[Heading]]) -> None:
        """Report on the games that a function reads, such as `Session.values`."""
        for tags, players, result in values(_heading if self._form == "summary" else None):
            self._verdict.add_game(tags.items(), players, result)

    def _style(self) -> tuple[bool, Locale | None]:
        """Whether to use colour, and the language."""
        console, output = self._session.console, self._output
        return (
            (output.colours, output.locale)
            if output
            else (console.colours(sys.stderr), console.locale)
        )

    def _write(self, text: str) -> None:
        (self._output or self._session.console).write(text)

    def _show(self, finding: Finding) -> None:
        if any(fix.safe for fix in finding.fixes):
            self._mendable["safe"] += 1
        elif any(fix.settled for fix in finding.fixes):
            self._mendable["unsafe"] += 1
        if self._form is not None and self._form != "summary":
            from plank._render.reports.findings import FORMATS

            self._write(FORMATS[self._form](finding, *self._style()))

    # A line for each file

    @cached_property
    def _verdict(self) -> "FileVerdict":
        """Of the file that is being read."""
        from plank._render.reports.summary import FileVerdict

        return FileVerdict()

    def _add_bad_game(self, game_text: GameText) -> None:
        if draft := examine(game_text).draft:
            self._verdict.add_game(draft.tags, None, None)

    def _end_file(self, file: FileSummary) -> None:
        verdict = self._verdict
        verdict.name, verdict.was_read, verdict.games, verdict.errors, verdict.warnings = file
        verdict.mended = self.mended.get(file.name, 0)
        self._verdicts.append(verdict)
        del self._verdict

    def print_verdicts(self) -> None:
        if self._verdicts:
            from plank._render.reports.summary import summary_lines

            for line in summary_lines(self._verdicts, self._strict, *self._style()):
                self._write(line)

    # The end

    def conclude(self) -> None:
        """Settle the status, and give the totals. The count of games is always the last line."""
        session, console = self._session, self._session.console
        if self._strict and (session.warnings or session.inputs.unread_folders):
            console.raise_status(INVALID)
        if self.is_quiet:
            return
        if passed_over := session.inputs.passed_over_summary():
            console.note(passed_over)
        if safe := self._mendable["safe"]:
            console.note(
                ngettext(
                    "--fix would mend {count} finding", "--fix would mend {count} findings", safe
                )
            )
        if unsafe := self._mendable["unsafe"]:
            console.note(
                ngettext(
                    "--fix --unsafe-fixes would mend {count} more finding",
                    "--fix --unsafe-fixes would mend {count} more findings",
                    unsafe,
                )
                if safe
                else ngettext(
                    "--fix --unsafe-fixes would mend {count} finding",
                    "--fix --unsafe-fixes would mend {count} findings",
                    unsafe,
                )
            )
        console.note(
            ngettext(
                "{count} game checked: {errors}, {warnings}",
                "{count} games checked: {errors}, {warnings}",
                session.games,
                errors=ngettext("{count} error", "{count} errors", session.errors),
                warnings=ngettext("{count} warning", "{count} warnings", session.warnings),
            )
        )
