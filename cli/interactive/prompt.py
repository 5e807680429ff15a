"""Lines to and from a player, and the words that they may type in place of a move.

A line is completed and wrapped on a terminal, and plain in a pipe. Words are English or Spanish.
"""

import os
import sys
from collections.abc import Callable
from typing import Literal

from plank._formats.splitting import CHUNK
from plank._messages.languages import Language
from plank._messages.translation import Message, _
from plank._notation.moves import short_move
from plank._render.screen import wrapped
from plank._rules.pieces import BLUE, RED, WHITE, Move, square_at

from ..console import is_terminal

LineReader = Callable[[str], str | None]
"""Takes a prompt, and gives a line, or None at the end of the input."""
Word = Literal["moves", "hint", "why", "review", "undo", "redo", "resign", "draw", "help", "quit"]

_SPELLINGS: dict[Word, dict[Language, tuple[str, ...]]] = {
    "moves": {"en": ("moves",), "es": ("jugadas",)},
    "hint": {"en": ("hint",), "es": ("pista",)},
    "why": {"en": ("why",), "es": ("porqué", "porque", "por qué", "por que")},
    "review": {"en": ("review",), "es": ("repaso", "repasar", "revisar")},
    "undo": {"en": ("undo",), "es": ("deshacer",)},
    "redo": {"en": ("redo",), "es": ("rehacer",)},
    "resign": {"en": ("resign",), "es": ("abandono", "abandonar")},
    "draw": {"en": ("draw",), "es": ("tablas",)},
    "help": {"en": ("help",), "es": ("ayuda",)},
    "quit": {"en": ("quit", "exit"), "es": ("salir",)},
}
_WORDS = {
    spelling: word
    for word, languages in _SPELLINGS.items()
    for spellings in languages.values()
    for spelling in spellings
}

_PLACING = Move(None, RED, None, square_at(12, 0))
_LAYING = Move((RED, BLUE, WHITE), BLUE, None, square_at(12, 1))
_MOVING = Move(None, RED, square_at(12, 0), square_at(14, 2))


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
    return "\n".join(wrapped(text, max((columns or 80) - 1, 20), margin))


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


def read_word(line: str) -> tuple[Word | None, str]:
    """The word that a line is, if any, and the seat that is named after `resign`."""
    parts = line.lower().strip("¿?¡!. ").split()
    if line == "?":
        return "help", ""
    if len(parts) == 2 and _WORDS.get(parts[0]) == "resign":
        return "resign", parts[1].upper()
    return _WORDS.get(" ".join(parts)), ""


def completions(language: Language) -> list[str]:
    return [spellings[language][0] for spellings in _SPELLINGS.values()]


def help_text(letters: Language) -> Message:
    placing, laying, moving = (short_move(move, letters) for move in (_PLACING, _LAYING, _MOVING))
    return _(
        "{placing}           place a red marker on a12\n"
        "{laying}       lay a plate as row 12, and place a blue marker on b12\n"
        "{moving}       move a marker\n"
        "{{text}}         comment on the last move\n"
        "moves          list the legal moves\n"
        "hint           ask the program for a move\n"
        "why            show what the last move or hint threatens or prevents\n"
        "review         list the mistakes so far\n"
        "undo           take back your last move\n"
        "redo           play again what you took back\n"
        "resign         give up; with three players, name the winner: resign B\n"
        "draw           agree a draw\n"
        "quit           stop, leaving the game unfinished\n",
        placing=placing,
        laying=laying,
        moving=moving,
    )
