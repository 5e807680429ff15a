"""Reading a game in the standard form quickly, by `grammar/standard.lark`."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from lark import Token, Transformer

from plank._messages.languages import LANGUAGES, Language
from plank._notation.limits import MAX_DEPTH
from plank._notation.moves import (
    CACHED_MOVES,
    COLOURS_BY_NAME,
    FACES_BY_WORDS,
    alphabet_of,
    as_glyph,
    as_mark,
    predicate,
    read_square,
)
from plank._notation.parsers import Parser, Stopped
from plank._notation.results import read_result
from plank._notation.tags_and_comments import read_comment
from plank._notation.tokens import common, standard
from plank._records.draft import Draft
from plank._records.game import Branch, Note
from plank._records.tags import tag_alphabet
from plank._rules.pieces import PASS, Move

from ..game_text import Notation
from .quick import SIMPLE_TAGS, WRITTEN_MOVES

_COMMENT = re.compile(common.BRACE_COMMENT)
_HEAD = re.compile(
    rf"((?:{standard.TAGS})?)(?:{standard.COMMENTS})?(?:{standard.NUMBER}{standard.SPACES})?"
    rf"(?:({standard.PLATE})|{standard.SEAT} ({standard.SENTENCE}))?"
)
_TURN = re.compile(
    rf"(?:({common.DIGITS})\.++{standard.SPACES})?(?:({standard.SEAT}) )?"
    rf"((?(2){standard.SENTENCE}|{standard.MOVE}))({common.MARK})?"
    rf"({common.GLYPH})?\.?{standard.SPACES}({standard.COMMENTS})?"
)


class _Unusual(Exception):
    """The game needs a closer look."""


class _Line(NamedTuple):
    branch: Branch
    first_number: int | None
    depth: int
    """Of the variations within it."""
    seats: str
    """Those that sentences name, by move. A variation that goes on for longer adds to them."""


def skim_standard(text: str, notation: Notation | None) -> Draft | None:
    """`notation` allows only one kind of move."""
    head = _HEAD.match(text)
    if head is None:
        return None
    tags, in_words = SIMPLE_TAGS.findall(head[1]), bool(head[3])
    if in_words:
        language = next((each for each in LANGUAGES if _written_move(each, head[3])), None)
    else:
        language = tag_alphabet(tags) or alphabet_of(head[2] or "")
    if language is None or notation not in (None, "words" if in_words else "short"):
        return None
    try:
        line, ending = _parser(language, in_words).parse(text)
    except (Stopped, _Unusual, KeyError):
        return None
    score = re.split(r"[\s{]", ending, maxsplit=1)[0]
    line.branch.outro = _comments(ending) if "{" in ending else []
    result = read_result(score) if score else None
    return Draft(
        tags, line.branch, result, language, first_number=line.first_number, seats=line.seats
    )


@cache
def _parser(language: Language, in_words: bool) -> Parser:
    read = partial(_sentence, language) if in_words else WRITTEN_MOVES[language].__getitem__
    return Parser(standard, _Builder(read))


def _sentence(language: Language, text: str) -> Move:
    if move := _written_move(language, text):
        return move
    raise _Unusual


@lru_cache(CACHED_MOVES)
def _written_move(language: Language, text: str) -> Move | None:
    """The move, if a sentence without its seat is just what plank would write for it."""
    parts = text.split(" ")
    face = FACES_BY_WORDS.get(parts[1]) if len(parts) > 1 else None
    colours = [COLOURS_BY_NAME[part] for part in parts if part in COLOURS_BY_NAME]
    squares = [read_square(part) for part in parts if re.fullmatch(standard.SQUARE, part)]
    move = PASS
    if colours and squares:
        move = Move(face, colours[0], squares[0] if len(squares) > 1 else None, squares[-1])
    return move if predicate(move, language) == text else None


def _comments(text: str) -> list[str]:
    return list(map(read_comment, _COMMENT.findall(text)))


class _Builder(Transformer[Token, tuple[_Line, str]]):
    """A method for each rule of the grammar."""

    def __init__(self, read_move: Callable[[str], Move]) -> None:
        self._move = read_move

    def start(self, children: list[Token | _Line]) -> tuple[_Line, str]:
        last = children[-1]
        ending = str(last) if isinstance(last, Token) else ""
        return self.variation(children[:-1] if ending else children), ending

    def variation(self, children: list[Token | _Line]) -> _Line:
        *before, line = children
        assert isinstance(line, _Line)
        if before and isinstance(before[-1], Token) and before[-1].type == "COMMENTS":
            line.branch.intro = _comments(before[-1])
        return line

    def line(self, children: list[Token | _Line]) -> _Line:
        branch, depth = Branch(), 0
        numbers: list[str] = []
        seats: list[str] = []
        other_seats: list[tuple[int, str]] = []
        for child in children:
            if isinstance(child, _Line):
                number = "" if child.first_number is None else str(child.first_number)
                if number != numbers[-1] or child.depth >= MAX_DEPTH:
                    raise _Unusual
                branch.own_note(len(numbers) - 1).variations.append(child.branch)
                depth = max(depth, child.depth + 1)
                if child.seats:
                    other_seats.append((len(numbers) - 1, child.seats))
            elif child.type == "COMMENTS":
                branch.last_comments().extend(_comments(child))
            else:
                self._add_turns(child, branch, numbers, seats)
        named = "".join(seats)
        for index, others in other_seats:
            named += others[len(named) - index :]
            if not named.startswith(others, index):
                raise _Unusual
        if not any(numbers):
            return _Line(branch, None, depth, named)
        first = int(numbers[0][:9] or 0)
        if numbers != list(map(str, range(first, first + len(numbers)))) or len(numbers[-1]) > 9:
            raise _Unusual
        return _Line(branch, first, depth, named)

    def _add_turns(self, turns: str, branch: Branch, numbers: list[str], seats: list[str]) -> None:
        moves, notes, read_move = branch.moves, branch.notes, self._move
        for number, seat, move, mark, glyph, comments in _TURN.findall(turns):
            if branch.won:
                raise _Unusual
            if mark == "#":
                branch.won, mark = True, ""
            if mark or glyph or comments:
                texts = _comments(comments) if comments else []
                notes[len(moves)] = Note(as_mark(mark), as_glyph(glyph), [], texts, [])
            numbers.append(number)
            seats.append(seat)
            moves.append(read_move(move))
