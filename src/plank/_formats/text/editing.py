"""Changing a game in short notation or words where it stands."""

import re
from collections.abc import Iterator

from plank._messages import Language, Place, Span
from plank._notation import SEATS, predicate, sentence, short_move, write_comment
from plank._notation.lookalikes import bare
from plank._notation.tokens import common, slips, words
from plank._records import WrittenBranch, WrittenMove

from ..editing import Change, Field, ListEditor, Part, Turn
from ..game_text import NO_DETAILS, GameText

_END_OF_TURN = re.compile(slips.END_OF_TURN)
_COMMENTS = rf"(?:{common.BLANKS}{common.BRACE_COMMENT})*"
_BETWEEN_TURNS = r"[^\w(){}\[\]#%]*"
"""Spaces, a comma, or the margin of the next line."""
_LONGEST_LABEL = 30
_LONGEST_HEAD = 2000
_WORDS_IN_A_PART = 60
_WORDS_BESIDE = 15


class TextEditor(ListEditor):
    is_running_text = True

    def at(self, place: Place) -> Field:
        start, end = self.span(place)
        return Field(self.text[start:end], (start, end))

    def comment(self, place: Place, text: str) -> list[Change]:
        end = self._after_signs(place)
        return [Change((end, end), f" {write_comment(text)}")]

    def without_result(self, place: Place) -> list[Change]:
        start, end = self.span(place)
        start = self._back_over(rf"\s*(?:(?:{words.RESULT_LABEL})\s*)?", start)
        return [Change((start, end), "")]

    def parts(self) -> Iterator[Part]:
        """The parser gives up after a hundred faults, and each costs it a look at the whole text.

        So each part has only the tags, a few words, and some on either side. No comment is cut.
        """
        text, moves = self.text, bare(self.text)
        starts = [word.start() for word in re.finditer(r"(?<!\S)\S", moves)]
        head = text[: starts[0]] if starts and starts[0] < _LONGEST_HEAD else ""
        edges = [*starts, *[len(text)] * (_WORDS_IN_A_PART + _WORDS_BESIDE)]
        for first in range(0, len(starts), _WORDS_IN_A_PART):
            last = first + _WORDS_IN_A_PART
            start, end = edges[max(0, first - _WORDS_BESIDE)], edges[last + _WORDS_BESIDE]
            shift = start - len(head)
            part = self.game_text._replace(text=head + text[start:end], details=NO_DETAILS)
            yield Part(part, (edges[first] - shift, edges[last] - shift), shift)

    def body(self, claim: WrittenMove) -> Span:
        end = self._after_signs(claim.place)
        comments = re.compile(_COMMENTS).match(self.text, end)
        return self.span(claim.place)[0], comments.end() if comments else end

    def new_body(self, turn: Turn, like: WrittenMove, language: Language) -> str:
        text = short_move(turn.move, language)
        if like.in_words:
            text = predicate(turn.move, language)
            if like.seat is not None and not self._has_seat_before(like):
                text = sentence(turn.move, turn.seat, language)
        stop = "." if self.text[self._after_signs(like.place) - 1] == "." else ""
        return f"{text}{stop} {write_comment(turn.comment)}"

    def added(self, claims: list[WrittenMove], index: int, turn: Turn, body: str) -> Change:
        beside = claims[min(index, len(claims) - 1)]
        if self._has_seat_before(beside):
            body = f"{SEATS[turn.seat]}: {body}"
        if turn.is_numbered:
            body = self._number(claims, turn) + body
        gap = self._gap_before(claims, index, turn)
        if index < len(claims) and not (index and self._gap(claims, index)):
            start = self._start(beside)  # What stands before it belongs to the move before.
            return Change((start, start), body + gap)
        end = self.body(claims[index - 1])[1]
        return Change((end, end), gap + body)

    def removed(self, claims: list[WrittenMove], index: int) -> Change:
        start, end = self._start(claims[index]), self.body(claims[index])[1]
        if gap := self._gap(claims, index):
            return Change((start - len(gap), end), "")
        return Change((start, end + self.text.startswith(" ", end)), "")

    def has_fixed_places(self, line: WrittenBranch) -> bool:
        """A record that is numbered by rounds has. A variation could not follow its move."""
        numbers = [claim.number for claim in line.moves]
        by_rounds = None in numbers or any(claim.ellipsis for claim in line.moves)
        return any(numbers) and by_rounds and not line.variations

    def _after_signs(self, place: Place) -> int:
        end = self.span(place)[1]
        signs = _END_OF_TURN.match(self.text, end)
        return signs.end() if signs else end

    def _back_over(self, pattern: str, end: int) -> int:
        found = re.compile(f"(?:{pattern})\\Z").search(self.text, max(0, end - _LONGEST_LABEL), end)
        return found.start() if found else end

    def _has_seat_before(self, claim: WrittenMove) -> bool:
        return claim.seat is not None and self.span(claim.seat_place) < self.span(
            claim.place[:1] * 2
        )

    def _start(self, claim: WrittenMove) -> int:
        """Of a whole turn, with its number and seat."""
        start = self.span(claim.place)[0]
        if self._has_seat_before(claim):
            start = self._back_over(rf"(?:{words.PLAYER})\s*", self.span(claim.seat_place)[0])
        return start if claim.number is None else min(start, self.span(claim.number_place)[0])

    def _number(self, claims: list[WrittenMove], turn: Turn) -> str:
        """With the space after it, in the style of the others."""
        alike = (each for each in claims if each.number and bool(each.ellipsis) == turn.ellipsis)
        if (model := next(alike, None)) is None:
            return f"{turn.number}{'...' if turn.ellipsis else '.'} "
        text, (_, end) = self.at(model.number_place)
        space = re.compile(common.BLANKS).match(self.text, end)
        return re.sub(common.DIGITS, str(turn.number), text, count=1) + (space[0] if space else " ")

    def _gap_before(self, claims: list[WrittenMove], index: int, turn: Turn) -> str:
        """What stands between the nearest two turns of the same sort."""
        for at in sorted(range(1, len(claims)), key=lambda at: abs(at - index)):
            if (claims[at].number is not None) == turn.is_numbered and (
                gap := self._gap(claims, at)
            ):
                return gap
        return " "

    def _gap(self, claims: list[WrittenMove], index: int) -> str:
        """What stands before a turn, after the previous one. Empty if it is more than a gap."""
        gap = self.text[self.body(claims[index - 1])[1] : self._start(claims[index])]
        return gap if re.fullmatch(_BETWEEN_TURNS, gap) else ""


def editor(game_text: GameText) -> TextEditor:
    return TextEditor(game_text)
