"""Looking for puzzles, with progress, and with a remark if there are too few."""

import itertools
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from plank._engine.puzzle import Puzzle
from plank._engine.puzzle_search import attempt, fresh, puzzles_in, selection, shares
from plank._files.jobs import ordered_map
from plank._files.reading import Context
from plank._messages.findings import Fault
from plank._messages.languages import Locale
from plank._messages.safe_text import harmless_line
from plank._messages.translation import _, ngettext, pgettext
from plank._records.game import Game
from plank._render.steps import title

from ..session import Session

USUAL_COUNT = 6
"""One page."""


class Wanted(NamedTuple):
    number: int | None
    lengths: range
    players: int | None
    seconds: float


def invented(session: Session, asked: Wanted, seed: int) -> Iterator[Puzzle]:
    console, done = session.console, 0
    count, players, seconds = asked.number or USUAL_COUNT, asked.players or 2, asked.seconds
    console.start_progress(pgettext("progress", "puzzles"), count)
    for moves, wanted in shares(count, asked.lengths).items():
        one_game, made = partial(attempt, seed, players, moves, seconds), 0
        with closing(ordered_map(one_game, itertools.count(1), session.jobs)) as attempts:
            for puzzle in fresh(attempts, seconds):
                if puzzle:
                    made += 1
                    yield puzzle
                console.progress(done + made)
                if made == wanted:
                    break
        done += made
        if made < wanted:
            message = ngettext(
                "found only {made} of {wanted} puzzles with a win in {count} move; "
                "a longer --time may find more",
                "found only {made} of {wanted} puzzles with a win in {count} moves; "
                "a longer --time may find more",
                moves,
                made=made,
                wanted=wanted,
            )
            console.remark(message)
    console.end_progress()


def _in_game(
    asked: Wanted, locale: Locale | None, game: Game, context: Context
) -> tuple[list[Puzzle], int] | None:
    if asked.players not in (None, game.start.players):
        return None
    if game.start.hidden:
        message = _("the deal is unknown, so there are no puzzles while plates are in hand")
        advice = _('add a tag such as [Deal "rrwbbb/rrwwwb"]')
        context.warnings.append(Fault("unknown-deal", message, help=advice))
    name = f"{harmless_line(context.file)}, {title(game, context.number, locale or game.language)}"
    return puzzles_in(game, name, asked.lengths, asked.seconds)


def discovered(
    session: Session, asked: Wanted, seed: int | None, locale: Locale | None
) -> Iterator[Puzzle]:
    """Those in the input's games. `locale` is the language in which each game is named."""
    console, count, found, undecided = session.console, asked.number, [], 0
    task = partial(_in_game, asked, locale)
    for puzzles, too_slow in session.values(task, grain=2):
        found += puzzles
        undecided += too_slow
    chosen = selection(found, count, seed)
    yield from chosen
    if undecided:
        console.remark(
            ngettext(
                "{count} position took too long to judge; a longer --time may find more",
                "{count} positions took too long to judge; a longer --time may find more",
                undecided,
            )
        )
    if not chosen:
        console.remark(_("found no puzzles in these games; a wider range of --moves may find some"))
    elif count and len(chosen) < count:
        console.remark(
            _(
                "found only {made} of {wanted} puzzles in these games",
                made=len(chosen),
                wanted=count,
            )
        )
