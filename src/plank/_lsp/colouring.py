"""Semantic tokens: which text is a tag, a number, a move, a comment or a result."""

import re
from array import array
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple
from weakref import WeakKeyDictionary

from lsprotocol import types

from plank._formats import GameText, examine
from plank._messages import Place
from plank._notation.tokens import common, standard

from .buffer import Buffer, difference
from .document import Document, Piece, Reading


class Kind(IntEnum):
    TAG = 0
    NUMBER = 1
    MOVE = 2
    COMMENT = 3
    RESULT = 4


LEGEND = types.SemanticTokensLegend(["property", "number", "function", "comment", "keyword"], [])
"""In the order of `Kind`. They are the protocol's own names, for which every theme has colours."""

_STANDARD_TOKEN = re.compile(
    rf"(?P<TAG>{common.TAG})|(?P<NUMBER>{common.DIGITS}\.)|(?P<MOVE>{standard.MOVE})"
    rf"|(?P<COMMENT>{common.BRACE_COMMENT})|(?P<RESULT>{common.RESULT})"
)
_LINE = re.compile(".+")

Token = tuple[int, int, Kind]
"""Its start and end in a game's text."""


class _Encoded(NamedTuple):
    """A game's tokens in the protocol's form, as if the game started the file."""

    data: "array[int]"
    last_line: int
    last_column: int


class Colouring:
    """The tokens of one document. It remembers what it last sent, so as to send only changes."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._encoded: WeakKeyDictionary[Reading, _Encoded] = WeakKeyDictionary()
        self._sent = array("I")
        self._answers = 0

    def whole(self) -> types.SemanticTokens:
        self._renew()
        return types.SemanticTokens(self._sent.tolist(), str(self._answers))

    def since(self, answer: str) -> types.SemanticTokens | types.SemanticTokensDelta:
        if answer != str(self._answers):
            return self.whole()
        old = self._sent
        self._renew()
        start, old_end, new_end = difference(old, self._sent)
        edit = types.SemanticTokensEdit(start, old_end - start, self._sent[start:new_end].tolist())
        return types.SemanticTokensDelta([edit], str(self._answers))

    def within(self, part: types.Range) -> types.SemanticTokens:
        offset = self._document.buffer.offset
        pieces = self._document.pieces_in((offset(part.start), offset(part.end)))
        return types.SemanticTokens(self._data(pieces).tolist())

    def _renew(self) -> None:
        self._sent, self._answers = self._data(self._document.pieces), self._answers + 1

    def _data(self, pieces: list[Piece]) -> "array[int]":
        """Each token is placed from the one before, so only a game's first one has to be moved."""
        buffer, data = self._document.buffer, array("I")
        line = column = 0
        for piece in pieces if self._document.is_notation else ():
            if (encoded := self._encoded.get(piece.reading)) is None:
                encoded = self._encoded[piece.reading] = _encode(piece.reading, buffer)
            if not encoded.data:
                continue
            origin, first = buffer.position(piece.start), len(data)
            data += encoded.data
            if not data[first]:
                data[first + 1] += origin.character - (column if origin.line == line else 0)
            data[first] += origin.line - line
            line = origin.line + encoded.last_line
            column = encoded.last_column + (0 if encoded.last_line else origin.character)
        return data


def _encode(reading: Reading, buffer: Buffer) -> _Encoded:
    text, data = reading.game_text.text, array("I")
    previous = line = column = 0
    for start, end, kind in _line_by_line(text, tokens(reading)):
        lines = text.count("\n", previous, start)
        step = buffer.units(text[text.rfind("\n", previous, start) + 1 or previous : start])
        data.extend((lines, step, buffer.units(text[start:end]), kind, 0))
        previous, line, column = start, line + lines, step if lines else column + step
    return _Encoded(data, line, column)


def _line_by_line(text: str, found: Iterable[Token]) -> Iterator[Token]:
    """Editors take no token that overlaps another, or that has more than one line."""
    done = 0
    for start, end, kind in found:
        for part in _LINE.finditer(text, max(start, done), end):
            yield part.start(), part.end(), kind
        done = max(done, end)


def tokens(reading: Reading) -> list[Token]:
    """In order. A sound game in the standard form needs no syntax tree, which is slow to build."""
    game_text = reading.game_text
    if _is_standard(game_text) and not reading.findings:
        found = _STANDARD_TOKEN.finditer(game_text.text)
        return [(each.start(), each.end(), Kind[str(each.lastgroup)]) for each in found]
    return tokens_in_tree(game_text)


def _is_standard(game_text: GameText) -> bool:
    text = f"{game_text.text.rstrip()}\n"
    return game_text.kind == "plain" or bool(re.fullmatch(standard.NOTED_GAME, text))


def tokens_in_tree(game_text: GameText) -> list[Token]:
    draft = examine(game_text).draft
    if draft is None:
        return []
    places: list[tuple[Place, Kind]] = [(draft.result_place, Kind.RESULT)]
    places += [(stated.place, Kind.RESULT) for stated in draft.worded_results]
    places += [(place, Kind.TAG) for place in draft.tag_places]
    places += [(place, Kind.COMMENT) for place in draft.comment_places]
    branches = [draft.syntax] if draft.syntax else []
    while branches:
        branch = branches.pop()
        branches += [each for variations in branch.variations.values() for each in variations]
        for move in branch.moves:
            places += [(move.number_place, Kind.NUMBER), (move.place, Kind.MOVE)]
    return sorted((int(place[0]), int(place[1]), kind) for place, kind in places if place)
