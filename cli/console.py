"""Standard error: complaints, notes and progress. Also the exit status that they add up to."""

import os
import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TextIO

from plank._messages.findings import Fault
from plank._messages.languages import Locale, system_locale
from plank._messages.reasons import reason
from plank._messages.safe_text import harmless_line
from plank._messages.translation import Message, _

from .system import is_console, shows_colour

if TYPE_CHECKING:
    from tqdm import tqdm

INVALID, FAILED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141

_PATIENCE = 1.0
"""Seconds of work before a progress bar appears."""


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and is_console(stream)


class Console:
    def __init__(self) -> None:
        self.status = 0
        self.colour_choice = "auto"
        self.chosen_locale: Locale | None = None
        """What `--lang` or `PLANK_LANG` asks for."""
        self.held: list[str] | None = None
        """Where messages wait while something else has the screen."""
        self._bar: tqdm[Any] | None = None
        self._bar_settings: dict[str, Any] | None = None
        self._bar_due = 0.0

    @property
    def locale(self) -> Locale | None:
        """The language of standard error and of terminals. None leaves it to the text at hand."""
        return self.chosen_locale or system_locale()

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

    def note(self, message: Message) -> None:
        self.write(f"{harmless_line(message.text(self.locale))}\n")

    def remark(self, message: Message) -> None:
        """A note that starts with the program's name."""
        self.note(Message("plank: {message}", {"message": message}))

    def warn(self, message: Message) -> None:
        self.remark(_("warning: {message}", message=message))

    def fail(self, problem: BaseException | Message) -> None:
        cause = reason(problem) if isinstance(problem, BaseException) else problem
        self.remark(_("error: {message}", message=cause))
        self.raise_status(FAILED)

    def explain(self, fault: Fault, prefix: str = "") -> None:
        """Show a fault that is not in a record."""
        from plank._render.reports.findings import headline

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
