"""The fast lane: games in the writer's own form, with no comments, marks or variations.

It gives up at anything else, and at any error or warning, so that the grammar has the last word.
"""

import re
from functools import lru_cache
from operator import itemgetter

from plank._messages.languages import LANGUAGES, Language
from plank._notation.letters import LETTERS, PASS_WORDS
from plank._notation.moves import FACES_BY_LETTERS, read_square
from plank._notation.results import read_result
from plank._notation.tokens import standard
from plank._records.draft import Draft
from plank._records.game import Branch
from plank._rules.pieces import PASS, UNSTATED, Face, Move

SIMPLE_TAGS = re.compile(rf'\[({standard.SIMPLE_NAME}) "({standard.SIMPLE_VALUE})"')
_MARKER = re.compile(f"({standard.COLOUR})?(?:({standard.SQUARE})-)?({standard.SQUARE})")
_LANGUAGES = {
    f"{letters}:": language for language in LANGUAGES for letters in FACES_BY_LETTERS[language]
}
"""By the start of a game's first move."""
_MOST_KNOWN = 12_000
_NUMBERS = [f"{number}." for number in range(1, 201)]


_square = lru_cache(1024)(read_square)


class _Moves(dict[str, Move]):
    """Moves by their exact written form. Anything else is a `KeyError`."""

    def __init__(self, language: Language) -> None:
        self[PASS_WORDS[language]] = PASS
        self._faces = FACES_BY_LETTERS[language]
        self._colours = {None: UNSTATED} | {
            letter: colour for colour, letter in enumerate(LETTERS[language])
        }

    def __missing__(self, text: str) -> Move:
        parts: tuple[Face | None, int, int | None, int]
        plate, colon, marker = str.partition(text, ":")  # A number from JSON is a `TypeError`.
        if colon and ":" not in marker and (rest := self[marker]) is not PASS:
            parts = self._faces[plate], rest[1], rest[2], rest[3]
        elif found := _MARKER.fullmatch(text):
            colour, origin, target = found.groups()
            parts = (
                None,
                self._colours[colour],
                _square(origin) if origin else None,
                _square(target),
            )
        else:
            raise KeyError(text)
        move = tuple.__new__(Move, parts)
        if len(self) < _MOST_KNOWN:  # The commonest come first.
            self[text] = move
        return move


WRITTEN_MOVES = {language: _Moves(language) for language in LANGUAGES}


def read_fast(text: str) -> Draft | None:
    """The draft of a text that the grammar's `PLAIN_GAME` matches, if it is in standard form."""
    head_end = text.rfind("]") + 1
    words = text[head_end:].split()
    result = words.pop()
    marked = words[-1][-1] == "#"
    if marked:
        words[-1] = words[-1][:-1]
    numbers = words[::2]
    if len(numbers) > len(_NUMBERS):
        if numbers != [f"{number}." for number in range(1, len(numbers) + 1)]:
            return None
    elif numbers != _NUMBERS[: len(numbers)]:
        return None
    language = _LANGUAGES.get(words[1][:4])
    if language is None:
        return None
    try:
        found = itemgetter(*words[1::2])(WRITTEN_MOVES[language])
    except KeyError:
        return None
    tags = SIMPLE_TAGS.findall(text, 0, head_end)
    moves = list(found) if len(numbers) > 1 else [found]
    draft = Draft(tags, Branch(moves, {}, [], [], marked), read_result(result), language)
    draft.first_number = 1
    return draft
