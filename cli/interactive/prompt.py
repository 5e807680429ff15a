"""Lines to and from a person: completed and wrapped on a terminal, and plain in a pipe."""

import os
import sys
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from plank._formats import CHUNK
from plank._messages import Joined, Message, harmless_line, in_language
from plank._render.screen import wrapped

from ..console import Console, is_terminal

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession


class Prompt:
    """It writes to standard error, which leaves standard output to the record or the report."""

    def __init__(self, console: Console) -> None:
        self.locale, self.colours = console.locale, console.colours(sys.stderr)
        self.is_live = is_terminal(sys.stdin) and is_terminal(sys.stderr)
        self.write, self.show, self.explain = console.write, console.show, console.explain

    def say(self, *lines: Message | Joined | str) -> None:
        for line in lines:
            self.write(_fitted(harmless_line(str(in_language(line, self.locale)))) + "\n")

    def read(self, prompt: str, completions: Callable[[], list[str]] = list) -> str | None:
        """A line, or None at the end of the input."""
        if not self.is_live:
            line = sys.stdin.buffer.readline(CHUNK) if sys.stdin else b""
            return line.decode("utf-8-sig", "surrogateescape") if line else None
        from prompt_toolkit.completion import WordCompleter

        completer = WordCompleter(completions, ignore_case=True, WORD=True)
        try:
            return self._session.prompt(prompt, completer=completer)
        except EOFError:
            return None

    @cached_property
    def _session(self) -> "PromptSession[str]":
        # prompt_toolkit is slow to load, and a pipe does not need it.
        from prompt_toolkit import PromptSession
        from prompt_toolkit.output import create_output
        from prompt_toolkit.shortcuts import CompleteStyle

        # Asking where the cursor is only serves menus, and makes some terminals wait and warn.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        style = CompleteStyle.READLINE_LIKE
        return PromptSession(complete_style=style, output=create_output(sys.stderr))


def _fitted(text: str) -> str:
    """On a terminal a line is broken between moves, and never inside one."""
    try:
        columns = os.get_terminal_size(sys.stderr.fileno()).columns
    except (AttributeError, OSError, ValueError):
        return text
    margin = " " * (len(text) - len(text.lstrip()))
    return "\n".join(wrapped(text, max((columns or 80) - 1, 20), margin))
