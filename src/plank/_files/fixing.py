"""Fixing a file or a text, in rounds: one fixed fault often uncovers the next."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from plank._fixes import Question, further_fixes, question_on
from plank._formats import GameText, Notation
from plank._messages import Finding, Fix, Notice, Range

from .inputs import ReadOptions
from .reading import Checked, Event, FileEnd, Reader, Task, Value, no_games
from .rewriting import Rewrite

_MOST_ROUNDS = 100
_MOST_HELD = 10_000
"""Outcomes. A file with more is read once more for its report, so that memory stays flat."""


Ask = Callable[[Question], Fix[Range] | None]
"""Gives the fix that a person chooses, or None to skip. Raises `EOFError` to skip all the rest."""


class FixOptions(NamedTuple):
    safe: bool = True
    """Whether to make the safe fixes. If not, none is made."""
    unsafe: bool = False
    """Whether to make the settled fixes too."""
    saves: bool = True
    compares: bool = False
    """Whether to hold the records of one game to each other."""
    ask: Ask | None = None
    """For what is still open after that."""


class FixedFile(NamedTuple):
    """It comes before the findings that are left in the file."""

    rewrite: Rewrite
    fixes: int
    is_ready: bool
    """Whether there is a change, and it loses nothing."""


class Fixed(NamedTuple):
    text: str
    fixes: list[Fix[Range]]
    """Those made, in order. Each has its places in the text as it was in its round."""


def fix_files(
    reader: Reader, task: Task[Value] | None, options: FixOptions
) -> Iterator[Event | FixedFile | Value]:
    """Fix each input, and then give what `Reader.read` would give for the fixed text."""
    yield from reader.opening_notices()
    streams = _compare(reader) if options.compares else {}
    can_compare_again = options.compares and not streams
    for path in reader.inputs.paths:
        with closing(Rewrite(reader, path, streams.pop(path, None))) as rewrite:
            made, results = _fix(reader, rewrite, task, options) if options.safe else ([], None)
            count, is_interrupted = len(made), False
            if options.ask:
                try:
                    _ask(reader, rewrite, options, options.ask, made)
                except EOFError:
                    options = options._replace(ask=None)
                except KeyboardInterrupt:  # The answers so far are saved first.
                    is_interrupted = True
                results = results if len(made) == count else None
            notice = rewrite.refusal()
            is_ready = not notice and rewrite.is_changed()
            if is_ready and options.saves and path != "-":
                notice = rewrite.save()
            if notice:
                yield notice
            if notice and made and not (options.saves and path == "-"):
                made, results, is_ready = [], None, False
                rewrite.revert()
            if options.safe and not rewrite.failure:
                yield FixedFile(rewrite, len(made), is_ready)
            if is_interrupted:
                raise KeyboardInterrupt
            tally = reader.tally
            before = tally.games, tally.errors, tally.warnings
            yield from reader.counted(results or reader.checked(task, rewrite.texts()))
            is_empty = before == (tally.games, tally.errors, tally.warnings)
            if is_empty and not (rewrite.failure or reader.options.games):
                yield no_games(rewrite.name)
        if can_compare_again and len(made) > count:  # An answer may settle another file's copy.
            passed = reader.games_passed
            _compare(reader)
            reader.games_passed = passed
    yield from reader.missing_games(reader.options.games)


def fix_text(text: str, unsafe: bool = False, notation: Notation | None = None) -> Fixed:
    """A text of any number of games, with its safe fixes made, and if asked the settled ones."""
    if re.search("[\ud800-\udfff]", text):  # Half of a character cannot be fixed, or encoded.
        return Fixed(text, [])
    reader = Reader(ReadOptions(notation=notation, encoding="utf-8"))
    with closing(Rewrite(reader, "", iter([text.encode()]))) as rewrite:
        made = _fix(reader, rewrite, None, FixOptions(unsafe=unsafe))[0]
        return Fixed(b"".join(rewrite.blocks()).decode(), made)


def _fix(
    reader: Reader, rewrite: Rewrite, task: Task[Value] | None, options: FixOptions
) -> tuple[list[Fix[Range]], list[Checked[Value] | FileEnd | Notice] | None]:
    """Patch until nothing is left to fix, or a patch is refused.

    Returns the fixes made and, if they were few enough to hold, the results for the final text.
    """
    made: list[Fix[Range]] = []
    for _round in range(_MOST_ROUNDS):
        fixes: list[Fix[Range]] = []
        results, held = [], 0
        for result in reader.checked(task, rewrite.texts()):
            if isinstance(result, Checked):
                for findings, _value, rejected, _game_text in result.outcomes:
                    fixes += filter(None, (applicable(each, options.unsafe) for each in findings))
                    fixes += further_fixes(rejected, findings) if rejected else []
                held += len(result.outcomes)
            if held <= _MOST_HELD:
                results.append(result)
        # Safe fixes go first: a fixed tag can change where a game starts, and so what fits it.
        fixes = _apart([fix for fix in fixes if fix.safe] or fixes)
        if not fixes or not rewrite.patch([edit for fix in fixes for edit in fix.edits]):
            return made, results if held <= _MOST_HELD else None
        made += fixes
    return made, None


def _compare(reader: Reader) -> dict[str, Iterator[bytes]]:
    """Show the reader all the copies. Returns the content of inputs that cannot be read twice."""
    from plank._fixes.copies import Comparison  # Here, so that plain fixing starts sooner.

    streams = {}

    def game_texts() -> Iterator[GameText]:
        for path in reader.inputs.paths:
            with closing(Rewrite(reader, path)) as rewrite:
                yield from _games_in(rewrite)
                if not rewrite.failure and (path == "-" or not os.path.isfile(path)):
                    streams[path] = iter(list(rewrite.blocks()))

    reader.comparison = Comparison(game_texts())
    return streams


def _games_in(rewrite: Rewrite) -> Iterator[GameText]:
    batches = (batch for batch in rewrite.texts() if isinstance(batch, list))
    return (each for batch in batches for each in batch if each.details.is_game)


def _ask(
    reader: Reader, rewrite: Rewrite, options: FixOptions, ask: Ask, made: list[Fix[Range]]
) -> None:
    """Ask about each game in turn, and again about one whose answer uncovers another fault.

    Each answer is in the file and in `made` when this ends, even if it ends by an exception.
    """
    numbers = {each.game for each in _games_in(rewrite)}
    if chosen := reader.options.games:
        before = reader.games_passed
        numbers = {each for each in numbers if any(before + each in games for games in chosen)}
    while True:
        game_texts = (each for each in _games_in(rewrite) if each.game in numbers)
        questions = list(
            filter(None, (question_on(each, reader.comparison) for each in game_texts))
        )
        if not (questions and rewrite.patch([])):  # Nobody is asked about a file that must stay.
            return
        answers: dict[int, Fix[Range]] = {}
        try:
            for question in questions:
                if fix := ask(question):
                    answers[question.finding.game] = fix
        finally:
            if rewrite.patch([edit for fix in answers.values() for edit in fix.edits]):
                made += answers.values()
        if not (numbers := set(answers)):
            return
        made += _fix(reader, rewrite, None, options)[0]


def applicable(finding: Finding, unsafe: bool) -> Fix[Range] | None:
    """The fix that would be made."""
    return next((fix for fix in finding.fixes if fix.safe or (unsafe and fix.settled)), None)


def _apart(fixes: list[Fix[Range]]) -> list[Fix[Range]]:
    """Without any that overlaps an earlier one. That waits for the next round."""
    kept: list[Fix[Range]] = []
    done = (0, 0)
    for fix in sorted(fixes, key=lambda fix: min(edit.place for edit in fix.edits)):
        if min(edit.place[:2] for edit in fix.edits) > done:
            kept.append(fix)
            done = max((edit.place.end_line, edit.place.end_column) for edit in fix.edits)
    return kept
