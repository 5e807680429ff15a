"""Parsing one game by `grammar/game.lark`, and going on after each syntax error.

The text that is passed over after an error becomes one token, so that the tree shows the gap.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from lark import Token, Tree

from plank._messages import Fault, Span
from plank._notation import MAX_DEPTH, too_deep
from plank._notation.lookalikes import bare, blanked, is_prose, is_remark, near_a_move
from plank._notation.parsers import END, Parse, Parser, span_of
from plank._notation.tokens import common, game, words
from plank._notation.tokens import lookalikes as shapes

from .diagnosis import diagnose
from .labels import stated_result
from .lexer import UNKNOWN, Lexer

_MOST_STOPS = 100
"""Each costs a look at the whole text."""
_SENTENCE_TOKENS = ("PUTS", "MOVES", "COLOUR_NAME", "PLATE_NAMES", "ON", "FROM", "ROW_WORD")
_ENDINGS = ("RESULT", "WINNER", "LOSER")

_RESULT = rf"(?:{words.RESULT_LABEL}{common.BLANKS})?"
_RESULT_LINE = rf"{_RESULT}(?:{common.RESULT}|{words.WINNER}|{words.LOSER})\W*"
_LAST_SCORE = rf"(?<!\S){_RESULT}(?:{common.SCORES}|{common.UNFINISHED})[.\s]*\Z"


class Parsed(NamedTuple):
    text: str
    titles: tuple[Span, ...]
    tree: Tree[Token]
    errors: list[Fault]
    margins: list[Span]
    set_aside: list[Span]
    """Comments other than those in braces."""

    @property
    def is_in_order(self) -> bool:
        """Whether the main line's numbers never go down."""
        lines = (part for part in self.tree.children if isinstance(part, Tree))
        turns = (turn for line in lines for turn in line.children if isinstance(turn, Tree))
        firsts = (turn.children[0] for turn in turns)
        typed = (each for each in firsts if isinstance(each, Token) and each.type == "NUMBER")
        numbers = [int(digits[:9]) for digits in re.findall(common.DIGITS, " ".join(typed))]
        return numbers == sorted(numbers)


@cache
def _parser() -> Parser:
    return Parser(game)


def parse_game(text: str, prose: tuple[Span, ...], takes_prose: bool = True) -> Parsed:
    """`takes_prose` says whether text after the last move may be kept as a comment."""
    return _Recovery(text, prose, takes_prose).run()


class _Recovery:
    def __init__(self, text: str, prose: tuple[Span, ...], takes_prose: bool) -> None:
        self._text, self._titles = text, prose
        self._takes_prose = takes_prose
        self._lexer = Lexer(text, prose)
        self._parse = Parse(_parser())
        self._errors: list[Fault] = []
        self._broken_tags: list[Span] = []
        self._seen: set[str] = set()
        """The types of all the tokens so far."""
        self._depth = self._stops = 0
        self._reported_until = -1
        """A stop before this offset belongs to the error that has just been reported."""

    def run(self) -> Parsed:
        lexer, parse, at = self._lexer, self._parse, 0
        while True:
            token = lexer.token(at, parse)
            if token.type == UNKNOWN or self._is_out_of_depth(token) or not parse.feed(token):
                at = self._recover(span_of(token)[0])
            elif token.type == END:
                found = parse.result, self._errors, lexer.margins, lexer.set_aside
                return Parsed(self._text, self._titles, *found)
            else:
                at = span_of(token)[1]
                self._seen.add(token.type)
                self._depth += (token.type == "OPEN") - (token.type == "CLOSE")
                if self._depth > MAX_DEPTH:
                    raise too_deep(span_of(token))

    def _is_out_of_depth(self, token: Token) -> bool:
        """The parser would refuse such a token only after it had ended the line before it."""
        if self._depth:
            return token.type in (*_ENDINGS, "RESULT_LABEL", END)
        return token.type == "CLOSE"

    def _recover(self, stop: int) -> int:
        """Deal with a place where the grammar allows nothing that is there. Returns where next."""
        dropped = self._drop_unfinished()
        start = span_of(dropped[0])[0] if dropped else stop
        has_moves = not self._seen.isdisjoint(("MARKER", "SQUARE", "PASS", "PASSES"))
        if self._takes_prose and has_moves and not self._depth and start > self._reported_until:
            has_result = not self._seen.isdisjoint(_ENDINGS)
            if spans := _closing_prose(self._text, start, has_result, self._lexer.prose):
                self._lexer.prose.update(spans)
                return start

        self._stops += 1
        fault = self._diagnosis(stop, dropped)
        is_unclosed = fault.code == "unclosed-variation"
        if is_unclosed or start > self._reported_until:
            if all(fault.place != earlier.place for earlier in self._errors):
                self._errors.append(fault)
        if self._is_in_tag(start):
            return self._skip_tag(start, fault)

        end = stop if is_unclosed else self._resumption(start, stop)
        if dropped or not is_unclosed:
            self._feed_gap(start, end, dropped)
        if is_unclosed or end == len(self._text):
            self._close_variations(end)
        self._reported_until = end if end == stop else -1
        return end

    def _drop_unfinished(self) -> list[Token]:
        """Take back the tokens of a turn that has not been completed, and return them."""
        dropped: list[Token] = []
        while not self._parse.takes("UNREADABLE"):
            last = self._parse.take_back()
            dropped[:0] = last.scan_values(bool) if isinstance(last, Tree) else [last]
        return dropped

    def _diagnosis(self, stop: int, dropped: list[Token]) -> Fault:
        lexer = self._lexer
        # The diagnosis knows comments in braces, so anything else that is no move is hidden.
        hidden = sorted([*lexer.margins, *lexer.set_aside, *self._broken_tags])
        text = blanked(self._text, [span for span in hidden if span[1] <= stop])
        if dropped and dropped[-1].type == "COLOUR_NAME":  # It may be the first of a plate's three.
            plate = re.compile(f"(?:{common.DASH}(?:{words.COLOUR_WORD})?)+").match(text, stop)
            stop = plate.end() if plate and plate[0][-1] == "-" else stop
        kinds = self._seen | {token.type for token in dropped}
        is_worded = not kinds.isdisjoint(_SENTENCE_TOKENS) or (
            "MARKER" not in kinds and re.search(shapes.SENTENCE_START, bare(text)[: stop + 40])
        )
        return diagnose(text, stop, "words" if is_worded else "short", self._text)

    def _is_in_tag(self, start: int) -> bool:
        line = self._text[start : self._lexer.line_end(start)]
        return self._parse.takes("BROKEN_TAG") and bool(re.match(shapes.BROKEN_TAG, line))

    def _skip_tag(self, start: int, fault: Fault) -> int:
        """Pass a broken tag, and the rest of a value that has run on to the next line."""
        text, end = self._text, self._lexer.line_end(start)
        if following := re.compile(shapes.AFTER_A_TAG).search(text, start + 1, end):
            end = following.start()
        elif "]" not in text[start:end]:
            if rest := re.compile(shapes.REST_OF_A_TAG).match(text, end):
                end = rest.end()
        self._broken_tags.append((start, end))
        self._parse.feed(Token("BROKEN_TAG", text[start:end], start, end_pos=end))
        return len(text) if self._stops >= _MOST_STOPS else end

    def _resumption(self, start: int, stop: int) -> int:
        """Where the grammar is likely to fit again, at or after a stop."""
        text = self._text
        if self._stops >= _MOST_STOPS or not self._seen.isdisjoint(_ENDINGS):
            return len(text)
        if text[stop : stop + 1] == ";":
            return self._lexer.line_end(stop)
        is_new = stop > self._reported_until and (start < stop or text[stop : stop + 1] in "()")
        if is_new and self._is_sure_start(stop):
            return stop
        has_had_move = False
        in_sentence = not self._seen.isdisjoint(_SENTENCE_TOKENS)
        for word in re.compile(shapes.WORD).finditer(text, stop):
            if word.start() > stop and self._is_sure_start(word.start()):
                return word.start()
            if word.start() > stop and not in_sentence:
                if re.compile(shapes.SHORT_MOVE).match(text, word.start()):
                    return word.start()
            is_move = near_a_move(word[0]) and bool(re.search(r"[^\W\d].*\d|\d.*[^\W\d]", word[0]))
            if is_move and has_had_move and not in_sentence:
                return word.start()  # A second slip, which gets an error of its own.
            has_had_move |= is_move
            if in_sentence and re.fullmatch(rf"{common.SQUARE}\S*{words.STOP}", word[0]):
                return word.end()
        return len(text)

    def _is_sure_start(self, at: int) -> bool:
        if self._text[at : at + 1] == ")":
            return self._depth > 0
        found = re.compile(shapes.SURE_START).match(self._text, at)
        return bool(found) and not (found and self._depth and found[0][-1] == ")")

    def _feed_gap(self, start: int, end: int, dropped: list[Token]) -> None:
        """The token's text is empty unless the gap may hold the rest of the move before it."""
        is_own_turn = bool(dropped) and dropped[0].type == "NUMBER"
        gap = Token("UNREADABLE", "" if is_own_turn else "?", start, end_pos=end)
        while not self._parse.feed(gap):
            self._parse.take_back()

    def _close_variations(self, at: int) -> None:
        for _ in range(self._depth):
            if not self._parse.feed(Token("CLOSE", "", at, end_pos=at)):
                self._feed_gap(at, at, [])
                self._parse.feed(Token("CLOSE", "", at, end_pos=at))
        self._depth = 0


def _closing_prose(text: str, start: int, has_result: bool, known: Mapping[int, int]) -> list[Span]:
    """The lines of prose from `start` on; none unless the rest is only that, comments and a result.

    `known` has the end of each span that is already known to be prose, by its start.
    """
    if text[start - 1 : start].isalnum() or start in known:  # It is stuck to the last move.
        return []
    rest = blanked(text, sorted(span for span in known.items() if span[0] >= start))
    rest = re.sub(common.MARGIN, lambda found: " " * len(found[0]), rest)
    rest = rest[:start] + bare(rest[start:], "\n")
    score = None if has_result else re.compile(_LAST_SCORE).search(rest, start)
    spans: list[Span] = []
    for found in re.compile(shapes.LINE).finditer(
        rest, start, score.start() if score else len(rest)
    ):
        line = found[0].rstrip()
        if spans and (re.fullmatch(_RESULT_LINE, line) or re.fullmatch("-{2}", line)):
            continue
        is_words = re.search(shapes.SIGN_OF_PROSE, line)
        if not (is_words and is_prose(line) and (is_remark(line) or stated_result(line, []))):
            return []
        spans.append((found.start(), found.start() + len(line)))
    return spans if spans and spans[0][0] == start else []
