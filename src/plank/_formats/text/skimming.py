"""Reading a game in the standard form quickly, by `grammar/standard.lark`."""

import re
from functools import cache
from typing import NamedTuple

from lark import Token, Transformer

from plank._messages.languages import Language
from plank._notation.limits import MAX_DEPTH
from plank._notation.moves import alphabet_of, as_glyph, as_mark
from plank._notation.parsers import Parser, Stopped
from plank._notation.results import read_result
from plank._notation.tags_and_comments import read_comment
from plank._notation.tokens import common, standard
from plank._records.draft import Draft
from plank._records.game import Branch, Note
from plank._records.tags import tag_alphabet

from .fast_lane import SIMPLE_TAGS, WRITTEN_MOVES

_COMMENT = re.compile(common.BRACE_COMMENT)
_HEAD = re.compile(
    rf"((?:{standard.TAGS})?)(?:{standard.COMMENTS})?(?:{standard.NUMBER}{standard.SPACES})?"
    rf"((?:{standard.PLATE})?)"
)
_TURN = re.compile(
    rf"(?:({common.DIGITS})\.++{standard.SPACES})?({standard.MOVE})({common.MARK})?"
    rf"({common.GLYPH})?{standard.SPACES}({standard.COMMENTS})?"
)


class _Unusual(Exception):
    """The game needs a closer look."""


class _Line(NamedTuple):
    branch: Branch
    first_number: int | None
    depth: int
    """Of the variations within it."""


def skim_standard(text: str) -> Draft | None:
    head = _HEAD.match(text)
    tags = SIMPLE_TAGS.findall(head[1]) if head else []
    language = tag_alphabet(tags) or (alphabet_of(head[2]) if head else None)
    if language is None:
        return None
    try:
        line, ending = _parser(language).parse(text)
    except (Stopped, _Unusual, KeyError):
        return None
    score = re.split(r"[\s{]", ending, maxsplit=1)[0]
    line.branch.outro = _comments(ending) if "{" in ending else []
    result = read_result(score) if score else None
    return Draft(tags, line.branch, result, language, first_number=line.first_number)


@cache
def _parser(language: Language) -> Parser:
    return Parser(standard, _Builder(language))


def _comments(text: str) -> list[str]:
    return list(map(read_comment, _COMMENT.findall(text)))


class _Builder(Transformer[Token, tuple[_Line, str]]):
    """A method for each rule of the grammar."""

    def __init__(self, language: Language) -> None:
        self._move = WRITTEN_MOVES[language].__getitem__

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
        for child in children:
            if isinstance(child, _Line):
                number = "" if child.first_number is None else str(child.first_number)
                if number != numbers[-1] or child.depth >= MAX_DEPTH:
                    raise _Unusual
                branch.own_note(len(numbers) - 1).variations.append(child.branch)
                depth = max(depth, child.depth + 1)
            elif child.type == "COMMENTS":
                branch.last_comments().extend(_comments(child))
            else:
                self._add_turns(child, branch, numbers)
        if not any(numbers):
            return _Line(branch, None, depth)
        first = int(numbers[0][:9] or 0)
        if numbers != list(map(str, range(first, first + len(numbers)))) or len(numbers[-1]) > 9:
            raise _Unusual
        return _Line(branch, first, depth)

    def _add_turns(self, turns: str, branch: Branch, numbers: list[str]) -> None:
        moves, notes, read_move = branch.moves, branch.notes, self._move
        for number, move, mark, glyph, comments in _TURN.findall(turns):
            if branch.won:
                raise _Unusual
            if mark == "#":
                branch.won, mark = True, ""
            if mark or glyph or comments:
                texts = _comments(comments) if comments else []
                notes[len(moves)] = Note(as_mark(mark), as_glyph(glyph), [], texts, [])
            numbers.append(number)
            moves.append(read_move(move))
