"""Squares and moves as text."""

from functools import lru_cache
from typing import Literal

from plank._messages import GAME_START, LANGUAGES, Language, Place
from plank._rules import FACES, PASS, UNSTATED, Face, Move, column_of, row_of, square_at

from .letters import COLOUR_NAMES, COLUMNS, LETTERS, PASS_WORDS, SEATS
from .limits import whole_number

Mark = Literal["", "+", "++", "#"]
Glyph = Literal["", "!", "?", "!!", "??", "!?", "?!"]

MARKS: tuple[Mark, ...] = ("+", "++", "#")
GLYPHS: tuple[Glyph, ...] = ("!", "?", "!!", "??", "!?", "?!")

CACHED_MOVES = 5000
"""The size of each cache of written moves. A few thousand games fill it, so memory levels off."""

COLOURS_BY_NAME = {
    name: colour for names in COLOUR_NAMES.values() for colour, name in enumerate(names)
}


_SENTENCES: dict[Language, dict[str, str]] = {
    "en": {
        "passes": "passes",
        "lays": "lays {plate} on row {row} and ",
        "puts": "puts {colour} on {target}",
        "moves": "moves {colour} from {origin} to {target}",
    },
    "es": {
        "passes": "pasa",
        "lays": "coloca {plate} en la fila {row} y ",
        "puts": "pone {colour} en {target}",
        "moves": "mueve {colour} de {origin} a {target}",
    },
}


def as_mark(text: str) -> Mark:
    """Empty if the text is no mark."""
    return MARKS[MARKS.index(text)] if text in MARKS else ""


def as_glyph(text: str) -> Glyph:
    """Empty if the text is no glyph."""
    return GLYPHS[GLYPHS.index(text)] if text in GLYPHS else ""


@lru_cache(1024)
def square_name(square: int) -> str:
    return f"{COLUMNS[column_of(square)]}{row_of(square)}"


def read_square(name: str, place: Place = GAME_START) -> int:
    """The square with a well-formed name."""
    return square_at(whole_number(name[1:], place), COLUMNS.index(name[0].lower()))


def plate_letters(face: Face, language: Language) -> str:
    letters = LETTERS[language]
    return letters[face[0]] + letters[face[1]] + letters[face[2]]


def plate_words(face: Face, language: Language) -> str:
    names = COLOUR_NAMES[language]
    return f"{names[face[0]]}-{names[face[1]]}-{names[face[2]]}"


FACES_BY_LETTERS = {
    language: {plate_letters(face, language): face for face in FACES} for language in LANGUAGES
}
FACES_BY_WORDS = {plate_words(face, language): face for face in FACES for language in LANGUAGES}


def alphabet_of(colour_letters: str) -> Language | None:
    """The language that some colour letters are in; None if they show neither or both."""
    letters = colour_letters.upper()
    english, spanish = "W" in letters, "A" in letters
    return None if english == spanish else "en" if english else "es"


@lru_cache(CACHED_MOVES)
def short_move(move: Move, language: Language) -> str:
    """Such as `RBW:Bb12`."""
    if move == PASS:
        return PASS_WORDS[language]
    face, colour, origin, target = move
    plate = f"{plate_letters(face, language)}:" if face else ""
    letter = "" if colour == UNSTATED else LETTERS[language][colour]
    start = "" if origin is None else f"{square_name(origin)}-"
    return f"{plate}{letter}{start}{square_name(target)}"


@lru_cache(CACHED_MOVES)
def predicate(move: Move, language: Language) -> str:
    """Such as `puts red on a12`."""
    words = _SENTENCES[language]
    if move == PASS:
        return words["passes"]
    face, colour, origin, target = move
    lays = (
        words["lays"].format(plate=plate_words(face, language), row=row_of(target)) if face else ""
    )
    return lays + words["puts" if origin is None else "moves"].format(
        colour=COLOUR_NAMES[language][colour],
        origin=None if origin is None else square_name(origin),
        target=square_name(target),
    )


def sentence(move: Move, seat: int, language: Language) -> str:
    """Such as `B puts red on a12`, without the full stop."""
    return f"{SEATS[seat]} {predicate(move, language)}"
