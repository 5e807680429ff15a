"""`plank filter`."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, NamedTuple

import click

from plank._collection.criteria import Criteria
from plank._collection.equivalence import fingerprint
from plank._collection.groups import Group, groups_of
from plank._collection.people import Sighting, person, sightings
from plank._files.reading import Context, write_like_input
from plank._formats.game_text import GameText
from plank._formats.writing import Rejects, Written
from plank._messages.translation import _, ngettext
from plank._records.game import Game

from ..errors import usage_error
from ..files.parts import write_groups, write_parts
from ..options.collection import converted, stop_at_ambiguous_date, tag_name
from ..options.common import PATH, jobs_option, pass_session, reads_games, writes
from ..options.filter import condition_options, name_warnings, read_bound
from ..runs.name_watch import NameWatch
from ..session import Session


class _Seen(NamedTuple):
    written: Written | None
    """None for a game that is not selected, but about which there is something to say."""
    fingerprint: bytes
    groups: list[Group]
    sightings: list[Sighting]
    is_undated: bool


@dataclass(frozen=True)
class _Selection:
    criteria: Criteria
    people: frozenset[str]
    """Those whom the criteria name."""
    unique: bool
    rename_colours: bool
    counting: bool
    split_by: str | None

    def __call__(self, game: Game, context: Context) -> _Seen | None:
        meets = self.criteria.meets(game, context.number)
        seen = sightings(game, self.people)
        if bool(meets) == self.criteria.invert:
            return _Seen(None, b"", [], seen, meets is None) if seen or meets is None else None
        return _Seen(
            Written([]) if self.counting else write_like_input(game, context),
            fingerprint(game, self.rename_colours) if self.unique else b"",
            groups_of(game, self.split_by) if self.split_by else [],
            seen,
            meets is None,
        )


@click.command("filter")
@condition_options
@click.option(
    "--unique",
    is_flag=True,
    help="Drop repeats, even if mirrored, on other rows, or with other tags and notes.",
)
@click.option("--rename-colours", is_flag=True, help="As --unique, and renamed colours repeat too.")
@click.option("-c", "--count", "counting", is_flag=True, help="Print only how many games match.")
@click.option(
    "--split",
    type=click.IntRange(1),
    metavar="N",
    help="With -o games.plank, put N games each in games-0001.plank and so on.",
)
@click.option(
    "--split-by",
    metavar="TAG|player",
    help="With -o games.plank, make a file such as games-Ana.plank for each value or each player.",
    **converted(tag_name),
)
@click.option(
    "--rejects", type=PATH, metavar="FILE", help="Save invalid games, as written, to FILE."
)
@jobs_option
@reads_games
@writes
@pass_session
def command(
    session: Session,
    /,
    unique: bool,
    rename_colours: bool,
    counting: bool,
    split: int | None,
    split_by: str | None,
    rejects: str | None,
    **conditions: Any,
) -> None:
    """Select games.

    A game must meet all the conditions. Repeat --tag or --match to ask for several tags; repeat
    any other condition to accept any of its values. In the names of players, capitals and extra
    spaces do not count.

    \b
    Examples:
      plank filter --winner B --min-moves 10 games.plank
      plank filter --unique --count games.plank
      plank filter --match 'Event=(?i)club' --rejects bad.plank games.plank
      plank filter --played-by Ana --since 2026-09-01 games.plank
      plank filter --split-by Event games.plank -o event.plank
    """
    destination = None if session.destination == "-" else session.destination
    if split and (counting or not destination):
        raise usage_error(_("--split needs -o FILE, and does not go with --count"))
    if split_by and (counting or split or not destination):
        raise usage_error(_("--split-by needs -o FILE, and does not go with --count or --split"))
    if rejects and os.path.realpath(rejects) == os.path.realpath(destination or "-"):
        raise usage_error(_("--rejects needs a file of its own"))
    if rejects and rejects != "-" and session.inputs.include(rejects):
        raise usage_error(_("the file for --rejects is also an input"))

    criteria = _criteria(session, conditions)
    people = frozenset(map(person, criteria.played_by + criteria.won_by))
    selection = _Selection(
        criteria, people, unique or rename_colours, rename_colours, counting, split_by
    )
    selected = _selected(session, selection)
    games = (written for _groups, written in selected)
    with ExitStack() as stack:
        if rejects:
            output, written = stack.enter_context(session.output(rejects)), Rejects()

            def reject(game_text: GameText) -> None:
                output.write_record(written.text(game_text))
                if game_text.details.is_clipped:
                    session.console.remark(
                        _("{file} gets only the start of that game", file=rejects)
                    )

            session.on_reject = reject
        if counting:
            with session.report() as report:
                report.write(f"{sum(1 for _game in games)}\n")
        elif split and destination:
            write_parts(session, games, destination, split)
        elif split_by and destination:
            write_groups(session, selected, destination, rejects)
        else:
            session.write_games(games)
    if rejects and len(written.kinds) > 1:
        session.console.remark(
            _("{file} mixes notations; separate them to read them again", file=rejects)
        )


def _criteria(session: Session, conditions: dict[str, Any]) -> Criteria:
    for key in "since", "until":
        conditions[key] = read_bound(f"--{key}", conditions[key], conditions["date_order"])
    criteria = Criteria(**conditions)
    if criteria.since and criteria.until and criteria.until.last_day() < criteria.since.first_day():
        raise usage_error(_("--since is later than --until"))
    for warning in name_warnings(name for name, _value in (*criteria.tags, *criteria.patterns)):
        session.console.warn(warning)
    return criteria


def _selected(session: Session, selection: _Selection) -> Iterator[tuple[list[Group], Written]]:
    """The first of each set of repeats. At the end, it says what may have been missed."""
    stop_at_ambiguous_date(session)
    watch = NameWatch(selection.criteria.played_by + selection.criteria.won_by)
    fingerprints, undated = set(), 0
    for game in session.values(selection):
        watch.add(game.sightings)
        undated += game.is_undated
        if game.written and not (game.fingerprint and game.fingerprint in fingerprints):
            fingerprints.add(game.fingerprint)
            yield game.groups, game.written
    watch.report_lookalikes(session.console)
    if undated:
        message = ngettext(
            "{count} game is taken to be outside the dates, since its own is vague or unreadable",
            "{count} games are taken to be outside the dates, since theirs are vague or unreadable",
            undated,
        )
        session.console.remark(message)
