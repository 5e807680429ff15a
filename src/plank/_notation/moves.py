"""Squares and moves as text."""

from functools import lru_cache

from plank._messages.faults import GAME_START, Place, whole_number
from plank._rules.pieces import FACES, PASS, UNSTATED, Face, Move, column_of, row_of, square_at

from .letters import COLOUR_NAMES, COLUMNS, LANGUAGES, LETTERS, SEATS, say

MARKS = ("+", "++", "#")
GLYPHS = ("!", "?", "!!", "??", "!?", "?!")

CACHED_MOVES = 5000
"""The size of each cache of written moves. A few thousand games fill it, so memory levels off."""

COLOURS_BY_NAME = {
    name: colour for names in COLOUR_NAMES.values() for colour, name in enumerate(names)
}


@lru_cache(1024)
def square_name(square: int) -> str:
    return f"{COLUMNS[column_of(square)]}{row_of(square)}"


def read_square(name: str, place: Place = GAME_START) -> int:
    """The square with a well-formed name."""
    return square_at(whole_number(name[1:], place), COLUMNS.index(name[0].lower()))


def plate_letters(face: Face, language: str) -> str:
    letters = LETTERS[language]
    return letters[face[0]] + letters[face[1]] + letters[face[2]]


def plate_words(face: Face, language: str) -> str:
    names = COLOUR_NAMES[language]
    return f"{names[face[0]]}-{names[face[1]]}-{names[face[2]]}"


FACES_BY_LETTERS = {
    language: {plate_letters(face, language): face for face in FACES} for language in LANGUAGES
}
FACES_BY_WORDS = {plate_words(face, language): face for face in FACES for language in LANGUAGES}


def alphabet_of(colour_letters: str) -> str | None:
    """The language that some colour letters are in; None if they show neither or both."""
    letters = colour_letters.upper()
    english, spanish = "W" in letters, "A" in letters
    return None if english == spanish else "en" if english else "es"


@lru_cache(CACHED_MOVES)
def short_move(move: Move, language: str) -> str:
    """Such as `RBW:Bb12`."""
    if move == PASS:
        return say(language, "pass")
    face, colour, origin, target = move
    plate = f"{plate_letters(face, language)}:" if face else ""
    letter = "" if colour == UNSTATED else LETTERS[language][colour]
    start = "" if origin is None else f"{square_name(origin)}-"
    return f"{plate}{letter}{start}{square_name(target)}"


@lru_cache(CACHED_MOVES)
def _predicate(move: Move, language: str) -> str:
    if move == PASS:
        return say(language, "passes")
    face, colour, origin, target = move
    lays = (
        say(language, "lays", plate=plate_words(face, language), row=row_of(target)) if face else ""
    )
    return lays + say(
        language,
        "puts" if origin is None else "moves",
        colour=COLOUR_NAMES[language][colour],
        origin=None if origin is None else square_name(origin),
        target=square_name(target),
    )


def sentence(move: Move, seat: int, language: str) -> str:
    """Such as `B puts red on a12`, without the full stop."""
    return f"{SEATS[seat]} {_predicate(move, language)}"
