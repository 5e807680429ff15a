"""Finding where one game ends in short notation or words, even when the game is broken."""

import re

from plank._messages import Fault, Span, _
from plank._notation import MAX_DEPTH, too_deep
from plank._notation.lookalikes import is_parenthesised_remark, is_prose, like_a_tag, like_moves
from plank._notation.tokens import common, score_sheet, slips, words
from plank._notation.tokens import lookalikes as shapes
from plank._records import PLAYER_TAGS

from ..game_text import SplitDetails
from ..splitting import InputState
from .labels import labels_in, read_labels
from .scanner import LOOKAHEAD, NeedMore, Scanner

_TAG_START = re.compile(shapes.TAG_START)
_BLANK_LINE = re.compile(rf"{shapes.BLANK_LINE}\n")
_SIGNATURE = re.compile(common.SIGNATURE)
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
    rf"|(?P<label>\n{common.BLANKS}(?=[*_]*+[^\W\d]{{4}}))"
    rf"|(?P<sign>[{{(\[);])|(?P<result>{_ANY_RESULT}))"
)


class Scan(Scanner):
    """One pass over one game. `end()` is the answer."""

    def __init__(self, text: str, start: int, state: InputState, starts_line: bool) -> None:
        super().__init__(text, start, state, starts_line)
        self._names: set[str] = set()
        self._prose: list[Span] = []
        self._warnings: tuple[Fault, ...] = ()
        self._is_game = True
        self._is_bold = False
        """Whether this game has had notation in bold type."""

    def details(self, game_end: int) -> SplitDetails:
        spans = (span for span in self._prose if span[1] <= game_end)
        prose = tuple((start - self._start, end - self._start) for start, end in spans)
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
            elif after_labels := self._labels_under_tags(at, debris):
                self._prose.append((at, after_labels))
                end, debris = after_labels, True
            else:
                # Text that is nothing like moves is most likely the remains of a tag.
                line = self._line_from(at, 4 * LOOKAHEAD)
                tag = _TAG_START.search(line)
                line = line[: tag.start()] if tag else line
                if like_moves(line) or "{" in line or _RESULT.search(line):
                    return at, False
                end, debris = at + len(line), True
                junk = junk if like_a_tag(line) or is_prose(line) else end
            at = self._interlude(end, prose=False)[0]
        after, prose = self._interlude(previous)
        if after == at and prose and _BLANK_LINE.search(text, previous, prose[0][0]):
            self._prose = [span for span in self._prose if span[0] < previous] + prose
        return at, True

    def _labels_under_tags(self, at: int, follows_label: bool) -> int | None:
        """Straight under the tags, "Result: 1-0" ends a game that has no moves."""
        end = self._labels_end(at) if self._first_on_line(at) else None
        return None if end and not follows_label and _RESULT.search(self._text, at, end) else end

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
                    if prose and (end := self._before_next_sheet(prose[0][0], is_parted=True)):
                        return end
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
            elif found.lastgroup == "label":
                if not depth and at >= cleared and (end := self._before_next_sheet(at)):
                    return end
            elif found[0] == "*" and (bold := self._bold_type(here)):
                at = here + len(bold[0])
                if re.fullmatch(_ANY_RESULT, bold["part"]):
                    if end := self._after_result(here, at, sure=depth == 0 and not self._fault):
                        return end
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

    def _before_next_sheet(self, at: int, is_parted: bool = False) -> int | None:
        """Where a game with no result ends, if the labels here end its sheet or start another.

        `is_parted` says that a blank line stands above them.
        """
        end, above = self._labels_end(at), max(self._start, at - 4 * LOOKAHEAD)
        if not end or (not is_parted and _SIGNATURE.search(self._text, above, at)):
            return None
        line = self._text[at:end]
        first = read_labels(line)[0].tag
        if first == "Result" and re.search(shapes.BARE_RESULT if is_parted else _ANY_RESULT, line):
            return None  # It ends the game as any other result does.
        if first in PLAYER_TAGS and not is_parted and _BLANK_LINE.match(self._line_and_next(end)):
            return None  # Such as "Player A: I give up", which is about this game.
        following = self._interlude(end)[0]
        if self._at_end(following) or not self._starts_game(following, 0, -1):
            return None
        if first != "Result":
            return at
        if is_parted:
            self._prose.append((at, end))
        return end

    def _line_and_next(self, at: int) -> str:
        return self._text[at : at + len(self._line_from(at + 1)) + 2]

    def _bold_type(self, star: int) -> re.Match[str] | None:
        """Notation between stars, unless they could be the ends of two games."""
        if not self._text[star + 1 : star + 2].strip():
            return None
        bold = re.match(shapes.IN_STARS, self._line_from(star, 4 * LOOKAHEAD))
        before = self._text[max(self._start, star - LOOKAHEAD) : star]
        if not (bold and re.match(shapes.LIST_ITEM, bold["part"])) or re.match(
            r"[\w*]", before[-1:]
        ):
            return None
        is_opening = re.match(shapes.FIRST_MOVE, bold["part"]) and re.search(common.SQUARE, bold[0])
        is_numbered = re.search(slips.BEFORE_A_MOVE, before.rpartition("\n")[2])
        follows_game = before.strip() and not is_numbered
        if len(bold["stars"]) == 1 and is_opening and follows_game and not self._is_bold:
            return None
        self._is_bold = True
        return bold

    def _goes_on_below(self, result: int, line_end: int) -> bool:
        """Whether a result stands among a score sheet's numbers, which go on in the next line."""
        below = self._continuation(line_end)
        if not re.match(common.NUMBER, below):
            return False
        line = self._text[max(self._start, result - 2 * LOOKAHEAD) : result].rpartition("\n")[2]
        first, *others = [*_numbers(line), 0]
        is_row = others and others[0] > first + 2 and _numbers(below)[:1] == [first + 1]
        return bool(is_row or re.fullmatch(score_sheet.EMPTY_ROW, below))

    def _is_last_word(self, paragraph: Span, following: int) -> bool:
        """Whether a paragraph between two games may be the result of the first."""
        line = self._text[slice(*paragraph)].lstrip("*")
        stands_alone = _BLANK_LINE.search(self._text, paragraph[1], following)
        return bool(stands_alone and re.fullmatch(_RESULT_IN_WORDS, line))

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
        line_start = self._text.rfind("\n", max(self._start, at - LOOKAHEAD), at) + 1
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
            if self._goes_on_below(start, at):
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
        lead = self._text[max(self._start, result - LOOKAHEAD) : result]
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
            return (prose and self._repeated_result_end(prose[0][0])) or at
        self._prose += prose
        return after

    def _repeated_result_end(self, at: int) -> int | None:
        """Past a Result label under a game's result, unless it is the first label of the next."""
        end = self._labels_end(at)
        if not end or [label.tag for label in read_labels(self._text[at:end])] != ["Result"]:
            return None
        above = (self._text[start:stop] for start, stop in self._prose)
        tags = {label.tag for paragraph in above for label in labels_in(paragraph)}
        is_foot = tags and "Result" not in tags
        if not (is_foot or _BLANK_LINE.match(self._line_and_next(end))):
            return None
        self._prose.append((at, end))
        return end


def _numbers(line: str) -> list[int]:
    found = " ".join(each[0] for each in re.finditer(score_sheet.CELL_NUMBER, line))
    return [int(digits[:9]) for digits in re.findall(common.DIGITS, found)]
