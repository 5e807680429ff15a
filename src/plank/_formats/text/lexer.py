"""The next token of a game, among those that the grammar allows at that point.

Most tokens need nothing but their definition in `grammar/`. A few can only be told by what is in
them or around them, and each of those has a method here, named after it.
"""

import re
from collections.abc import Callable, Iterable

from lark import Token

from plank._messages import Span
from plank._notation.lookalikes import (
    is_parenthesised_remark,
    is_semicolon_comment,
    is_talk,
    near_a_move,
)
from plank._notation.parsers import END, Parse, token_at
from plank._notation.tokens import common, game, short, words
from plank._notation.tokens import lookalikes as shapes

UNKNOWN = "UNKNOWN"
"""The type of the empty token that is given where nothing fits."""

# Spaces are passed in bulk, but not those that indent a line, since some tokens start there.
_GAP = re.compile(rf"(?:{common.BLANKS}\n)++|(?<=[^\n]){common.BLANKS}")
_ANY_TOKEN = "|".join(game.TERMINALS.values())
_NEARBY = 1000


class Lexer:
    def __init__(self, text: str, prose: Iterable[Span]) -> None:
        self.text = text
        self.margins: list[Span] = []
        self.set_aside: list[Span] = []
        """Comments other than those in braces."""
        self.prose = dict(prose)
        """The end of each stretch of prose, by its start."""
        self._ends: dict[str, Callable[[re.Match[str], Parse], int | None]] = {
            "MARGIN": self._margin,
            "REMARK": self._remark,
            "SEMICOLON_COMMENT": self._semicolon_comment,
            "SEPARATOR": self._separator,
            "CHAT_PREFIX": self._chat_prefix,
            "RESULT_LABEL": self._result_label,
        }

    def token(self, at: int, parse: Parse) -> Token:
        text = self.text
        while True:
            at = gap.end() if (gap := _GAP.match(text, at)) else at
            if at == len(text):
                return Token(END, "", at, end_pos=at)
            if at in self.prose:
                return self._made("PROSE", at, self.prose[at])
            for name, match in parse.expected(text[at]):
                if found := match(text, at):
                    end = self._ends[name](found, parse) if name in self._ends else found.end()
                    if end is not None:
                        break
            else:
                return Token(UNKNOWN, "", at, end_pos=at)
            if name not in game.IGNORED:
                return self._made(name, at, end)
            # A title may itself begin with the sign of a margin.
            at = next((start for start in range(at, end) if start in self.prose), end)

    def _made(self, name: str, start: int, end: int) -> Token:
        if name in ("PROSE", "REMARK", "SEMICOLON_COMMENT", "CHAT_PREFIX"):
            self.set_aside.append((start, end))
        return token_at(name, self.text, start, end)

    def line_end(self, at: int) -> int:
        end = self.text.find("\n", at)
        return len(self.text) if end < 0 else end

    def _margin(self, found: re.Match[str], parse: Parse) -> int | None:
        text, end = self.text, found.end()
        if not self.margins:
            second_square = rf"{common.BLANKS}{short.TO}{common.GAP}{common.SQUARE}"
            if parse.takes("TO") and re.compile(second_square).match(text, found.start()):
                return None
            is_star = found[0].strip() == "*"
            if is_star and not re.compile(shapes.LIST_ITEM).match(text, end):
                return None
        self.margins.append(found.span())
        return end

    def _remark(self, found: re.Match[str], parse: Parse) -> int | None:
        return found.end() if is_parenthesised_remark(found[0]) else None

    def _semicolon_comment(self, found: re.Match[str], parse: Parse) -> int | None:
        return found.end() if is_semicolon_comment(found[0]) else None

    def _separator(self, found: re.Match[str], parse: Parse) -> int | None:
        """A semicolon separates only if no prose follows it, which might be about the moves."""
        if found[0] != ";":
            return found.end()
        text, at = self.text, found.end()
        while at < len(text) and text[at] not in ";\n":
            token = re.compile(_ANY_TOKEN).match(text, at)
            word = token or re.compile(shapes.WORD).match(text, at)
            if not (word and (token or near_a_move(word[0]))):
                return None
            at = word.end()
        return found.end()

    def _chat_prefix(self, found: re.Match[str], parse: Parse) -> int | None:
        end = self.line_end(found.end())
        return end if is_talk(self.text[found.end() : end]) else found.end()

    def _result_label(self, found: re.Match[str], parse: Parse) -> int | None:
        """With no result after it, it may still be a score sheet's label."""
        gap = f"(?:{common.MARGIN}|{common.BLANK}|\n)*?"
        result = re.compile(f"{gap}(?:{common.RESULT}|{words.WINNER}|{words.LOSER})")
        return found.end() if result.match(self.text, found.end(), found.end() + _NEARBY) else None
