"""The changes to a record's text that might fix one fault: in its moves, its labels or its result.

A label is a move's number or its seat.
"""

import re
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Literal, get_args

from plank._formats.editing import Change, Editor, Field, Turn
from plank._messages import Fault, Language, Place
from plank._notation import LETTERS, sentence, short_move, wins
from plank._notation.tokens import slips as shapes
from plank._records import Draft, WrittenMove, nearest_moves
from plank._rules import (
    PASS,
    Move,
    Position,
    Rule,
    column_of,
    row_of,
    side_of,
    square_at,
    with_colour,
)

from .advice import Suggestion, comment_on
from .explanations import (
    Explanation,
    Kind,
    Line,
    Moves,
    Typed,
    explain,
    likeliest,
    lines_missed,
    move_at,
    play_on,
    slips,
    statements,
)
from .respelling import recoloured, respelt, square_like

THE_END = sys.maxsize
"""An offset beyond any text."""
MOST_FIXES = 10
LABEL_CODES = ("move-number", "wrong-seat")

_WITH_COLOUR = re.compile(shapes.MOVE_WITH_COLOUR)
_CAPITAL_COLUMN = re.compile(shapes.CAPITAL_COLUMN)
_MOST_WRONG_LABELS = 3
"""In a row, that are taken for slips."""
_IN_MOVES: tuple[Kind, ...] = ("doubled", "swapped", "slip", "dropped")


@dataclass(eq=False)
class Candidate:
    """A fix that has been thought of, but not yet judged by reading the game with it."""

    suggestion: Suggestion
    changes: tuple[Change, ...]
    """Empty if it cannot be written down."""
    place: Place
    """Of what it replaces."""
    standing: Literal["fits", "guess", "ruled out"] = "fits"
    """A guess may be suggested, but is never applied. One that is ruled out needs no trial."""
    is_rival: bool = False
    """Whether it may be what was meant, even if it cannot be written down or fails its trial."""
    moves: Moves | None = None
    """The main line as it must then read, if that is known."""
    enough: int = THE_END
    """How far the text must then be free of errors."""


def candidates_for(
    editor: Editor, draft: Draft | None, fault: Fault, agreed: Collection[Moves] = ()
) -> list[Candidate]:
    """The likeliest first. `agreed` has the games that other copies allow, if that is known."""
    if not (place := place_of(draft, fault)):
        return []
    search = Search(editor, *place, agreed)
    if fault.code in LABEL_CODES:
        return search.for_label(fault)
    if fault.code in ("result-mismatch", "result-unfinished"):
        return search.for_result(fault)
    if fault.code in ("no-line", "copies-differ"):
        return search.for_valid_game()
    return search.for_move(fault)


def place_of(draft: Draft | None, fault: Fault) -> tuple[Line, int] | None:
    """The line and index up to which a fault's explanation is looked for, if it can have one."""
    if fault.code in (*get_args(Rule), "move-mismatch", *LABEL_CODES):
        return move_at(draft, fault.place)
    if fault.code in ("result-mismatch", "result-unfinished", "no-line", "copies-differ"):
        # A reader may find fault with a result before the tags and the moves have been checked.
        if draft and draft.syntax and len(draft.errors) <= 1 and not draft.has_broken_tag:
            return Line(draft, draft.syntax), len(draft.syntax.moves)
    return None


def typed_around(draft: Draft | None, fault: Fault) -> tuple[Typed, int] | None:
    """The line and index of a game's first fault if it is in the moves, even in unreadable ones."""
    if place := place_of(draft, fault):
        return place[0].typed(), place[1]
    if not (draft and draft.syntax and fault.code == "syntax") or draft.has_broken_tag:
        return None
    index = draft.syntax.sound_until
    if index is None or any(each.code != "syntax" for each in draft.errors):
        return None
    return Line(draft, draft.syntax).typed(), index


class Search:
    """For a fault at one index of a line. The index after its last move stands for its end."""

    def __init__(
        self, editor: Editor, line: Line, index: int, agreed: Collection[Moves] = ()
    ) -> None:
        self._editor, self._line, self._index, self._agreed = editor, line, index, agreed
        self._language: Language = line.draft.language or "en"
        self.typed: Typed = line.typed()

    def position(self) -> Position:
        """Before the move at fault."""
        return self.typed.start.after(self.typed.moves[: self._index])

    def _chosen(self, explanations: list[Explanation]) -> list[Explanation]:
        if self._agreed and self._line.fork is None and self.typed.is_whole:
            return [each for each in explanations if self.typed.played(each) in self._agreed]
        return likeliest(self.typed, explanations)

    def candidates(self, explanations: list[Explanation]) -> list[Candidate]:
        """Past the first few, only a slip is written down, since a trial may rule it out."""
        return [
            self._slip(each) if each.kind == "slip" else self._rearranged(each, rank < MOST_FIXES)
            for rank, each in enumerate(explanations)
        ]

    # An illegal move

    def for_move(self, fault: Fault) -> list[Candidate]:
        typed, index, position = self.typed, self._index, self.position()
        written = typed.moves[index]
        if readings := _readings(typed.claims[index], written):
            found = explain(typed, index, ["slip"], readings)
            found, near = [each for each in found if each.at == index], readings
        else:
            near = self._without_column(index) or slips(position, written)
            found = explain(typed, index, _IN_MOVES, near)
        if fault.code == "game-over":  # Players often overlook a line, and play on.
            found = [each for each in found if each.has_line or each.kind == "slip"]
        found = self._chosen(found)
        guesses = [] if readings else nearest_moves(position, written)
        others = self._others(position, guesses, near, found)
        return [*self._joined_number(position), *self.candidates(found), *others]

    def _without_column(self, index: int) -> list[Move]:
        """The moves that B12 stands for if its capital is a colour, as in the moves beside it."""
        claims, written = self.typed.claims, self.typed.moves[index]
        found = _CAPITAL_COLUMN.fullmatch(self._editor.at(claims[index].place).text)
        beside = (
            self._editor.at(each.place).text for each in claims[max(0, index - 2) : index + 3]
        )
        letters = LETTERS[self._language]
        if not (found and found["part"] in letters and any(map(_WITH_COLOUR.match, beside))):
            return []
        colour, row = letters.index(found["part"]), row_of(written.target)
        return [Move(written.face, colour, None, square_at(row, column)) for column in range(3)]

    def _joined_number(self, position: Position) -> Iterator[Candidate]:
        """For Ra123. in place of Ra12 3."""
        claim, number = self.typed.claims[self._index], str(position.number + 1)
        typed, (start, end) = self._editor.at(claim.place)
        if self._editor.text.startswith(f"{typed}.", start) and re.search(f"[0-9]{number}$", typed):
            text = f"{typed.removesuffix(number)} {number}."
            yield Candidate(Suggestion(text), (Change((start, end + 1), text),), claim.place)

    def _others(
        self, position: Position, guesses: list[Move], near: list[Move], found: list[Explanation]
    ) -> Iterator[Candidate]:
        """Legal moves at the fault that explain nothing, by how long the game then goes on."""
        index, moves = self._index, self.typed.moves
        reach: dict[Move, tuple[int, bool]] = {}
        taken = {each.move for each in found if each.kind == "slip" and each.at == index}
        for move in (*guesses, *near):  # Guesses keep their order where the rest says nothing.
            played, count, winner = play_on(position, [move], moves, index + 1)
            if count and played[0] not in taken:
                reach[played[0]] = count, winner is not None and bool(self.typed.result)
        judged = {with_colour(position, move) for move in near}
        for move in sorted(reach, key=reach.__getitem__, reverse=True):
            is_guess = move not in judged and index + reach[move][0] == len(moves)
            candidate = self._slip(Explanation("slip", index, position, move))
            yield replace(candidate, standing="guess" if is_guess else "ruled out", is_rival=False)

    def _slip(self, explanation: Explanation) -> Candidate:
        _, at, position, move, _ = explanation
        claim, meant = self.typed.claims[at], with_colour(position, move or PASS)
        changes: list[Change] = []
        is_whole = True
        for name, field in self._editor.of_move(claim.place).items():
            if name == "move":
                written = claim.twin[0] if claim.twin else self.typed.moves[at]
                is_bare = bool(self._without_column(at))
                text = None if is_bare else respelt(field.text, written, meant, self._language)
                text = text or self._in_full(claim, position.seat, meant)
            else:
                text = _field_text(name, field, meant, self._language)
            if text != field.text:
                replaced = self._editor.replaced(field, text) if text else ()
                changes += replaced
                is_whole &= bool(replaced)
        return self._candidate(explanation, changes if is_whole else [])

    def _in_full(self, claim: WrittenMove, seat: int, move: Move) -> str:
        if not claim.in_words:
            return short_move(move, self._language)
        text = sentence(move, seat, self._language)
        return text if claim.seat_place[:1] == claim.place[:1] else text.partition(" ")[2]

    def _candidate(self, explanation: Explanation, changes: list[Change]) -> Candidate:
        kind, at, position, move, _ = explanation
        claim = self.typed.claims[min(at, len(self.typed.claims) - 1)]
        number = position.number
        if kind == "dropped" and claim.number == number + 1:  # The numbers jump over the gap.
            number += 1
        text = short_move(move or self.typed.moves[at], self._language)
        is_last = at == len(self.typed.moves)
        suggestion = Suggestion(text, explanation, number, at < self._index, is_last)
        return Candidate(
            suggestion, tuple(changes), claim.place, is_rival=kind != "slip" or not changes
        )

    # A move that is missing, doubled or out of order

    def _rearranged(self, explanation: Explanation, is_written: bool) -> Candidate:
        if not (is_written and self.typed.is_whole):
            return self._candidate(explanation, [])
        typed, at, written = self.typed, explanation.at, self._line.written
        sources = explanation.sources(len(typed.moves))
        moves = typed.played(explanation)
        turns = [*map(self._turn, range(len(moves)), sources, moves)]
        noted = {"dropped": at, "doubled": at - 1, "swapped": at + 1}[explanation.kind]
        comments = [comment_on(explanation).text(self._language)]
        if explanation.kind == "doubled":  # Whatever only the second copy says is kept.
            notes = typed.branch.note(noted), typed.branch.note(at)
            one, other = ([each.mark + each.glyph, *each.before, *each.comments] for each in notes)
            comments += [text for text in other if text and text not in one]
        turns[noted] = turns[noted]._replace(comment="; ".join(comments))
        changes = self._editor.rearranged(written, turns, self._language)
        if changes and len(moves) != len(typed.moves):
            changes += self._in_variations(at, len(moves) - len(typed.moves))
        return replace(
            self._candidate(explanation, changes), moves=None if self._line.fork else moves
        )

    def _turn(self, index: int, source: int | None, move: Move) -> Turn:
        number, players = self.typed.start.number + index, self.typed.start.players
        rounds, seat = divmod(number - 1, players)
        by_rounds, numbered_seats = self._numbering
        is_numbered = bool(numbered_seats) and (numbered_seats == "all" or seat == 0)
        label = rounds + 1 if by_rounds else number
        return Turn(source, move, seat, label, is_numbered, by_rounds and seat > 0)

    @cached_property
    def _numbering(self) -> tuple[bool, Literal["all", "first", ""]]:
        """Whether the record counts rounds, and which moves of a round it numbers."""
        count = sum(claim.number is not None for claim in self.typed.claims)
        by_rounds = self.typed.counts_rounds()
        is_all = count == len(self.typed.claims) or not by_rounds
        return by_rounds, "" if not count else "all" if is_all else "first"

    def _in_variations(self, first: int, shift: int) -> Iterator[Change]:
        """New labels in the variations of the moves from an index on."""
        starts = {id(self._line.written): shift}
        for line in self._line.within():
            if line.fork and id(line.fork[0].written) in starts:
                parent, index = line.fork
                if parent is self._line and index < first:
                    continue
                start = starts[id(line.written)] = starts[id(parent.written)] + index
                for at, claim in enumerate(line.written.moves, start):
                    turn = self._turn(at, None, PASS)
                    yield from self._editor.relabelled(claim, turn.number, turn.seat)

    # A wrong number or seat

    def for_label(self, fault: Fault) -> list[Candidate]:
        kinds: list[Kind] = ["doubled", "swapped", "dropped", "claim"]
        own = list(label_candidates(self._editor, self._line, self._index, fault))
        return self._with_claim(self._chosen(explain(self.typed, self._index, kinds)), own, fault)

    def _with_claim(
        self, found: list[Explanation], own: list[Candidate], fault: Fault
    ) -> list[Candidate]:
        """`own` change only the claim at fault. Even with none, that is a rival to the others."""
        others = self.candidates([each for each in found if each.kind != "claim"])
        if not others:
            return own
        if len(others) == len(found):
            return others
        own = own or [Candidate(Suggestion(""), (), fault.place)]
        return [*others, *(replace(each, is_rival=True) for each in own)]

    # A wrong result, or none on the table

    def for_result(self, fault: Fault) -> list[Candidate]:
        """The result on the table if there is one; otherwise each that the record gives."""
        editor, end = self._editor, self.position()
        stated = list(statements(self._line.draft, end.players))
        results = [each.result for each in stated if each.result]
        if (winner := end.winner()) is not None:
            results = [wins(end.players)[side_of(winner, end.players)]]
        own = []
        for result in dict.fromkeys(results):
            wrong = [each for each in stated if each.result != result]
            is_written = any(each.result == result and each.value is None for each in stated)
            changes: list[Change] = []
            for _, place, value in wrong:
                if value is not None:
                    changes += editor.replaced(editor.at(place), result, value)
                    continue
                text = editor.result(result, end.players)
                removal = editor.without_result(place) if is_written else []
                changes += removal or editor.replaced(editor.at(place), text)
                is_written = True
            if wrong:
                is_whole = len(changes) == len(wrong)
                own.append(
                    Candidate(
                        Suggestion(result), tuple(changes) if is_whole else (), wrong[0].place
                    )
                )
        if winner is None or fault.code == "result-unfinished" or not self.typed.result:
            return own
        return self._with_claim(self._chosen(explain(self.typed, self._index)), own, fault)

    def for_valid_game(self) -> list[Candidate]:
        """What other copies agree on, or else what would give the winner a line."""
        if self._agreed:
            return self.candidates(self._chosen(explain(self.typed, self._index, _IN_MOVES)))
        return self.candidates(likeliest(self.typed, lines_missed(self.typed)))

    # A move that a person has supplied

    def with_move(self, move: Move, number: int | None) -> list[Candidate]:
        """Each place where it makes the game sound, or else that of the fault if it is legal."""
        typed, index, position = self.typed, self._index, self.position()
        found = explain(typed, index, ["slip", "dropped"] if typed.moves else [], supplied=move)
        found = [
            each
            for each in found
            if number in (None, each.position.number)
            and not (
                each.kind == "slip"
                and each.move == with_colour(each.position, typed.moves[each.at])
            )
        ]
        if found := likeliest(typed, found):
            return self.candidates(found)
        if index == len(typed.moves) or number not in (None, position.number):
            return []
        # There may be another mistake further on.
        played, count, _ = play_on(position, [move], typed.moves, index + 1)
        is_missing = play_on(position, [move], typed.moves, index)[1] > count + 1
        kind: Kind = "dropped" if is_missing else "slip"
        return self.candidates([Explanation(kind, index, position, played[0])] if count else [])


def label_candidates(editor: Editor, line: Line, index: int, fault: Fault) -> Iterator[Candidate]:
    """For a few wrong numbers or seats from an index on, if a right one follows them."""
    start = line.start()
    claims = list(
        enumerate(line.written.moves[index : line.written.sound_until], start.number + index)
    )
    wanted: list[list[tuple[WrittenMove, int | None, int | None]]]
    if fault.code == "wrong-seat":
        wanted = [
            [
                (claim, None, (number - 1) % start.players)
                for number, claim in claims
                if claim.seat is not None
            ]
        ]
    else:  # Counting by moves, or by rounds.
        wanted = [
            [
                (claim, (number - 1) // step + 1, None)
                for number, claim in claims
                if claim.number is not None
            ]
            for step in (1, start.players)
        ]
    for labels in wanted:
        wrong = list(
            takewhile(bool, (editor.relabelled(*each) for each in labels[: _MOST_WRONG_LABELS + 1]))
        )
        if 0 < len(wrong) <= min(_MOST_WRONG_LABELS, len(labels) - 1):
            changes = tuple(change for each in wrong for change in each)
            # One wrong label between right ones is a slip, whatever else is wrong further on.
            enough = editor.span(labels[1][0].place)[1] if len(wrong) == 1 else THE_END
            yield Candidate(Suggestion(changes[0].text), changes, fault.place, enough=enough)


def is_jump(draft: Draft | None, fault: Fault) -> bool:
    """Whether a number is too high, and the next one goes on from it."""
    if fault.code != "move-number" or not (place := move_at(draft, fault.place)):
        return False
    line, index = place
    claims = line.written.moves[index : line.written.sound_until]
    written, *later = (claim.number for claim in claims if claim.number is not None)
    return later[:1] == [written + 1] and written > line.start().number + index


def _readings(claim: WrittenMove, written: Move) -> list[Move]:
    """The two moves that a record gives, if it contradicts itself."""
    if claim.twin:
        return [written, claim.twin[0]]
    target = (
        written.target if claim.row is None else square_at(claim.row, column_of(written.target))
    )
    return [] if target == written.target else [written, written._replace(target=target)]


def _field_text(name: str, field: Field, move: Move, language: Language) -> str | None:
    """What one of a move's named fields should hold. None if it should not be there."""
    match name:
        case "plate":
            return move.face and recoloured(field.text, move.face, language)
        case "colour":
            return None if move == PASS else recoloured(field.text, [move.colour], language)
        case "from":
            return None if move.origin is None else square_like(field.text, move.origin)
        case "to":
            return None if move == PASS else square_like(field.text, move.target)
    return field.text
