"""Writing games to several files, for `filter --split` and `filter --split-by`."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, groupby, islice

from plank._collection.groups import Group, Labels
from plank._collection.people import Roster
from plank._formats.table import split_name
from plank._formats.writing import Written
from plank._messages.translation import _, ngettext

from ..errors import Failure
from ..options.collection import NO_END
from ..session import Session
from .output_names import check_name


def _part_path(name: str, label: str) -> str:
    stem = split_name(name)[0]
    return f"{stem}-{label}{name.removeprefix(stem)}"


def _require_no_input(session: Session, path: str) -> None:
    if os.path.exists(path) and session.inputs.include(path):
        raise Failure(_("{file} is an input, so it cannot be one of the parts", file=path))


def write_parts(session: Session, games: Iterator[Written], name: str, size: int) -> None:
    """So many games to a file."""
    part = 0
    for part, first in enumerate(games, 1):
        _require_no_input(session, path := _part_path(name, f"{part:04}"))
        session.write_games(chain([first], islice(games, min(size, NO_END) - 1)), path)
    if os.path.exists(stale := _part_path(name, f"{part + 1:04}")):
        session.console.remark(
            _("{file} and any after it are left from an earlier run", file=stale)
        )


def write_groups(
    session: Session, games: Iterable[tuple[list[Group], Written]], name: str, rejects: str | None
) -> None:
    """A file for each group. The games are sorted first, so only one file is open at a time."""
    from plank._collection.sorter import sorted_on_disk  # SQLite is slow to load.

    check_name(name, "text")
    if not os.path.basename(name) or os.path.isdir(name):
        example = os.path.join(name, "games.plank")
        raise Failure(_("-o needs a file's name, such as {file}, and not a folder", file=example))
    roster = Roster()
    groups: dict[str, Group] = {}
    paths: dict[str, str] = {}

    def entries() -> Iterator[tuple[list[str], tuple[str, Written]]]:
        for own, written in games:
            for group in own:
                groups.setdefault(group.key, group)
                if group.is_person:
                    roster.add(group.text)
                yield [group.key], (group.key, written)
        # Every name is settled and checked before any file is written.
        labels = Labels()
        for key, group in groups.items():
            text = roster.name(key) if group.is_person else group.text
            paths[key] = path = _part_path(name, labels.new(text))
            _require_no_input(session, path)
            if rejects and os.path.realpath(rejects).lower() == os.path.realpath(path).lower():
                raise Failure(_("--rejects needs a file of its own"))

    with closing(sorted_on_disk(entries(), 1)) as ordered:
        for key, members in groupby(ordered, lambda entry: entry[0]):
            session.write_games((written for _key, written in members), paths[key])
    for warning in roster.warnings():
        session.console.warn(warning)
    if paths:
        message = ngettext(
            "wrote {count} file, {file}",
            "wrote {count} files, such as {file}",
            len(paths),
            file=next(iter(paths.values())),
        )
        session.console.note(message)
