"""Finding where one game ends in short notation or words, even when the game is broken."""

import re

from plank._messages.findings import Fault, Span
from plank._messages.translation import _
from plank._notation.limits import MAX_DEPTH, too_deep
from plank._notation.lookalikes import (
    LONGEST_LINE,
    is_parenthesised_remark,
    is_prose,
    is_semicolon_comment,
    is_talk,
    like_a_tag,
    like_moves,
)
from plank._notation.tokens import common, words
from plank._notation.tokens import lookalikes as shapes

from ..game_text import SplitDetails
from ..splitting import InputState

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
_LOOKAHEAD = 80
"""Enough characters to tell what starts at a point."""

_BLANK_LINE = re.compile(rf"{shapes.BLANK_LINE}\n")
_QUOTE = re.compile(common.QUOTE)
_RESULT = re.compile(shapes.BARE_RESULT)
_FIRST_NUMBER = re.compile(shapes.FIRST_NUMBER)
_LATER_MOVE = re.compile(shapes.LATER_MOVE)
_ANY_RESULT = f"{common.RESULT}|{words.WINNER}|{words.LOSER}"
_RESULT_IN_WORDS = (
    rf"(?:{words.RESULT_LABEL}{common.BLANKS})?(?:{_ANY_RESULT}|{words.NAMED_WINNER})\W*"
)
_LANDMARK = re.compile(
    r"(?:(?<!\w)|(?=[^\w ]))(?! )(?:"  # Only for speed: nothing starts inside a word.
    rf"(?P<blank>{shapes.BLANK_LINE})|(?P<comment>\n{common.LINE_COMMENT})"
    rf"|(?P<chat>\n{common.BLANKS}(?={common.CHAT_HEADER}))"
    rf"|(?P<sign>[{{(\[);])|(?P<result>{_ANY_RESULT}))"
)


class NeedMore(Exception):
    """The end of the game is not in the text yet."""


class _Scanner:
    """Passes over comments, tags and prose in text that may be broken, or not all there yet."""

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
        if start[0] == "[" or like_moves(start[:-20]):
            return None  # Without waiting for the end of a line that may hold many games.
        line = self._line_from(at, len(self._text))
        return at + len(line) if is_prose(line) else None

    def _semicolon_end(self, at: int) -> int | None:
        """None unless the semicolon starts a comment."""
        line = self._line_from(at, LONGEST_LINE)
        return at + len(line) if is_semicolon_comment(line) else None

    def _chat_end(self, at: int) -> int | None:
        """Past the time and the speaker, and the rest of the line if that is only talk."""
        header = re.match(common.CHAT_HEADER, self._line_from(at, 2 * _LOOKAHEAD))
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

    def _line_from(self, at: int, most: int = _LOOKAHEAD) -> str:
        """The rest of a line, up to a number of characters."""
        end = self._text.find("\n", at, at + most)
        if end >= 0:
            return self._text[at:end]
        if at + most >= len(self._text):
            patience = InputState.STALLED if most <= 4 * _LOOKAHEAD else InputState.OVERFLOWING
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


class Scan(_Scanner):
    """One pass over one game. `end()` is the answer."""

    def __init__(self, text: str, start: int, state: InputState, starts_line: bool) -> None:
        super().__init__(text, start, state, starts_line)
        self._names: set[str] = set()
        self._prose: list[Span] = []
        self._warnings: tuple[Fault, ...] = ()
        self._is_game = True

    def details(self) -> SplitDetails:
        prose = tuple((start - self._start, end - self._start) for start, end in self._prose)
        return SplitDetails(self._fault, self._warnings, self._is_game, prose)

    def end(self) -> int:
        """Where the game ends. Raises `NeedMore`."""
        self._is_listed = True  # A star cannot be a result before there is a game.
        at, self._prose = self._interlude(self._start)
        self._is_listed = self._text[self._start : at].rstrip().endswith("*")
        if self._at_end(at):
            self._is_game = False
            return at
        at, finished = self._head(at)
        return at if finished else self._moves(at)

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
                key, end = self._tag_name(at), self._tag_end(at)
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
        depth, cleared, has_last_word = 0, at, False
        opening = -1  # Just after the latest "(", where "1." starts a variation, not a game.
        while found := _LANDMARK.search(text, at):
            here, at = found.span()
            if found.lastgroup == "blank":
                if here >= cleared:
                    cleared, prose = self._interlude(at, prose=depth == 0, signatures=False)
                    if prose and re.search(shapes.LIKE_AN_ENDING, text[slice(*prose[0])]):
                        continue  # Such as "B resigns 1-0": the game's own text, and no title.
                    if prose and not has_last_word and self._is_last_word(prose[0], cleared):
                        self._prose.append(prose[0])
                        has_last_word = True
                        cleared = at = prose[0][1]
                        continue
                    if self._at_end(cleared):
                        self._prose += prose
                        return cleared
                    if self._starts_game(cleared, depth, opening):
                        return at
            elif found.lastgroup == "chat":
                at = self._chat_end(at) or at
            elif found[0] == ";":
                at = self._semicolon_end(here) or at
            elif found[0] == "(" and (end := self._remark_end(here)):
                at = end
            elif found[0] == "*" and self._first_on_line(here) and self._is_bullet(here):
                self._is_listed = True
            elif found.lastgroup == "result":
                end = self._after_result(here, at, sure=depth == 0 and self._fault is None)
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
                self._mind_late_result(here)
                return self._before_margin(here)
        self._at_end(len(text))
        return len(text)

    def _is_last_word(self, paragraph: Span, following: int) -> bool:
        """Whether a paragraph between two games may be the result of the first."""
        stands_alone = _BLANK_LINE.search(self._text, paragraph[1], following)
        return bool(stands_alone and re.fullmatch(_RESULT_IN_WORDS, self._text[slice(*paragraph)]))

    def _remark_end(self, at: int) -> int | None:
        """None unless the parenthesis starts a remark."""
        body = re.compile(common.OPEN_REMARK).match(self._text, at)
        end = body.end() if body else at
        if end == len(self._text) and self._state < InputState.STALLED:
            raise NeedMore
        is_closed = self._text[end : end + 1] == ")"
        return end + 1 if is_closed and is_parenthesised_remark(self._text[at : end + 1]) else None

    def _before_margin(self, at: int) -> int:
        """A margin goes with what stands after it."""
        line_start = self._text.rfind("\n", max(self._start, at - _LOOKAHEAD), at) + 1
        margin = line_start and re.compile(common.MARGIN).match(self._text, line_start)
        is_result = "*" in self._text[line_start:at] and not self._is_listed
        return line_start if margin and margin.end() == at and not is_result else at

    def _mind_late_result(self, tag: int) -> None:
        """Warn of a Result tag straight after the moves, which belongs to the next game."""
        name = self._tag_name(tag)
        if name in ("result", "resultado") and not _BLANK_LINE.search(
            self._text, max(self._start, tag - 3), tag
        ):
            message = _("a Result tag follows these moves, so it starts the next game")
            advice = _("if it is this game's, move it above the moves")
            place = tag - self._start, tag - self._start
            self._warnings = (Fault("late-tag", message, place, advice),)

    def _starts_game(self, at: int, depth: int, opening: int) -> bool:
        """Whether what follows a blank line is another game."""
        if self._text[at] == "[":
            return self._starts_tag(at)
        if not _FIRST_NUMBER.match(self._line_from(at)):
            return False
        return depth == 0 or self._interlude(opening, prose=False)[0] != at

    def _after_result(self, start: int, at: int, sure: bool) -> int | None:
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
            if self._state < (InputState.OVERFLOWING if may_grow else InputState.STALLED):
                raise NeedMore
            return at
        if text[at] == "\n":
            if self._in_remark(start) and like_moves(self._continuation(at)):
                return None
            is_named = not re.match(common.RESULT, text[start:result_end])
            if is_named and re.fullmatch(_RESULT_IN_WORDS, self._continuation(at)):
                return None  # Such as "Gana A", with "1-0" under it.
            return self._with_last_comments(at)
        rest = self._line_from(at)
        if rest[0] == "[" or (re.match(shapes.FIRST_MOVE, rest) and (sure or rest[0] == "1")):
            return at
        if not sure or _LATER_MOVE.match(rest):
            return None
        end = self._junk_end(at)
        following = self._continuation(end)
        if _LATER_MOVE.match(following) or (self._in_remark(start) and like_moves(following)):
            return None
        return end

    def _in_remark(self, result: int) -> bool:
        """Whether a result seems to be part of something else, as in "heading for a draw"."""
        lead = self._text[max(self._start, result - _LOOKAHEAD) : result]
        lead = re.split(r"[\n}\]]", lead)[-1]
        return not re.search(shapes.BEFORE_A_RESULT, lead)

    def _continuation(self, at: int) -> str:
        """The line after the line break at `at`, unless it starts like a game."""
        line = self._line_from(at + 1).strip() if self._text[at : at + 1] == "\n" else ""
        return "" if line.startswith(("[", "{", "#")) or _FIRST_NUMBER.match(line) else line

    def _junk_end(self, at: int) -> int:
        """The rest of a result's line stays with its game, up to the next game."""
        end = at + len(self._line_from(at, 1 << 16))
        tag = _TAG_START.search(self._text, at, end)
        return tag.start() if tag else end

    def _with_last_comments(self, at: int) -> int:
        """Comments that follow the last game belong to it."""
        if self._whitespace_end(at) == len(self._text) and self._state:
            return at
        if self._state == InputState.OVERFLOWING:
            return at
        after, prose = self._interlude(at)
        if not self._at_end(after):
            return at
        self._prose += prose
        return after
