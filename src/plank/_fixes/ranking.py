"""Giving each fault its fixes. The game is read again with each one, to see how far it goes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from plank._formats import (
    FORMATS,
    Examination,
    GameText,
    editor_of,
    examine,
    quick_game,
    read_turn,
    splitter_of,
)
from plank._formats.editing import Change, Editor, changed
from plank._formats.text.diagnosis.misspellings import respellings
from plank._messages import Edit, Fault, Fix, Language, Place, Span, _, quoted, write_instead
from plank._records import Draft, Game, illegal, lacks_line

from .advice import Suggestion, advise, title, what_was_typed
from .candidates import (
    LABEL_CODES,
    MOST_FIXES,
    THE_END,
    Candidate,
    Search,
    candidates_for,
    is_jump,
    label_candidates,
    place_of,
)
from .explanations import Moves, lines_of, move_at

_MOST_FAULTS = 8
"""In a game with more, there is a trial only if each has one candidate, so that junk is cheap."""
_MOST_OTHERS = 3
_MOST_TRIALS = 64
_MOST_CHARACTERS = 1 << 18
_NEARBY = 4000
"""Characters on each side of a word, which show the rows in use."""
_WRONG_ENDINGS = ("misplaced-mark", "result-unfinished")


class _Path(NamedTuple):
    """A candidate for each of the first few faults, and how the game reads with them all."""

    choices: tuple[Candidate, ...]
    trial: "_Trial"


class Ranking:
    """One game's. A fix is settled if it alone makes every later move legal, and the ending agree.

    `agreed` has the games that the record's other copies allow. If it is empty, nothing is settled.
    """

    def __init__(
        self, game_text: GameText, examination: Examination, agreed: Collection[Moves] | None = None
    ) -> None:
        self._editor = editor_of(game_text)
        self._draft = draft = examination.draft
        self._agreed = agreed
        self._language: Language = (draft and draft.language) or "en"
        self._trials = _Trials(game_text)
        self._tried: dict[Candidate, _Trial] = {}
        """The best trial of each."""
        self.errors = list(self._causes(examination.errors))
        """Each with the fixes that its spelling alone suggests, until it is settled."""
        for fault in self.errors:
            if fault.code == "syntax" and not fault.fixes:
                fault.fixes = self._spelling_fixes(fault)

    def _causes(self, errors: list[Fault]) -> Iterator[Fault]:
        """Copies in the order of the text, without any that the previous one's fix takes away."""
        covered, span = 0, self._editor.span
        for fault in sorted(errors, key=lambda each: span(each.place)):
            if span(fault.place)[0] >= covered:
                yield copy(fault)
                covered = span(fault.fixes[0].edits[0].place)[1] if fault.fixes else 0

    def settle(self, faults: list[Fault]) -> list[Game]:
        """Give faults their fixes and words. Returns the games that the text may stand for."""
        safe = [fault.fixes[0] for fault in faults if fault.fixes and fault.fixes[0].safe]
        unsure = [fault for fault in faults if not (fault.fixes and fault.fixes[0].safe)]
        is_many = len(unsure) > _MOST_FAULTS
        if not unsure or (is_many and any(len(fault.fixes) != 1 for fault in unsure)):
            return []
        options = [self._candidates(fault) for fault in unsure]
        paths = [_Path((), _Trial([change for fix in safe for change in self._changes(fix)], 0))]
        if is_many:
            paths = [self._all_at_once(paths[0], [candidates[0] for candidates in options])]
        else:
            goals = [*(self._editor.span(fault.place)[0] for fault in unsure[1:]), THE_END]
            for candidates, goal in zip(options, goals, strict=True):
                extended = self._extended(paths, candidates)
                paths = [path for path in extended if path.trial.reach >= goal]
        paths = _distinct(path for path in paths if path.trial.reach == THE_END)
        games = [path.trial.game for path in paths if path.trial.game]
        paths = self._preferred(paths)
        for index, (fault, candidates) in enumerate(zip(unsure, options, strict=True)):
            self._conclude(fault, candidates, [path.choices[index] for path in paths])
        return games

    def _changes(self, fix: Fix) -> tuple[Change, ...]:
        return tuple(Change(self._editor.span(edit.place), edit.text) for edit in fix.edits)

    def _spelling_fixes(self, fault: Fault) -> tuple[Fix, ...]:
        """For a word or a field that a reader has refused."""
        field = self._editor.at(fault.place)
        nearby = self._editor.text[max(0, field.span[0] - _NEARBY) : field.span[1] + _NEARBY]
        return tuple(
            Fix(is_safe, write_instead(text), _edits(changes))
            for text, is_safe in respellings(field.text, nearby)
            if (changes := self._editor.replaced(field, text))
        )

    def _candidates(self, fault: Fault) -> list[Candidate]:
        if not fault.fixes:
            return candidates_for(self._editor, self._draft, fault, self._agreed or ())
        return [
            Candidate(
                Suggestion(changes[0].text),
                changes,
                fault.place,
                "guess" if fix.is_guess else "fits",
            )
            for fix in fault.fixes
            if (changes := self._changes(fix))
        ]

    def _extended(self, paths: list[_Path], candidates: list[Candidate]) -> Iterator[_Path]:
        """Each path with each candidate. Guesses are tried only if nothing explains the fault."""
        for standing in ("fits", "guess"):
            chosen = [each for each in candidates if each.standing == standing and each.changes]
            for candidate, path in product(chosen, paths):
                trial = self._trials.run([*path.trial.changes, *candidate.changes])
                if trial.game and candidate.moves not in (None, _moves_of(trial.game)):
                    continue  # The text does not say what it was meant to.
                if trial.reach > self._reach(candidate):
                    self._tried[candidate] = trial
                yield _Path((*path.choices, candidate), trial)
            if THE_END in map(self._reach, chosen) or any(each.is_rival for each in candidates):
                return

    def _all_at_once(self, start: _Path, choices: list[Candidate]) -> _Path:
        changes = [change for each in choices for change in each.changes]
        trial = self._trials.run([*start.trial.changes, *changes])
        if trial.reach == THE_END:
            self._tried = dict.fromkeys(choices, trial)
        return _Path(tuple(choices), trial)

    def _preferred(self, paths: list[_Path]) -> list[_Path]:
        """Those that other copies agree with, or else that do not leave a win unexplained."""
        games = [(path, path.trial.game) for path in paths if path.trial.game]
        if self._agreed:
            return [path for path, game in games if _moves_of(game) in self._agreed]
        if any(game.main_line.won for _path, game in games):
            return [path for path, game in games if not lacks_line(game)]
        return paths

    def _reach(self, candidate: Candidate) -> int:
        return self._tried[candidate].reach if candidate in self._tried else -1

    def _conclude(self, fault: Fault, candidates: list[Candidate], chosen: list[Candidate]) -> None:
        """`chosen` are those with which the whole game can be made sound."""
        fitting = [
            each
            for each in candidates
            if each in chosen
            or each.is_rival
            or (each.enough != THE_END and self._reach(each) >= each.enough)
        ]
        written = [each for each in fitting if each in chosen or not each.is_rival]
        is_settled = [each.standing for each in fitting] == ["fits"] and self._may_settle(
            fault, fitting[0]
        )
        shown = fitting[:MOST_FIXES] or self._likeliest(fault, candidates)
        suggestions = [each.suggestion for each in shown if each.suggestion.text]
        named = advise(fault, suggestions, is_jump(self._draft, fault))
        fault.fixes = tuple(
            self._fix(each, is_settled)._replace(is_in_help=each.suggestion in named)
            for each in (written[:MOST_FIXES] if fitting else shown)
            if each.changes
        )

    def _may_settle(self, fault: Fault, only: Candidate) -> bool:
        if self._trials.ran_out or fault.code == "no-line":
            return False
        if self._agreed is not None:
            return len(self._agreed) == 1
        # Players often overlook a line, and play on.
        explanation = only.suggestion.explanation
        return fault.code != "game-over" or bool(explanation and explanation.kind == "doubled")

    def _likeliest(self, fault: Fault, candidates: list[Candidate]) -> list[Candidate]:
        """When none fits the whole game: those with which it goes on longest."""
        if fault.code in LABEL_CODES:
            return []
        end = self._editor.span(fault.place)[1]
        useless = [
            each
            for each, trial in self._tried.items()
            if trial.reach < end and (trial.is_unreadable or fault.code == "syntax")
        ]
        here = [
            each for each in candidates if not each.suggestion.is_earlier and each not in useless
        ]
        legal = [each for each in here if self._reach(each) >= end]
        if fault.position is None:  # Those for an illegal move are all legal, and in order.
            here = sorted(legal or here, key=self._reach, reverse=True)
        return here[:_MOST_OTHERS]

    def _fix(self, candidate: Candidate, is_settled: bool) -> Fix:
        """With a comment that keeps what was typed. It is not applied unless it can have one."""
        editor, place, changes = self._editor, candidate.place, candidate.changes
        explanation = candidate.suggestion.explanation
        if candidate.suggestion.rearranges:  # Its changes have the comment.
            is_settled &= bool(editor.comment(place, ""))
        elif candidate.standing != "guess" or explanation:
            typed = [editor.text[start:end].strip() for (start, end), _text in changes]
            if editor.is_running_text:
                trial = None if explanation else self._tried.get(candidate)
                edges = (*editor.span(place), *changes[0].span)
                place = start, end = min(edges), max(edges)
                if move := trial and trial.move_around((start, end)):
                    place = move[0], max(move[1], end)
                    typed[0] = editor.text[min(start, move[0]) : place[1]]
            comment = editor.comment(place, what_was_typed(typed).text(self._language))
            changes, is_settled = (*changes, *comment), is_settled and bool(comment)
        return Fix(
            False,
            title(candidate.suggestion),
            _edits(changes),
            is_settled,
            position=explanation and explanation.position,
        )

    def fixes_with(self, fault: Fault, answer: str) -> list[Fix]:
        """Those that use a move which a person has typed. Raises a `Fault` if there is none."""
        move, claim = read_turn(answer, self._draft.language if self._draft else None)[:2]
        if place := place_of(self._draft, fault):
            search = Search(self._editor, *place)
            candidates = search.with_move(move, claim.number)[:MOST_FIXES]
            refusal = fault.position and illegal(fault.position, move, self._language)
        else:
            changes = self._editor.replaced(self._editor.at(fault.place), answer)
            candidates, refusal = [Candidate(Suggestion(answer), changes, fault.place)], None
        passed = self._editor.span(fault.place)[0] if place else self._editor.span(fault.place)[1]
        for each in candidates:
            if each.changes and (trial := self._trials.run(each.changes)).reach > passed:
                self._tried[each] = trial
        if not self._tried:
            raise refusal or Fault(
                fault.code, _("{text} does not fit the rest of the game", text=quoted(answer))
            )
        return [self._fix(each, False) for each in self._tried]


def safe_fixes(game_text: GameText) -> Iterator[Fix]:
    """Those for one game's errors, however many there are. Their places are spans."""
    for part, (start, end), shift in editor_of(game_text).parts():
        span = editor_of(part).span
        for fault in Ranking(part, examine(part)).errors:
            if fault.fixes and (fix := fault.fixes[0]).safe and start <= span(fault.place)[0] < end:
                places = (tuple(at + shift for at in span(edit.place)) for edit in fix.edits)
                yield fix._replace(
                    edits=tuple(map(Edit, places, (each.text for each in fix.edits)))
                )


def _moves_of(game: Game) -> Moves:
    return tuple(game.main_line.moves)


def _edits(changes: Iterable[Change]) -> tuple[Edit, ...]:
    """In order, with those that touch made one."""
    edits: list[Change] = []
    for change in sorted(changes, key=lambda change: change.span):
        if edits and edits[-1].span[1] == change.span[0]:
            (start, _end), text = edits.pop()
            change = Change((start, change.span[1]), text + change.text)
        edits.append(change)
    return tuple(Edit(*change) for change in edits)


def _distinct(paths: Iterable[_Path]) -> list[_Path]:
    """Without those that only spell the same game in another way."""
    first: dict[object, _Path] = {}
    for path in paths:
        game = path.trial.game
        moves = game and tuple(tuple(branch.moves) for branch in game.main_line.branches())
        first.setdefault((moves, game.result) if game else path.choices, path)
    return list(first.values())


# Trials


@dataclass
class _Trial:
    changes: Sequence[Change]
    reach: int
    """Where the first thing that is still wrong stands, in the text as it was."""
    editor: Editor | None = None
    """Of the changed text."""
    game: Game | None = None
    draft: Draft | None = None
    """Made only when it is needed, if a quick reading was enough."""
    is_unreadable: bool = False
    """Whether what stands at `reach` is a syntax error."""

    def move_around(self, span: Span) -> Span | None:
        """In the text as it was: the whole of the move that a span is part of, or stands before."""
        if self.editor and not self.draft:
            self.draft = examine(self.editor.game_text).draft
        for line in lines_of(self.draft):
            for claim in line.written.moves:
                places = (each for each in (claim.number_place, claim.seat_place) if each)
                spans = list(map(self._span_before, (claim.place, *places)))
                if any(start < span[1] and span[0] < end for start, end in spans):
                    return spans[0]
        return None

    def _span_before(self, place: Place) -> Span:
        start, end = self.editor.span(place) if self.editor else (0, 0)
        return _offset_before(start, self.changes), _offset_before(end, self.changes, is_end=True)


def _offset_before(offset: int, changes: Iterable[Change], is_end: bool = False) -> int:
    """Where an offset in the changed text was. One inside new text goes to an edge of the old."""
    if offset == THE_END:
        return offset
    for (start, end), new in sorted(changes, key=lambda change: change.span):
        if offset <= start:
            break
        if offset < start + len(new):
            return end if is_end else start
        offset += end - start - len(new)
    return offset


class _Trials:
    """Those of one game. There is a limit on their number, and on the text that they read."""

    def __init__(self, game_text: GameText) -> None:
        self._game_text = game_text
        self._left = min(_MOST_TRIALS, 2 + _MOST_CHARACTERS // (len(game_text.text) or 1))
        self.ran_out = False

    def run(self, changes: Sequence[Change]) -> _Trial:
        return self._run(self._game_text, changes)

    def _run(self, original: GameText, changes: Sequence[Change]) -> _Trial:
        self.ran_out = self._left <= 0
        self._left -= 1
        game_text = None if self.ran_out else with_changes(original, changes)
        if not game_text:
            return _Trial(changes, 0)
        editor = editor_of(game_text)
        if game := quick_game(game_text):
            return _Trial(changes, THE_END, editor, game)
        examination = examine(game_text)
        first_change = min(change.span[0] for change in changes)
        warnings = [
            warning
            for warning in examination.warnings
            if warning.code == "tag-ignored"
            or (warning.code in _WRONG_ENDINGS and editor.span(warning.place)[1] > first_change)
        ]
        faults = examination.errors or warnings
        fault = min(faults, key=lambda each: editor.span(each.place), default=None)
        reach = THE_END if fault is None else self._reach(editor, examination, fault)
        is_unreadable = fault is not None and fault.code == "syntax"
        return _Trial(
            changes, _offset_before(reach, changes), editor, *examination[:2], is_unreadable
        )

    def _reach(self, editor: Editor, examination: Examination, fault: Fault) -> int:
        """A slip in a number or a seat says nothing against the moves, so it is passed over."""
        place = move_at(examination.draft, fault.place) if fault.code in LABEL_CODES else None
        candidates = label_candidates(editor, *place, fault) if place else ()
        further = [self._run(editor.game_text, each.changes).reach for each in candidates]
        return max([editor.span(fault.place)[0], *further])


def with_changes(game_text: GameText, changes: Iterable[Change]) -> GameText | None:
    """None if the text would no longer be one game."""
    text = changed(game_text.text, changes)
    if FORMATS[game_text.format].is_sheet:  # Its rows mean nothing without the header.
        return game_text._replace(text=text)
    named = game_text.format if game_text.kind == game_text.format else None
    splitter = splitter_of(game_text.format).splitter(game_text.file, named)
    found = [each for batch in splitter.split(iter([text])) for each in batch]
    return found[0] if len(found) == 1 and text.startswith(found[0].text) else None
