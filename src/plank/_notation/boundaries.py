"""Finding where one game ends in short notation or words, even when the game is broken."""

import re

from plank._spelling.faults import MAX_DEPTH, Fault, too_deep

from .patterns import (
    BLANKS,
    COMMENT_BODY,
    FIRST_NUMBER,
    LINE_COMMENT,
    RESULT,
    TAG,
    TAG_NAME,
    TAG_START,
    WHITESPACE,
    is_prose,
    like_a_tag,
    like_moves,
)
from .pieces import Details, Span, Supply

_BLANKS = re.compile(BLANKS)
_WHITESPACE = re.compile(WHITESPACE)
_COMMENT_BODY = re.compile(COMMENT_BODY)
_TAG = re.compile(TAG)
_TAG_START = re.compile(TAG_START)
_TAG_NAME = re.compile(rf"\[{BLANKS}({TAG_NAME})")
_TAG_LINE = re.compile(rf"\n{BLANKS}{TAG}{BLANKS}(?=\n)")
_BLANK_LINE = re.compile(rf"\n{BLANKS}\n")
_QUOTE = re.compile('["“”]')
_RESULT = re.compile(RESULT)
_FIRST_NUMBER = re.compile(FIRST_NUMBER)
_FIRST_MOVE = re.compile(rf"{FIRST_NUMBER}|(?i:[rwba]{{3}}\b|a (?:lays|coloca))")
_LANDMARK = re.compile(
    r"(?=[\n{(\[)*01½dD])"  # Only for speed.
    rf"(?:(?P<blank>\n{BLANKS}(?=\n))|(?P<remark>\n{LINE_COMMENT})|(?P<result>{RESULT})|[{{(\[)])"
)
_LOOKAHEAD = 80
"""Enough characters to tell what starts at a point."""


class NeedMore(Exception):
    """The end of the game is not in the text yet."""


class Scan:
    """One pass over one game. `end()` is the answer."""

    def __init__(self, text: str, start: int, supply: Supply, starts_line: bool) -> None:
        self._text = text
        self._start = start
        self._supply = supply
        self._starts_line = starts_line
        self._names: set[str] = set()
        self._prose: list[Span] = []
        self._fault: Fault | None = None
        self._is_game = True

    def details(self) -> Details:
        prose = tuple((start - self._start, end - self._start) for start, end in self._prose)
        return Details(self._fault, is_game=self._is_game, prose=prose)

    def end(self) -> int:
        """Where the game ends. Raises `NeedMore`."""
        at, self._prose = self._interlude(self._start)
        if self._at_end(at):
            self._is_game = False
            return at
        at, finished = self._head(at)
        return at if finished else self._moves(at)

    # The parts of a game

    def _head(self, at: int) -> tuple[int, bool]:
        """Pass the tags. Returns where that leads, and whether the game ends there."""
        text = self._text
        first = previous = at
        debris = heading = False
        junk = -1  # The end of a line that cannot be part of a tag, or a title.
        while not self._at_end(at):
            if text[at] == "[":
                parted = _BLANK_LINE.search(text, previous, at)
                if junk >= 0 and (not self._names or _BLANK_LINE.search(text, junk, at)):
                    return at, True
                if parted and heading:  # Such as [Round 1], which is no part of the next game.
                    return at, True
                name = _TAG_NAME.match(text, at)
                end = self._tag_end(at)
                key = name[1].lower() if name else ""
                if key in self._names and (debris or parted):
                    return self._before_lead(previous, at), True
                self._names.add(key)
                heading = at == first and not _QUOTE.search(text, at, end)
                previous, debris, junk = end, False, -1
            elif text[at] == "{" or _RESULT.match(text, at):
                return at, False
            else:
                # Text that is nothing like moves is most likely the remains of a tag.
                line = self._line_from(at, 4 * _LOOKAHEAD)
                tag = _TAG_START.search(line)
                line = line[: tag.start()] if tag else line
                if like_moves(line) or "{" in line or _RESULT.search(line):
                    return at, False
                end, debris = at + len(line), True
                junk = junk if like_a_tag(line) or is_prose(line) else end
            at = self._interlude(end, prose=False)[0]
        after, prose = self._interlude(previous)
        if after == at and prose and _BLANK_LINE.search(text, previous, prose[0][0]):
            self._prose += prose
        return at, True

    def _before_lead(self, previous: int, tag: int) -> int:
        """Where a game of tags alone ends: before the title or remark that heads the next."""
        blanks = [found.end() for found in _BLANK_LINE.finditer(self._text, previous, tag)]
        after, prose = self._interlude(previous)
        if after != tag or not blanks:
            return tag
        if prose:
            return prose[0][0]
        return blanks[-1] if self._interlude(blanks[-1], prose=False)[0] == tag else tag

    def _moves(self, at: int) -> int:
        text = self._text
        depth, cleared = 0, at
        opening = -1  # Just after the latest "(", where "1." starts a variation, not a game.
        while found := _LANDMARK.search(text, at):
            here, at = found.span()
            if found.lastgroup == "blank":
                if here >= cleared:
                    cleared, prose = self._interlude(at, prose=depth == 0)
                    if self._at_end(cleared):
                        self._prose += prose
                        return cleared
                    if self._starts_game(cleared, depth, opening):
                        return at
            elif found.lastgroup == "result":
                end = self._after_result(at, sure=depth == 0 and self._fault is None)
                if end is not None:
                    return end
            elif found[0] == "{":
                at = self._comment_end(here) or self._unclosed(here)
            elif found[0] == "(":
                depth, opening = depth + 1, at
                if depth > MAX_DEPTH:
                    self._fail(too_deep(self._place(here)))
            elif found[0] == ")":
                depth = max(0, depth - 1)
            elif found[0] == "[" and self._starts_tag(here):
                return here
        self._at_end(len(text))
        return len(text)

    def _starts_game(self, at: int, depth: int, opening: int) -> bool:
        """Whether what follows a blank line is another game."""
        if self._text[at] == "[":
            return self._starts_tag(at)
        if not _FIRST_NUMBER.match(self._line_from(at)):
            return False
        return depth == 0 or self._interlude(opening, prose=False)[0] != at

    def _after_result(self, at: int, sure: bool) -> int | None:
        """Where the game ends, or None if this is not its result after all."""
        text = self._text
        result_end = at
        while (at := self._blanks_end(at)) < len(text) and text[at] in ",{":
            if text[at] == ",":
                at += 1
            elif end := self._comment_end(at):
                at = end
            else:
                return self._junk_end(self._unclosed(at))

        if at == len(text):
            may_grow = at == result_end and text[at - 1] != "*"
            if self._supply < (Supply.OVERFLOWING if may_grow else Supply.STALLED):
                raise NeedMore
            return at
        if text[at] == "\n":
            return self._with_last_comments(at)
        rest = self._line_from(at)
        if rest[0] == "[" or (_FIRST_MOVE.match(rest) and (sure or rest[0] == "1")):
            return at
        if not sure or re.match(r"[0-9]+[.)…]|(?i:[rwba]?[abc]-?[0-9])", rest):
            return None
        return self._junk_end(at)

    def _junk_end(self, at: int) -> int:
        """The rest of a result's line stays with its game, up to the next game."""
        end = at + len(self._line_from(at, 1 << 16))
        tag = _TAG_START.search(self._text, at, end)
        return tag.start() if tag else end

    def _with_last_comments(self, at: int) -> int:
        """Comments that follow the last game belong to it."""
        if self._blanks_end(at, _WHITESPACE) == len(self._text) and self._supply:
            return at
        if self._supply == Supply.OVERFLOWING:
            return at
        after, prose = self._interlude(at)
        if not self._at_end(after):
            return at
        self._prose += prose
        return after

    # Tokens

    def _interlude(self, at: int, prose: bool = True) -> tuple[int, list[Span]]:
        """Pass spaces, comments and perhaps lines of prose. Returns the paragraphs of prose too."""
        text = self._text
        paragraphs: list[Span] = []
        while (at := self._blanks_end(at, _WHITESPACE)) < len(text):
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
        if text[end : end + 1] not in ("{", "}") and self._supply < Supply.OVERFLOWING:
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
        line = self._line_from(at, 4 * _LOOKAHEAD)
        following = _TAG_START.search(line, 1)
        if not following:
            line = self._line_from(at, len(self._text))  # It may yet prove to be a very long tag.
            following = _TAG_START.search(line, 1)
        line = line[: following.start()] if following else line
        return at + (line.rfind("]") + 1 or len(line))

    def _starts_tag(self, at: int) -> bool:
        line = self._line_from(at)
        return bool(_TAG_START.match(line) or (self._first_on_line(at) and _TAG_NAME.match(line)))

    def _first_on_line(self, at: int) -> bool:
        while at > self._start and _BLANKS.fullmatch(self._text, at - 1, at):
            at -= 1
        return self._text[at - 1] == "\n" if at > self._start else self._starts_line

    def _line_from(self, at: int, most: int = _LOOKAHEAD) -> str:
        """The rest of a line, up to a number of characters."""
        end = self._text.find("\n", at, at + most)
        if end >= 0:
            return self._text[at:end]
        if at + most >= len(self._text):
            patience = Supply.STALLED if most <= 4 * _LOOKAHEAD else Supply.OVERFLOWING
            if self._supply < patience:
                raise NeedMore
        return self._text[at : at + most]

    def _blanks_end(self, at: int, blanks: re.Pattern[str] = _BLANKS) -> int:
        found = blanks.match(self._text, at)
        return found.end() if found else at

    def _at_end(self, at: int) -> bool:
        if at < len(self._text):
            return False
        if self._supply < Supply.ENDED:
            raise NeedMore
        return True

    def _place(self, at: int) -> Span:
        return at - self._start, at - self._start + 1

    def _fail(self, fault: Fault) -> None:
        self._fault = self._fault or fault
