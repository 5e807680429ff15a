"""Standard error: findings, notices and progress. Also the exit status that they add up to."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TextIO

import click

from plank._files import BadLine, Event, Progress, Value
from plank._messages import (
    FAILED,
    INVALID,
    Fault,
    Finding,
    Language,
    Locale,
    Message,
    Notice,
    _,
    failure,
    harmless_line,
    letters_of,
    reason,
    remark,
    system_locale,
    warning,
)

from .system import is_console, shows_colour

if TYPE_CHECKING:
    from tqdm import tqdm

INTERRUPTED, PIPE_CLOSED = 130, 141

_PATIENCE = 1.0
"""Seconds of work before a progress bar appears."""


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and is_console(stream)


def _harmless_in_a_log(line: str) -> str:
    """GitHub's runner obeys `::` at the start of a line and `##[` anywhere, even in a name."""
    line = line.replace("##[", "##\\x5b")
    return line.replace(":", "\\x3a", 1) if line.lstrip().startswith("::") else line


class Console:
    def __init__(self) -> None:
        self.status = 0
        self.colour_choice = "auto"
        self.chosen_locale: Locale | None = None
        """What `--lang` or `PLANK_LANG` asks for."""
        self.held: list[str] | None = None
        """Where messages wait while something else has the screen."""
        self.flushes: list[Callable[[], None]] = []
        """One for each open output, so that a live pipe is answered game by game."""
        self._bar: tqdm[Any] | None = None
        self._bar_settings: dict[str, Any] | None = None
        self._bar_due = 0.0

    @property
    def locale(self) -> Locale | None:
        """The language of standard error and of terminals. None leaves it to the text at hand."""
        return self.chosen_locale or system_locale()

    @property
    def letters(self) -> Language | None:
        """The letters that `--lang` or `PLANK_LANG` asks for."""
        return letters_of(self.chosen_locale)

    def raise_status(self, status: int) -> None:
        self.status = max(self.status, status)

    def colours(self, stream: TextIO | None) -> bool:
        if self.colour_choice == "never":
            return False
        is_able = stream is not None and is_terminal(stream) and shows_colour(stream)
        is_allowed = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return self.colour_choice == "always" or (is_able and is_allowed)

    def write(self, text: str) -> None:
        if self.held is not None:
            self.held.append(text)
            return
        self.hide_progress()
        with suppress(AttributeError, OSError):  # There is nowhere left to complain.
            sys.stderr.write(text)
            sys.stderr.flush()

    def follow(
        self, results: Iterable[Event | Value], report: Callable[[Event], bool] | None = None
    ) -> Iterator[Value]:
        """Show the events among a reader's results, and give the rest.

        `report` sees each event first, and returns true for one that it has shown in its own way.
        """
        for each in results:
            if not isinstance(each, Event):
                yield each
            elif not (report and report(each)):
                self.show(each)
        self.end_progress()

    def show(self, *events: Event | None) -> None:
        for event in events:
            if isinstance(event, Progress):
                for flush in self.flushes:
                    flush()
                if not (event.done or self._bar_settings):
                    self.start_progress(event.unit, event.total)
                self.progress(event.done)
            elif isinstance(event, Finding):
                self._complain(event)
            elif isinstance(event, Notice):
                line = harmless_line(event.message.text(self.locale))
                self.write(f"{_harmless_in_a_log(line)}\n")
                self.raise_status(event.status)
            elif isinstance(event, BadLine):
                self.refuse(event.fault, f"{event.file}:{event.line}:1")

    def _complain(self, finding: Finding) -> None:
        from plank._render.reports import in_full

        self.write(in_full(finding, self.colours(sys.stderr), self.locale))
        if finding.severity == "error":
            self.raise_status(FAILED if finding.code == "no-such-move" else INVALID)
            if finding.code == "ambiguous-date":  # An option is missing, and no game is at fault.
                raise click.exceptions.Exit(FAILED)

    def note(self, message: Message) -> None:
        self.show(Notice(message))

    def remark(self, message: Message) -> None:
        """A note that starts with the program's name."""
        self.show(remark(message))

    def warn(self, message: Message) -> None:
        self.show(warning(message))

    def fail(self, problem: BaseException | Message) -> None:
        self.show(failure(reason(problem) if isinstance(problem, BaseException) else problem))

    def explain(self, fault: Fault, prefix: str = "") -> None:
        """Show a fault that is not in a record."""
        from plank._render.reports import headline

        line = headline(
            "error", fault.code, fault.message.text(self.locale), self.colours(sys.stderr)
        )
        self.write(f"{harmless_line(prefix)}{line}\n")
        if fault.help:
            advice = _("help: {advice}", advice=fault.help)
            self.write(f"  = {harmless_line(advice.text(self.locale))}\n")

    def refuse(self, fault: Fault, place: str = "plank") -> None:
        self.explain(fault, f"{place}: ")
        self.raise_status(INVALID)

    def start_progress(self, unit: Message | None, total: int | None = None) -> None:
        """`unit` is what is counted, such as "games". None counts bytes."""
        self.end_progress()
        if is_terminal(sys.stderr) and self.held is None:
            name = f" {unit.text(self.locale)}" if unit else "B"
            self._bar_settings = {"unit": name, "total": total, "unit_scale": not unit}
            self._bar_due = time.monotonic() + _PATIENCE

    def progress(self, done: int, remark: Message | None = None) -> None:
        if self._bar_settings is None or time.monotonic() < self._bar_due:
            return
        if self._bar is None:
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # No thread, since workers are forked.
            self._bar = tqdm(
                leave=False,
                initial=done,
                dynamic_ncols=True,
                miniters=0,  # Or the clock stops while nothing more is done.
                smoothing=0,
                **self._bar_settings,
            )
        self._bar.set_description_str(remark.text(self.locale) if remark else "", refresh=False)
        self._bar.update(done - self._bar.n)

    def hide_progress(self) -> None:
        if self._bar is not None:
            self._bar.clear()

    def end_progress(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = self._bar_settings = None
