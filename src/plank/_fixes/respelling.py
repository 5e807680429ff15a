"""Writing one move in place of another, in its author's style and with the least change."""

import re
from collections.abc import Sequence

from plank._formats.editing import Change, changed
from plank._messages import Language
from plank._notation import COLOUR_NAMES, LETTERS, read_square, square_name
from plank._notation.tokens import common, short, slips, words
from plank._rules import UNSTATED, Move, row_of

_SQUARE = re.compile(common.SQUARE)
_PLATE_ROW = re.compile(f"{slips.BEFORE_A_ROW}({words.PLATE_ROW})")
_COLOUR_WORD = re.compile(rf"(?<![^\W\d]){words.COLOUR_WORD}")
_COLOUR_LETTERS = re.compile(rf"\b{short.COLOUR}{{1,3}}\b")
_COLOUR_NAMES = tuple(map(re.compile, (words.RED, words.WHITE, words.BLUE)))
_ENGLISH = re.compile(words.ENGLISH_COLOUR)


def respelt(typed: str, written: Move, meant: Move, language: Language) -> str | None:
    """`typed` is the text of `written`. None if the two moves have different shapes."""
    if (written.face is None, written.origin is None) != (meant.face is None, meant.origin is None):
        return None
    wanted = [meant.target] if meant.origin is None else [meant.origin, meant.target]
    squares = list(_SQUARE.finditer(typed))[-len(wanted) :]
    if len(squares) < len(wanted):
        return None
    head = typed[: squares[0].start()]
    count = len(written.face or ()) + (written.colour != UNSTATED)
    colours = (*(meant.face or ()), meant.colour)[:count]
    changes = _colour_changes(head, colours, language)
    if changes is None:
        return None
    changes += [
        Change(found.span(), square_like(found[0], square))
        for found, square in zip(squares, wanted, strict=True)
    ]
    if row := _PLATE_ROW.search(head):
        changes.append(Change(row.span(1), str(row_of(meant.target))))
    return changed(typed, changes)


def recoloured(typed: str, colours: Sequence[int], language: Language) -> str | None:
    """A plate or a colour, in letters or in words, with other colours."""
    changes = _colour_changes(typed, colours, language)
    return None if changes is None else changed(typed, changes)


def square_like(typed: str, square: int) -> str:
    return typed if read_square(typed) == square else _in_case_of(typed[0], square_name(square))


def _colour_changes(text: str, colours: Sequence[int], language: Language) -> list[Change] | None:
    """Make these the last colours in a text."""
    spans = [found.span() for found in _COLOUR_WORD.finditer(text)]
    if len(spans) < len(colours):
        runs = [found for found in _COLOUR_LETTERS.finditer(text) if not spans or found[0] != "a"]
        spans += [(at, at + 1) for found in runs for at in range(*found.span())]
    if len(spans) < len(colours):
        return None
    pairs = zip(sorted(spans, reverse=True), reversed(colours), strict=False)
    return [
        Change((start, end), _colour_like(text[start:end], colour, language, text[:start]))
        for (start, end), colour in pairs
    ]


def _colour_like(typed: str, colour: int, language: Language, before: str) -> str:
    if len(typed) == 1:
        return _in_case_of(typed, LETTERS[language][colour])
    if _COLOUR_NAMES[colour].fullmatch(typed):
        return typed
    name = COLOUR_NAMES["en" if _ENGLISH.fullmatch(typed) else "es"][colour]
    if typed[-1] in "aA" or before.lower().rstrip().endswith("ficha"):
        name = re.sub("o$", "a", name)
    return _in_case_of(typed, name)


def _in_case_of(model: str, text: str) -> str:
    return text.upper() if model.isupper() else text.title() if model.istitle() else text.lower()
