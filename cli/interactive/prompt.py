"""Lines to and from a player: completed and wrapped on a terminal, and plain in a pipe."""

import os
import re
import sys
import textwrap
from collections.abc import Callable

from plank._formats.splitting import CHUNK

from ..console import is_terminal

LineReader = Callable[[str], str | None]
"""Takes a prompt, and gives a line, or None at the end of the input."""


def is_live() -> bool:
    """Whether someone is at the keyboard and the screen."""
    return is_terminal(sys.stdin) and is_terminal(sys.stderr)


def line_reader(completions: Callable[[], list[str]]) -> LineReader:
    return _terminal(completions) if is_live() else _pipe


def fitted(text: str) -> str:
    """A line for standard error. On a terminal it is broken between moves, never inside one."""
    try:
        columns = os.get_terminal_size(sys.stderr.fileno()).columns
    except (AttributeError, OSError, ValueError):
        return text
    margin = " " * (len(text) - len(text.lstrip()))
    tied = re.sub(r"(?<= \d)(\d*\.) ", "\\1\xa0", text)  # A move stays with its number.
    width = max((columns or 80) - 1, 20)
    lines = textwrap.wrap(tied, width, subsequent_indent=margin, break_on_hyphens=False)
    return "\n".join(lines).replace("\xa0", " ")


def _pipe(prompt: str) -> str | None:
    line = sys.stdin.buffer.readline(CHUNK) if sys.stdin else b""
    return line.decode("utf-8-sig", "surrogateescape") if line else None


def _terminal(completions: Callable[[], list[str]]) -> LineReader:
    # prompt_toolkit is slow to load, and a pipe does not need it.
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.output import create_output
    from prompt_toolkit.shortcuts import CompleteStyle

    # Asking where the cursor is only serves menus, and makes some terminals wait and warn.
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
    session: PromptSession[str] = PromptSession(
        completer=WordCompleter(completions, ignore_case=True, WORD=True),
        complete_style=CompleteStyle.READLINE_LIKE,
        output=create_output(sys.stderr),
    )

    def read(prompt: str) -> str | None:
        try:
            return session.prompt(prompt)
        except EOFError:
            return None

    return read
