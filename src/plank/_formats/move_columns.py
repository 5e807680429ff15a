"""Moves as whole columns of fields, for the quick readings of JSON and CSV.

Each function raises `Unusual` unless the fields are exactly as plank writes them.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress, count
from typing import Any

from plank._messages import Language
from plank._notation import COLOUR_NAMES, GLYPHS, MAX_DIGITS, SEATS, Glyph, alphabet_of, square_name
from plank._notation.tokens.common import TAG_NAME
from plank._records import Branch
from plank._rules import PASS, UNSTATED, Move

from .move_fields import MARKS_BY_NAME, PLATE_NAMES
from .text.quick import WRITTEN_MOVES

_MOST_SQUARES = 1000
_GLYPHS: dict[str, Glyph] = {glyph: glyph for glyph in GLYPHS}


class Unusual(Exception):
    """The game needs the close reading."""


class _SquareNames(dict[object, str | None]):
    def __missing__(self, square: int) -> str:
        name = square_name(square)
        if len(self) < _MOST_SQUARES:
            self[square] = name
        return name


def _names(empty: str | None) -> tuple[dict[Any, str | None], ...]:
    """For each part of a `Move`, the field that each of its values is written as."""
    squares = _SquareNames({None: empty, PASS.target: empty})
    colours = {**dict(enumerate(COLOUR_NAMES["en"])), UNSTATED: empty}
    return {**PLATE_NAMES, None: empty}, colours, squares, squares


_NAMES = {empty: _names(empty) for empty in (None, "")}


def language_of(first_move: str) -> Language:
    if first_move[3:4] == ":" and (language := alphabet_of(first_move[:3])):
        return language
    raise Unusual


def moves_of(written: Iterable[str], language: Language) -> list[Move]:
    try:
        return list(map(WRITTEN_MOVES[language].__getitem__, written))
    except KeyError:
        raise Unusual from None


def check_fields(
    moves: list[Move], columns: Sequence[tuple[object, ...] | None], empty: str | None
) -> None:
    """`columns` are the plates, colours, origins and targets, each None if there is none."""
    parts = zip(*moves, strict=True)
    for column, names, values in zip(columns, _NAMES[empty], parts, strict=True):
        if column and column != tuple(map(names.__getitem__, values)):
            raise Unusual


def check_numbers(numbers: tuple[object, ...], first: int) -> None:
    end = first + len(numbers)
    if type(numbers[0]) is not int or first < 1 or end > 10**MAX_DIGITS:
        raise Unusual
    if numbers != tuple(range(first, end)):
        raise Unusual


def seats_from(first: int, size: int, players: int) -> tuple[str, ...]:
    """The seats of so many moves, from the move with this number."""
    skipped = (first - 1) % players
    return tuple((SEATS[:players] * (size // players + 2))[skipped : skipped + size])


def filled(column: tuple[object, ...], empty: object) -> list[int]:
    """The indexes of a column's fields that are not empty."""
    indexes = list(compress(count(), column))
    if len(indexes) + column.count(empty) != len(column):
        raise Unusual
    return indexes


def set_signs(
    branch: Branch, marks: tuple[str, ...], glyphs: tuple[str, ...], empty: str | None
) -> None:
    try:
        for index in filled(marks, empty):
            if (mark := MARKS_BY_NAME[marks[index]]) != "#":
                branch.own_note(index).mark = mark
            elif index == len(marks) - 1:
                branch.won = True
            else:
                raise Unusual
        for index in filled(glyphs, empty):
            branch.own_note(index).glyph = _GLYPHS[glyphs[index]]
    except KeyError:
        raise Unusual from None


@lru_cache(16)
def are_tag_names(names: tuple[str, ...]) -> bool:
    return all(re.fullmatch(TAG_NAME, name) for name in names)
