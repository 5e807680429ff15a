"""The quick reader: short notation and words as plank writes them, by `grammar/standard.lark`.

It keeps no places and needs no parser. It gives up at anything else, so that the full grammar has
the last word.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from plank._messages import GAME_START, LANGUAGES, Language
from plank._notation import (
    COLOURS_BY_NAME,
    FACES_BY_LETTERS,
    FACES_BY_WORDS,
    GLYPHS,
    LETTERS,
    MARKS,
    MAX_DEPTH,
    PASS_WORDS,
    RESULTS,
    alphabet_of,
    as_glyph,
    as_mark,
    predicate,
    read_comment,
    read_result,
    read_square,
    read_tag,
)
from plank._notation.tokens import common, lookalikes, standard
from plank._records import Branch, Draft, Note, tag_alphabet
from plank._rules import PASS, UNSTATED, Face, Move

from ..game_text import Notation

_SIMPLE_TAGS = re.compile(r'\[([^ ]++) "([^"]*+)"')
"""The names and values in text that is known to be `SIMPLE_TAG`s."""
_MARKER = re.compile(f"({standard.COLOUR})?(?:({standard.SQUARE})-)?({standard.SQUARE})")
_LANGUAGES = {
    f"{letters}:": language for language in LANGUAGES for letters in FACES_BY_LETTERS[language]
}
"""By the start of a game's first move."""
_SIGNS = {
    mark + glyph: (as_mark(mark), as_glyph(glyph))
    for mark in ("", *MARKS)
    for glyph in ("", *GLYPHS)
}
_ENGLISH_VERBS = ("lays", "puts", "moves", "passes")
_COMMENTS = rf"(?>(?:{common.BRACE_COMMENT}{standard.SPACES})*)"
_NUMBERS = [f"{number}." for number in range(1, 201)]
_MOST_KNOWN = 20_000
"""Written moves of each kind that are remembered. The commonest come first."""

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
        if len(self) < _MOST_KNOWN:
            self[text] = move
        return move


class _Sentences(dict[str, Move]):
    """Moves by a `SENTENCE`. One that plank would not write just so is a `KeyError`."""

    def __init__(self, language: Language) -> None:
        self[predicate(PASS, language)] = PASS
        self._language = language

    def __missing__(self, text: str) -> Move:
        if " " not in text:
            raise KeyError(text)
        words = text.split(" ")
        face, target = FACES_BY_WORDS.get(words[1]), _square(words[-1])
        if words[-3] in COLOURS_BY_NAME:
            move = Move(face, COLOURS_BY_NAME[words[-3]], None, target)
        else:
            move = Move(face, COLOURS_BY_NAME[words[-5]], _square(words[-3]), target)
        if predicate(move, self._language) != text:
            raise KeyError(text)
        if len(self) < _MOST_KNOWN:
            self[text] = move
        return move


WRITTEN_MOVES = {language: _Moves(language) for language in LANGUAGES}
_WRITTEN_SENTENCES = {language: _Sentences(language) for language in LANGUAGES}


def read_plain(text: str) -> Draft | None:
    """The draft of a text that `PLAIN_GAME` matches, which needs no loop over its moves."""
    head_end = text.rfind("]") + 1
    words = text[head_end:].split()
    result = words.pop()
    marked = words[-1][-1] == "#"
    if marked:
        words[-1] = words[-1][:-1]
    numbers = words[::2]
    language = _LANGUAGES.get(words[1][:4])
    if language is None or numbers != _NUMBERS[: len(numbers)]:
        return None
    try:
        moves = list(map(WRITTEN_MOVES[language].__getitem__, words[1::2]))
    except KeyError:
        return None
    tags = _SIMPLE_TAGS.findall(text, 0, head_end)
    draft = Draft(tags, Branch(moves, {}, [], [], marked), read_result(result), language)
    draft.first_number = 1
    return draft


def read_standard(text: str, notation: Notation | None) -> Draft | None:
    """The draft of any game in the standard form. `notation` allows only one kind of move."""
    if ('moves"' in text or "moves”" in text) and re.search(lookalikes.JSON_GAME, text):
        return None
    head = _head().match(text)
    assert head, "all of it is optional"
    draft = Draft(_SIMPLE_TAGS.findall(head["simple_tags"]), Branch())
    if head["other_tags"]:
        draft.tag_places = [GAME_START] * len(draft.tags)
        for found in re.finditer(f"({standard.TAG})|{common.BRACE_COMMENT}", head["other_tags"]):
            if found[1]:
                draft.add_tag(*read_tag(found[1]), GAME_START)
            else:
                draft.main_line.intro.append(read_comment(found[0]))
    in_words = bool(head["verb"])
    if notation not in (None, "words" if in_words else "short"):
        return None
    if in_words:
        draft.language = "en" if head["verb"] in _ENGLISH_VERBS else "es"
    else:
        draft.language = tag_alphabet(draft.tags) or alphabet_of(head["plate"] or "")
    draft.first_number = int(head["number"]) if head["number"] else None
    known = _WRITTEN_SENTENCES if in_words else WRITTEN_MOVES
    tokens = _tokens(in_words).findall(text, head.end())
    try:
        fits = _read_tokens(tokens, known[draft.language] if draft.language else {}, draft)
    except KeyError:
        return None
    return draft if fits and (draft.tags or draft.main_line.moves) else None


@cache
def _head() -> re.Pattern[str]:
    """The tags, with a look at the first move. The rarer kinds of tag are in a group apart."""
    return re.compile(
        rf"(?P<simple_tags>(?>(?:{standard.SIMPLE_TAG}{standard.SPACES})*))"
        rf"(?P<other_tags>(?>(?:{_COMMENTS}{standard.TAG}{standard.SPACES})*))"
        rf"(?={_COMMENTS}(?:(?P<number>{standard.NUMBER})\.++{standard.SPACES}{_COMMENTS})?"
        rf"(?:(?P<plate>{standard.PLATE})|{standard.SEAT} (?P<verb>[a-z]++))?)"
    )


@cache
def _tokens(in_words: bool) -> re.Pattern[str]:
    """A turn's number, comments, seat, move and signs; or else any other token or character."""
    if in_words:
        move = rf"({standard.SEAT}) ({standard.SENTENCE})({standard.SIGNS})\."
    else:
        move = rf"()({standard.MOVE})({standard.SIGNS})"
    number = rf"({standard.NUMBER}){standard.DOTS}{standard.SPACES}(?:(?=\{{)({_COMMENTS}))?"
    return re.compile(
        rf"(?:(?:{number})?{move}{standard.TURN_END}"
        rf"|({common.BRACE_COMMENT}|{standard.RESULT}|(?s:.))){standard.SPACES}"
    )


def _read_tokens(tokens: list[tuple[str, ...]], known: Mapping[str, Move], draft: Draft) -> bool:
    """Fill in a draft's moves and result. False if anything is out of place."""
    branch, is_numbered = draft.main_line, draft.first_number is not None
    moves, expected = branch.moves, draft.first_number or 1
    outer: list[tuple[Branch, int]] = []  # Each with the number of its next move.
    look_up = known.__getitem__  # Faster than brackets, on a subclass of dict.
    seats: dict[int, str] = {}
    is_closed = False  # After a win or the result.
    for number, before, seat, move, signs, other in tokens:
        if move:
            if is_closed or number != (f"{expected}" if is_numbered else ""):
                return False
            if seat and seats.setdefault(expected, seat) != seat:
                return False
            if signs or before:
                mark, glyph = _SIGNS[signs]
                if mark == "#":
                    mark, branch.won, is_closed = "", True, True
                if mark or glyph or before:
                    comments = _comments(before) if before else []
                    branch.notes[len(moves)] = Note(mark, glyph, comments, [], [])
            moves.append(look_up(move))
            expected += 1
        elif other[-1] == "}" and len(other) > 1:
            (branch.outro if draft.result else branch.last_comments()).append(read_comment(other))
        elif draft.result:
            return False
        elif other == "(" and moves and len(outer) < MAX_DEPTH:
            outer.append((branch, expected))
            variations = branch.own_note(len(moves) - 1).variations
            variations.append(branch := Branch())
            moves, expected, is_closed = branch.moves, expected - 1, False
        elif other == ")" and moves and outer:
            branch, expected = outer.pop()
            moves, is_closed = branch.moves, branch.won
        elif other in RESULTS and not outer:
            draft.result, is_closed = read_result(other), True
        else:
            return False
    draft.seats = "".join(seats.values())
    return not outer


def _comments(text: str) -> list[str]:
    return list(map(read_comment, re.findall(common.BRACE_COMMENT, text)))
