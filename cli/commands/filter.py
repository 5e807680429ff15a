"""`plank filter`."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import click

from plank._collection import Parts
from plank._collection.selection import Criteria, Selection, selected_games
from plank._files import Event, Reader, Rejected, Writing, check_name
from plank._formats import Rejects
from plank._messages import _

from ..console import Console
from ..help import usage_error
from ..options.common import (
    PATH,
    converted,
    jobs_option,
    pass_console,
    reads_games,
    tag_name,
    to_option,
    writes,
)
from ..options.filter import condition_options, name_warnings, read_bound
from ..output import content_of, open_output, open_report, write_games


@click.command("filter")
@condition_options
@click.option(
    "--unique",
    is_flag=True,
    help="Drop repeats, even if mirrored, on other rows, or with other tags and notes.",
)
@click.option("--rename-colours", is_flag=True, help="As --unique, and renamed colours repeat too.")
@click.option(
    "--drop-copies", is_flag=True, help="Of a game that was handed in twice, keep the longest copy."
)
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
@to_option()
@jobs_option
@reads_games
@writes
@pass_console
def command(
    console: Console,
    /,
    reader: Reader,
    destination: str | None,
    unique: bool,
    rename_colours: bool,
    drop_copies: bool,
    counting: bool,
    split: int | None,
    split_by: str | None,
    rejects: str | None,
    writing: Writing,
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
    destination = None if destination == "-" else destination
    conditions["numbers"] = reader.options.games  # Here they are a condition, as for --invert.
    reader = Reader(replace(reader.options, games=()))
    if split and (counting or not destination):
        raise usage_error(_("--split needs -o FILE, and does not go with --count"))
    if split_by and (counting or split or not destination):
        raise usage_error(_("--split-by needs -o FILE, and does not go with --count or --split"))
    if rejects and os.path.realpath(rejects) == os.path.realpath(destination or "-"):
        raise usage_error(_("--rejects needs a file of its own"))
    if rejects and rejects != "-" and reader.inputs.include(rejects):
        raise usage_error(_("the file for --rejects is also an input"))

    criteria = _criteria(console, conditions)
    selection = Selection(
        criteria,
        unique or rename_colours,
        rename_colours,
        None if counting else writing,
        split_by,
        drop_copies,
    )
    with _saving_rejects(console, reader, rejects) as save_reject:
        selected = console.follow(selected_games(reader, selection), save_reject)
        games = (written for _groups, written in selected)
        if counting:
            with open_report(console, destination, reader) as report:
                report.write(f"{sum(1 for _game in games)}\n")
        elif destination and (split or split_by):
            check_name(destination, content_of(writing.notation))
            parts = Parts(destination, reader.inputs)
            for path, part in (
                parts.by_size(games, split) if split else parts.by_group(selected, rejects)
            ):
                write_games(console, part, path, None, writing.notation)
            console.show(*parts.notices)
        else:
            write_games(console, games, destination, reader, writing.notation)


@contextmanager
def _saving_rejects(
    console: Console, reader: Reader, path: str | None
) -> Iterator[Callable[[Event], bool] | None]:
    if not path:
        yield None
        return
    rejects = Rejects()
    with open_output(console, path, reader, needs_games=False) as output:

        def save(event: Event) -> bool:
            if isinstance(event, Rejected):
                output.write_record(rejects.text(event.game_text))
                if event.game_text.details.is_clipped:
                    console.remark(_("{file} gets only the start of that game", file=path))
            return False

        yield save
    if len(rejects.kinds) > 1:
        console.remark(_("{file} mixes notations; separate them to read them again", file=path))


def _criteria(console: Console, conditions: dict[str, Any]) -> Criteria:
    for key in "since", "until":
        conditions[key] = read_bound(f"--{key}", conditions[key], conditions["date_order"])
    criteria = Criteria(**conditions)
    if criteria.since and criteria.until and criteria.until.last_day() < criteria.since.first_day():
        raise usage_error(_("--since is later than --until"))
    for warning in name_warnings(name for name, _value in (*criteria.tags, *criteria.patterns)):
        console.warn(warning)
    return criteria
