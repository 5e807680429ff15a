"""Giving each fault its fixes, and letting the rest of the game decide among them."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import product
from typing import NamedTuple, get_args

from plank._formats.game_text import GameText
from plank._formats.reading import Examination
from plank._formats.text.diagnosis.misspellings import respellings
from plank._messages.findings import Edit, Fault, Fix
from plank._messages.languages import Language
from plank._rules.moves import Rule

from .advice import advice, fix_message, what_was_typed
from .candidates import THE_END, Candidate, Change, joined
from .claims import is_jump, number_candidates, result_candidates, seat_candidates
from .fields import Fields, fields_of
from .moves import move_candidates
from .trials import Trial, Trials

_MOST_FAULTS = 8
"""In a game with more, there is a trial only if each has one candidate, so that junk is cheap."""
_MOST_FITTING = 6
_MOST_OTHERS = 3


class _Path(NamedTuple):
    """A candidate for each of the first few faults, and how the game reads with them all."""

    choices: tuple[Candidate, ...]
    trial: Trial


def with_fixes(game_text: GameText, examination: Examination) -> Examination:
    """The same examination, with fixes and help that take the rest of the game into account.

    A fix is settled if it alone makes every later move legal, and the ending agree.
    """
    fields = fields_of(game_text)
    if fields is None or game_text.details.is_clipped:
        return examination
    errors, warnings = list(_causes(fields, examination.errors)), [*map(copy, examination.warnings)]
    faults = errors or [each for each in warnings if each.code == "result-unfinished"]
    _Ranking(fields, examination).settle(faults)
    return examination._replace(errors=errors, warnings=warnings)


def _causes(fields: Fields, errors: list[Fault]) -> Iterator[Fault]:
    """Copies in the order of the text, without any that the fix for the one before takes away."""
    covered = 0
    for fault in sorted(errors, key=lambda each: fields.span(each.place)):
        if fields.span(fault.place)[0] >= covered:
            yield copy(fault)
            covered = fields.span(fault.fixes[0].edits[0].place)[1] if fault.fixes else 0


class _Ranking:
    def __init__(self, fields: Fields, examination: Examination) -> None:
        self._fields = fields
        self._draft = draft = examination.draft
        self._language: Language = (draft and draft.language) or "en"
        self._trials = Trials(fields.game_text)
        self._tried: dict[Candidate, Trial] = {}
        """The best trial of each."""

    def settle(self, faults: list[Fault]) -> None:
        for fault in faults:
            if fault.code == "syntax" and not fault.fixes:
                fault.fixes = self._spelling_fixes(fault)
        safe = [fault.fixes[0] for fault in faults if fault.fixes and fault.fixes[0].safe]
        doubtful = [fault for fault in faults if not (fault.fixes and fault.fixes[0].safe)]
        is_many = len(doubtful) > _MOST_FAULTS
        if not doubtful or (is_many and any(len(fault.fixes) != 1 for fault in doubtful)):
            return
        options = [self._candidates(fault) for fault in doubtful]
        paths = [_Path((), Trial([change for fix in safe for change in self._changes(fix)], 0))]
        if is_many:
            paths = [self._all_at_once(paths[0], [candidates[0] for candidates in options])]
        else:
            goals = [*(self._fields.span(fault.place)[0] for fault in doubtful[1:]), THE_END]
            for candidates, goal in zip(options, goals, strict=True):
                extended = self._extended(paths, candidates)
                paths = [path for path in extended if path.trial.reach >= goal]
        paths = _distinct(path for path in paths if path.trial.reach == THE_END)
        for index, (fault, candidates) in enumerate(zip(doubtful, options, strict=True)):
            self._conclude(fault, candidates, [path.choices[index] for path in paths])

    def _changes(self, fix: Fix) -> tuple[Change, ...]:
        return tuple(Change(self._fields.span(edit.place), edit.text) for edit in fix.edits)

    def _spelling_fixes(self, fault: Fault) -> tuple[Fix, ...]:
        """For a word or a field that a reader has refused."""
        field = self._fields.at(fault.place)
        return tuple(
            Fix(is_safe, fix_message(Candidate(text, changes, ())), _edits(changes))
            for text, is_safe in respellings(field.text, self._fields.text)
            if (changes := self._fields.replaced(field, text))
        )

    def _candidates(self, fault: Fault) -> list[Candidate]:
        fields, draft = self._fields, self._draft
        if fault.fixes:
            return [
                Candidate(
                    changes[0].text, changes, fault.place, "guess" if fix.is_guess else "slip"
                )
                for fix in fault.fixes
                if (changes := self._changes(fix))
            ]
        if fault.code in (*get_args(Rule), "move-mismatch"):
            return move_candidates(fields, draft, fault, self._language)
        if fault.code == "move-number":
            return list(number_candidates(fields, draft, fault))
        if fault.code == "wrong-seat":
            return list(seat_candidates(fields, draft, fault))
        if fault.code in ("result-mismatch", "result-unfinished") and draft:
            return list(result_candidates(fields, draft))
        return []

    def _extended(self, paths: list[_Path], candidates: list[Candidate]) -> Iterator[_Path]:
        """Each path with each candidate. Guesses are tried only if no slip explains the fault."""
        for standing in ("slip", "guess"):
            chosen = [each for each in candidates if each.standing == standing and each.changes]
            for candidate, path in product(chosen, paths):
                trial = self._trials.run([*path.trial.changes, *candidate.changes])
                if trial.reach > self._reach(candidate):
                    self._tried[candidate] = trial
                yield _Path((*path.choices, candidate), trial)
            if THE_END in map(self._reach, chosen):
                return

    def _all_at_once(self, start: _Path, choices: list[Candidate]) -> _Path:
        changes = [change for each in choices for change in each.changes]
        trial = self._trials.run([*start.trial.changes, *changes])
        if trial.reach == THE_END:
            self._tried = dict.fromkeys(choices, trial)
        return _Path(tuple(choices), trial)

    def _reach(self, candidate: Candidate) -> int:
        return self._tried[candidate].reach if candidate in self._tried else -1

    def _conclude(self, fault: Fault, candidates: list[Candidate], chosen: list[Candidate]) -> None:
        """`chosen` are those with which the whole game can be made sound."""
        fitting = [
            each
            for each in candidates
            if each in chosen
            or (each.enough != THE_END and self._reach(each) >= each.enough)
            # One that cannot be written down has had no trial, but may well be what was meant.
            or (each.standing == "slip" and not each.changes)
        ]
        is_settled = (
            [each.standing for each in fitting] == ["slip"]
            and not self._trials.ran_out
            and fault.code != "game-over"  # Players often overlook a line, and play on.
        )
        shown = fitting[:_MOST_FITTING] or self._likeliest(fault, candidates)
        fault.fixes = tuple(self._fix(each, is_settled) for each in shown if each.changes)
        jumps = fault.code == "move-number" and is_jump(self._draft, fault)
        fault.help = advice(fault, shown, jumps) or fault.help

    def _likeliest(self, fault: Fault, candidates: list[Candidate]) -> list[Candidate]:
        """When none fits the whole game: those with which it goes on longest."""
        if fault.code in ("move-number", "wrong-seat"):
            return []
        end = self._fields.span(fault.place)[1]
        useless = [
            each for each, trial in self._tried.items() if trial.is_unreadable and trial.reach < end
        ]
        here = [each for each in candidates if each.earlier is None and each not in useless]
        legal = [each for each in here if self._reach(each) >= end]
        if fault.position is None:  # Those for an illegal move are all legal, and in order.
            here = sorted(legal or here, key=self._reach, reverse=True)
        return here[:_MOST_OTHERS]

    def _fix(self, candidate: Candidate, is_settled: bool) -> Fix:
        """With a comment that keeps what was typed. It is not applied unless it can have one."""
        fields, place = self._fields, candidate.place
        typed = [fields.text[start:end] for (start, end), _ in candidate.changes]
        if candidate.standing == "guess" and not candidate.is_whole_move:
            return Fix(False, fix_message(candidate), _edits(joined(candidate.changes)))
        if fields.game_text.format in ("short", "words"):
            trial = None if candidate.is_whole_move else self._tried.get(candidate)
            edges = (*fields.span(place), *candidate.changes[0].span)
            place = start, end = min(edges), max(edges)
            if move := trial and trial.move_around((start, end)):
                place = move[0], max(move[1], end)
                typed[0] = fields.text[min(start, move[0]) : place[1]]
        comment = fields.comment(place, what_was_typed(typed).text(self._language))
        edits = _edits(joined([*candidate.changes, *comment]))
        return Fix(False, fix_message(candidate), edits, is_settled and bool(comment))


def _edits(changes: Iterable[Change]) -> tuple[Edit, ...]:
    return tuple(Edit(*change) for change in changes)


def _distinct(paths: Iterable[_Path]) -> list[_Path]:
    """Without those that only spell the same game in another way."""
    first: dict[object, _Path] = {}
    for path in paths:
        game = path.trial.game
        moves = game and tuple(tuple(branch.moves) for branch in game.main_line.branches())
        first.setdefault((moves, game.result) if game else path.choices, path)
    return list(first.values())
