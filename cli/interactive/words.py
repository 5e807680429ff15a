"""The words that can be typed during `play`. English and Spanish ones always work."""

from typing import Literal

from plank._messages.languages import Language
from plank._messages.translation import Message, _
from plank._notation.moves import short_move
from plank._rules.pieces import BLUE, RED, WHITE, Move, square_at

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
