"""The repairs for what a record claims beside its moves: numbers, seats and the result."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from plank._formats.csv.move_cells import result_in_words
from plank._messages.findings import Fault, Place
from plank._notation.letters import SEATS
from plank._notation.results import Result, WordedResult, read_result, read_worded_result, wins
from plank._notation.tokens import common, words
from plank._records.draft import Draft, WrittenMove
from plank._rules.pieces import side_of

from .candidates import Candidate, Change
from .fields import Fields
from .lines import Line, lines_of

_Numbered = list[tuple[int, WrittenMove]]
"""Moves with their true numbers."""

_LONGEST_RUN = 3
"""Of wrong numbers or seats that are taken for slips."""


def _from_fault(draft: Draft | None, fault: Fault) -> tuple[_Numbered, int]:
    """The moves of a line from the one at fault, and the number of players."""
    for line in lines_of(draft):
        claims = line.written.moves[: line.written.sound_until]
        for index, claim in enumerate(claims):
            if fault.place in (claim.number_place, claim.seat_place):
                start = line.start()
                return list(enumerate(claims[index:], start.number + index)), start.players
    return [], 2


def number_candidates(fields: Fields, draft: Draft | None, fault: Fault) -> Iterator[Candidate]:
    """For counting by moves and by rounds, if the later numbers return to that count."""
    moves, players = _from_fault(draft, fault)
    numbered = [(number, claim) for number, claim in moves if claim.number is not None]
    for step in (1, players):
        wanted = [((number - 1) // step + 1, claim) for number, claim in numbered]
        wrong = list(takewhile(lambda each: each[0] != each[1].number, wanted))
        edits = [(claim.number_place, common.DIGITS, str(number)) for number, claim in wrong]
        yield from _until_right(fields, edits, [claim for _, claim in numbered])


def is_jump(draft: Draft | None, fault: Fault) -> bool:
    """Whether a number is too high, and the next one goes on from it."""
    moves = _from_fault(draft, fault)[0]
    numbered = [(number, claim.number) for number, claim in moves if claim.number is not None]
    if len(numbered) < 2:
        return False
    (true, written), (_, following) = numbered[:2]
    return following == written + 1 and written > true


def seat_candidates(fields: Fields, draft: Draft | None, fault: Fault) -> Iterator[Candidate]:
    """If the later moves return to the true order of play."""
    moves, players = _from_fault(draft, fault)
    seated = [((number - 1) % players, claim) for number, claim in moves if claim.seat is not None]
    wrong = takewhile(lambda each: each[0] != each[1].seat, seated)
    edits = [(claim.seat_place, rf"\b{words.SEAT_LETTER}\b", SEATS[seat]) for seat, claim in wrong]
    return _until_right(fields, edits, [claim for _, claim in seated])


def _until_right(
    fields: Fields, edits: list[tuple[Place, str, str]], claims: list[WrittenMove]
) -> Iterator[Candidate]:
    """One repair for a run of wrong claims, if a right one follows. An edit's middle is a regex."""
    if not 0 < len(edits) <= min(_LONGEST_RUN, len(claims) - 1):
        return
    changes: list[Change] = []
    for place, pattern, text in edits:
        field = fields.at(place)
        changes += fields.replaced(field, re.sub(pattern, text, field.text, count=1))
    if len(changes) == len(edits):
        candidate = Candidate(changes[0].text, tuple(changes), edits[0][0])
        # One wrong claim between right ones is a slip, whatever else is wrong further on.
        enough = fields.span(claims[1].place)[1]
        yield candidate._replace(enough=enough) if len(edits) == 1 else candidate


class _Statement(NamedTuple):
    result: Result | None
    place: Place
    value: str | None = None
    """That of the tag, if it is one."""


def result_candidates(fields: Fields, draft: Draft) -> Iterator[Candidate]:
    """The result on the table if there is one; otherwise each that the record gives."""
    if not draft.syntax or draft.syntax.sound_until is not None:
        return
    end = Line(draft, draft.syntax).start().after(draft.main_line.moves)
    statements = list(_statements(draft, end.players))
    results = [each.result for each in statements if each.result]
    if (winner := end.winner()) is not None:
        results = [wins(end.players)[side_of(winner, end.players)]]
    for result in dict.fromkeys(results):
        wrong = [each for each in statements if each.result != result]
        changes: list[Change] = []
        for _, place, value in wrong:
            # A spreadsheet would take a cell that holds 1-0 for a date.
            is_cell = fields.game_text.format == "csv" and value is None
            text = result_in_words(result, end.players) if is_cell else result
            changes += fields.replaced(fields.at(place), text, value)
        if wrong and len(changes) == len(wrong):
            yield Candidate(result, tuple(changes), wrong[0].place)


def _statements(draft: Draft, players: int) -> Iterator[_Statement]:
    def score(result: Result | WordedResult | None) -> Result | None:
        return result.score(players) if isinstance(result, WordedResult) else result

    if draft.result:
        yield _Statement(draft.result, draft.result_place)
    for worded in draft.worded_results:
        if not worded.doubt:
            yield _Statement(score(worded.result), worded.place)
    if place := draft.tag_place("Result"):
        name = draft.tag_key("Result").lower()
        value = next(value for each, value in draft.tags if each.lower() == name)
        if not re.fullmatch(common.UNKNOWN_RESULT, value.strip()):
            yield _Statement(score(read_result(value) or read_worded_result(value)), place, value)
