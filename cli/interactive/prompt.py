"""Reading a player's lines: with completion on a terminal, and plainly from a pipe."""

import sys
from collections.abc import Callable

from plank._io.archives import CHUNK

from ..console import is_terminal

LineReader = Callable[[str], str | None]
"""Takes a prompt, and gives a line, or None at the end of the input."""


def line_reader(completions: Callable[[], list[str]]) -> LineReader:
    return _terminal(completions) if is_terminal(sys.stdin) and is_terminal(sys.stderr) else _pipe


def _pipe(prompt: str) -> str | None:
    line = sys.stdin.buffer.readline(CHUNK) if sys.stdin else b""
    return line.decode("utf-8-sig", "surrogateescape") if line else None


def _terminal(completions: Callable[[], list[str]]) -> LineReader:
    import os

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
