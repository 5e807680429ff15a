"""Moves as whole columns of fields, for the quick readings of JSON and CSV.

Each function raises `Unusual` unless the fields are exactly as plank writes them.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from plank._messages.languages import Language
from plank._notation.letters import COLOUR_NAMES, SEATS
from plank._notation.limits import MAX_DIGITS
from plank._notation.moves import GLYPHS, Glyph, alphabet_of, square_name
from plank._notation.tokens.common import TAG_NAME
from plank._records.game import Branch
from plank._rules.pieces import PASS, UNSTATED, Move

from .move_fields import MARKS_BY_NAME, PLATE_NAMES
from .text.fast_lane import WRITTEN_MOVES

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


def _names(empty: str | None) -> tuple[dict[object, str | None], ...]:
    """For each part of a `Move`, the field that each of its values is written as."""
    squares = _SquareNames({None: empty, PASS.target: empty})
    plates: dict[object, str | None] = {face: name for face, name in PLATE_NAMES.items()}  # noqa: C416
    colours: dict[object, str | None] = dict(enumerate(COLOUR_NAMES["en"]))
    return plates | {None: empty}, colours | {UNSTATED: empty}, squares, squares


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


def seats_from(first: int, count: int, players: int) -> tuple[str, ...]:
    """The seats of so many moves, from the move with this number."""
    skipped = (first - 1) % players
    return tuple((SEATS[:players] * (count // players + 2))[skipped : skipped + count])


def set_signs(branch: Branch, index: int, mark: str | None, glyph: str | None) -> None:
    """Give a move its mark and its glyph. None stands for an empty field."""
    try:
        own_mark = "" if mark is None else MARKS_BY_NAME[mark]
        own_glyph = "" if glyph is None else _GLYPHS[glyph]
    except KeyError:
        raise Unusual from None
    if own_mark == "#":
        if index != len(branch.moves) - 1:
            raise Unusual
        branch.won, own_mark = True, ""
    if own_mark or own_glyph:
        note = branch.own_note(index)
        note.mark, note.glyph = own_mark, own_glyph


@lru_cache(16)
def are_tag_names(names: tuple[str, ...]) -> bool:
    return all(re.fullmatch(TAG_NAME, name) for name in names)
