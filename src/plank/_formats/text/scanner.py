"""Passing over comments, tags and prose in text that may be broken, or not all there yet."""

import re

from plank._messages import Fault, Span, _
from plank._notation.lookalikes import (
    LONGEST_LINE,
    is_prose,
    is_semicolon_comment,
    is_talk,
    like_moves,
)
from plank._notation.tokens import common
from plank._notation.tokens import lookalikes as shapes

from ..splitting import InputState
from .labels import before_moves, read_labels, starts_with_label

_BLANKS = re.compile(common.BLANKS)
_WHITESPACE = re.compile(common.GAP)
_COMMENT_BODY = re.compile(common.OPEN_COMMENT)
_COMMENT_SIGN = re.compile(f"(?:{common.QUOTING})?{common.COMMENT_SIGN}")
_MARGIN = re.compile(common.MARGIN_SIGNS)
_TAG = re.compile(common.TAG)
_TAG_NAME = re.compile(rf"\[{common.BLANKS}({common.TAG_NAME})")
_TAG_LINE = re.compile(shapes.TAG_LINE)
_TAG_START = re.compile(shapes.TAG_START)
_MOST_FIRST_MOVES = 13
"""More lines than this cannot each lay a plate."""
LOOKAHEAD = 80
"""Enough characters to tell what starts at a point."""

ONE_FORMAT = _("a file holds one format; put the JSON games in a file of their own")


class NeedMore(Exception):
    """The end of the game is not in the text yet."""


class Scanner:
    def __init__(self, text: str, start: int, state: InputState, starts_line: bool) -> None:
        self._text = text
        self._start = start
        self._state = state
        self._starts_line = starts_line
        self._fault: Fault | None = None
        self._is_listed = False
        """Whether a line of this game has begun with a star as a bullet."""

    def _interlude(
        self, at: int, prose: bool = True, signatures: bool = True
    ) -> tuple[int, list[Span]]:
        """Pass spaces, margins, comments and perhaps prose. Returns the paragraphs of prose too."""
        text = self._text
        paragraphs: list[Span] = []
        while (at := self._whitespace_end(at)) < len(text):
            if text[at] in "{;":
                end = self._comment_end(at) if text[at] == "{" else self._semicolon_end(at)
            elif _TAG.match(text, at) or not self._first_on_line(at):
                break
            elif end := self._silent_line_end(at):
                pass
            elif prose and (end := self._prose_end(at, signatures)):
                joined = paragraphs and _BLANKS.fullmatch(text, paragraphs[-1][1] + 1, at)
                is_new = not joined or re.match(common.SIGNATURE, text[at:end])
                paragraphs.append((at if is_new else paragraphs.pop()[0], end))
            else:
                end = self._chat_end(at) or self._margin_end(at)
            if not end:
                break
            at = end
        return at, paragraphs

    def _silent_line_end(self, at: int) -> int | None:
        """Past a line that is a comment, or a margin with nothing but a comment after it."""
        line = self._line_from(at)
        if _COMMENT_SIGN.match(line):
            return at + len(self._line_from(at, len(self._text)))
        margin = None if line[0] == "*" else _MARGIN.match(line)
        if not margin:
            return None
        rest = self._line_from(at + margin.end(), LONGEST_LINE).strip()
        is_silent = not rest or re.fullmatch(common.BRACE_COMMENT, rest)
        return at + margin.end() if is_silent else None

    def _prose_end(self, at: int, signatures: bool) -> int | None:
        start = self._line_from(at)
        if signatures and re.match(common.SIGNATURE, start):
            below = self._line_from(at + len(start) + 1, len(self._text)).strip()
            is_signed = below and is_prose(below) and not _COMMENT_SIGN.match(below)
            return at + len(start) if is_signed else None
        if end := self._labels_end(at):
            return end
        if start[0] == "[" or like_moves(start[:-20]):
            return None  # Without waiting for the end of a line that may hold many games.
        line = self._line_from(at, len(self._text))
        return at + len(line) if is_prose(line) else None

    def _labels_end(self, at: int) -> int | None:
        """None unless a score sheet's labels start here."""
        if self._text[at] == "[" or not starts_with_label(self._line_from(at)):
            return None
        line = self._line_from(at, 4 * LOOKAHEAD)
        labels = line if is_prose(line) else before_moves(line)
        return at + len(labels) if read_labels(labels) else None

    def _semicolon_end(self, at: int) -> int | None:
        """None unless the semicolon starts a comment."""
        line = self._line_from(at, LONGEST_LINE)
        return at + len(line) if is_semicolon_comment(line) else None

    def _chat_end(self, at: int) -> int | None:
        """Past the time and the speaker, and the rest of the line if that is only talk."""
        header = re.match(common.CHAT_HEADER, self._line_from(at, 2 * LOOKAHEAD))
        if not header:
            return None
        message = self._line_from(at + header.end(), LONGEST_LINE + 1)
        return at + header.end() + (len(message) if is_talk(message) else 0)

    def _margin_end(self, at: int) -> int | None:
        margin = _MARGIN.match(self._line_from(at))
        if not margin or (self._text[at] == "*" and not self._is_bullet(at)):
            return None
        return at + margin.end()

    def _is_bullet(self, star: int) -> bool:
        """Whether a star that starts a line is a bullet. If it can be a result, it is that."""
        at = star
        for _line in range(_MOST_FIRST_MOVES):
            line = self._line_from(at)
            margin = _MARGIN.match(line) if line.startswith("*") else None
            item = line[margin.end() :] if margin else ""
            if not re.match(shapes.LIST_ITEM, item):
                return False
            if self._is_listed or not re.match(rf"\[|{shapes.FIRST_MOVE}", item):
                return True
            at = self._whitespace_end(at + len(self._line_from(at, LONGEST_LINE)))
        return False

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
        advice = _("end it with '}}'; inside a comment, write a brace as \\{{ or \\}}")
        message = _("this comment is never closed")
        if re.match(r'\{\s*"', line := self._line_from(at, LONGEST_LINE)) and '"moves"' in line:
            message, advice = _("this looks like a JSON game, in a file of text"), ONE_FORMAT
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
        is_named = self._first_on_line(at) and re.match(shapes.WORD_TAG_OPENING, line)
        return bool(_TAG_START.match(line) or is_named)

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
