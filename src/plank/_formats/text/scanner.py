"""Passing over comments, tags and prose in text that may be broken, or not all there yet."""

import re

from plank._messages.faults import Fault, Span
from plank._notation.patterns import (
    BLANKS,
    COMMENT_BODY,
    TAG,
    TAG_NAME,
    TAG_START,
    WHITESPACE,
    is_prose,
    like_moves,
)

from ..splitting import InputState

_BLANKS = re.compile(BLANKS)
_WHITESPACE = re.compile(WHITESPACE)
_COMMENT_BODY = re.compile(COMMENT_BODY)
_TAG = re.compile(TAG)
_TAG_NAME = re.compile(rf"\[{BLANKS}({TAG_NAME})")
_TAG_LINE = re.compile(rf"\n{BLANKS}{TAG}{BLANKS}(?=\n)")
_TAG_START = re.compile(TAG_START)
LOOKAHEAD = 80
"""Enough characters to tell what starts at a point."""


class NeedMore(Exception):
    """The end of the game is not in the text yet."""


class Scanner:
    def __init__(self, text: str, start: int, state: InputState, starts_line: bool) -> None:
        self._text = text
        self._start = start
        self._state = state
        self._starts_line = starts_line
        self._fault: Fault | None = None

    def _interlude(self, at: int, prose: bool = True) -> tuple[int, list[Span]]:
        """Pass spaces, comments and perhaps lines of prose. Returns the paragraphs of prose too."""
        text = self._text
        paragraphs: list[Span] = []
        while (at := self._whitespace_end(at)) < len(text):
            if text[at] == "{":
                if not (end := self._comment_end(at)):
                    break
            elif text[at] == "[" or not (prose or text[at] == "#") or not self._first_on_line(at):
                break
            elif text[at] == "#":
                end = at + len(self._line_from(at, len(text)))
            elif like_moves(self._line_from(at)[:-20]):
                break  # Without waiting for the end of a line that may hold many games.
            elif is_prose(line := self._line_from(at, len(text))):
                end = at + len(line)
                joined = paragraphs and _BLANKS.fullmatch(text, paragraphs[-1][1] + 1, at)
                paragraphs.append((paragraphs.pop()[0] if joined else at, end))
            else:
                break
            at = end
        return at, paragraphs

    def _comment_end(self, at: int) -> int | None:
        """None if the comment is never closed."""
        text = self._text
        body = _COMMENT_BODY.match(text, at)
        end = body.end() if body else at
        if _TAG_LINE.search(text, at, end):
            return None
        if text[end : end + 1] not in ("{", "}") and self._state < InputState.OVERFLOWING:
            raise NeedMore
        return end + 1 if text[end : end + 1] == "}" else None

    def _unclosed(self, at: int) -> int:
        advice = "end it with '}'; inside a comment, write a brace as \\{ or \\}"
        message = "this comment is never closed"
        self._fail(Fault("unclosed-comment", message, self._place(at), advice))
        return at + 1

    def _tag_end(self, at: int) -> int:
        """The end of a tag, or the likeliest end of a broken one."""
        if found := _TAG.match(self._text, at):
            return found.end()
        line = self._line_from(at, 4 * LOOKAHEAD)
        following = _TAG_START.search(line, 1)
        if not following:
            line = self._line_from(at, len(self._text))  # It may yet prove to be a very long tag.
            following = _TAG_START.search(line, 1)
        line = line[: following.start()] if following else line
        return at + (line.rfind("]") + 1 or len(line))

    def _tag_name(self, at: int) -> str:
        name = _TAG_NAME.match(self._text, at)
        return name[1].lower() if name else ""

    def _starts_tag(self, at: int) -> bool:
        line = self._line_from(at)
        return bool(_TAG_START.match(line) or (self._first_on_line(at) and _TAG_NAME.match(line)))

    def _first_on_line(self, at: int) -> bool:
        while at > self._start and _BLANKS.fullmatch(self._text, at - 1, at):
            at -= 1
        return self._text[at - 1] == "\n" if at > self._start else self._starts_line

    def _line_from(self, at: int, most: int = LOOKAHEAD) -> str:
        """The rest of a line, up to a number of characters."""
        end = self._text.find("\n", at, at + most)
        if end >= 0:
            return self._text[at:end]
        if at + most >= len(self._text):
            patience = InputState.STALLED if most <= 4 * LOOKAHEAD else InputState.OVERFLOWING
            if self._state < patience:
                raise NeedMore
        return self._text[at : at + most]

    def _blanks_end(self, at: int, blanks: re.Pattern[str] = _BLANKS) -> int:
        found = blanks.match(self._text, at)
        return found.end() if found else at

    def _whitespace_end(self, at: int) -> int:
        return self._blanks_end(at, _WHITESPACE)

    def _at_end(self, at: int) -> bool:
        if at < len(self._text):
            return False
        if self._state < InputState.ENDED:
            raise NeedMore
        return True

    def _place(self, at: int) -> Span:
        return at - self._start, at - self._start + 1

    def _fail(self, fault: Fault) -> None:
        self._fault = self._fault or fault
