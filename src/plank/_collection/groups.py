"""Dividing games among several files: by number, by a tag or by player."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, groupby, islice
from sys import maxsize
from typing import NamedTuple, TypeVar

from plank._files import Inputs
from plank._formats import split_name
from plank._messages import Failure, Notice, _, ngettext, remark, warning
from plank._records import PLAYER_TAGS, Game, english_name

from .people import Roster, is_bye, is_unknown, names_in, person, tidy
from .sorting import sorted_on_disk

Item = TypeVar("Item")

_LONGEST_LABEL = 80
"""Bytes, which leaves room for the rest of a name on any file system."""
_NO_LABEL = "unknown"


class Group(NamedTuple):
    key: str
    """Empty for the games that have no value."""
    text: str
    """As it was typed."""
    is_person: bool


def groups_of(game: Game, by: str, with_byes: bool = True) -> list[Group]:
    """Those that a game belongs to. `by` is a tag's name, or "player" for each of its players."""
    if by.lower() == "player":
        names: Iterable[str] = names_in(game)
    elif english_name(by) in PLAYER_TAGS:
        names = [game.tag(by) or ""]
    else:
        value = game.tags_in("en").get(game.tag_name(by), "")
        return [Group(value, value, False)]
    names = [name for name in names if with_byes or not is_bye(name)]
    people = {person(name): tidy(name) for name in names if not is_unknown(person(name))}
    return [Group(who, name, True) for who, name in people.items()] or [Group("", "", False)]


class Labels:
    """Gives each group a part of a file's name, which is its own even where case does not count.

    A label has only letters, digits and hyphens, so it cannot name a folder or change a suffix.
    """

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._tries: dict[str, int] = {}

    def new(self, text: str) -> str:
        words = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in text)
        label = unicodedata.normalize("NFC", re.sub(" +", "-", words.strip()))
        plain = label = label.encode()[:_LONGEST_LABEL].decode(errors="ignore") or _NO_LABEL
        while _folded(label) in self._taken:
            self._tries[plain] = self._tries.get(plain, 1) + 1
            label = f"{plain}-{self._tries[plain]}"
        self._taken.add(_folded(label))
        return label


def _folded(label: str) -> str:
    """Windows compares names in upper case, and macOS with their case folded."""
    return person(label.upper())


class Parts:
    """The files that one output is divided into, such as games-0001.plank or games-Ana.plank.

    Each way gives every file's name with its items, and then leaves its `notices`.
    """

    def __init__(self, name: str, inputs: Inputs) -> None:
        self._name, self._inputs = name, inputs
        self.notices: list[Notice] = []
        self.titles: dict[str, str] = {}
        """For each group's file, the name or the value that its games share."""

    def _path(self, label: str) -> str:
        stem = split_name(self._name)[0]
        return f"{stem}-{label}{self._name.removeprefix(stem)}"

    def _new_path(self, label: str) -> str:
        if os.path.exists(path := self._path(label)) and self._inputs.include(path):
            raise Failure(_("{file} is an input, so it cannot be one of the parts", file=path))
        return path

    def by_size(self, items: Iterator[Item], size: int) -> Iterator[tuple[str, Iterator[Item]]]:
        part = 0
        for part, first in enumerate(items, 1):
            yield (
                self._new_path(f"{part:04}"),
                chain([first], islice(items, min(size, maxsize) - 1)),
            )
        if os.path.exists(stale := self._path(f"{part + 1:04}")):
            message = _("{file} and any after it are left from an earlier run", file=stale)
            self.notices.append(remark(message))

    def by_group(
        self, items: Iterable[tuple[list[Group], Item]], rejects: str | None = None
    ) -> Iterator[tuple[str, Iterator[Item]]]:
        """The items are sorted first, so only one file is open at a time."""
        if not os.path.basename(self._name) or os.path.isdir(self._name):
            file = os.path.join(self._name, "games.plank")
            raise Failure(_("-o needs a file's name, such as {file}, and not a folder", file=file))
        roster = Roster()
        groups: dict[str, Group] = {}
        paths: dict[str, str] = {}

        def entries() -> Iterator[tuple[list[str], tuple[str, Item]]]:
            for own, item in items:
                for group in own:
                    groups.setdefault(group.key, group)
                    if group.is_person:
                        roster.add(group.text)
                    yield [group.key], (group.key, item)
            # Every name is settled and checked before any file is written.
            labels = Labels()
            for key, group in groups.items():
                text = roster.name(key) if group.is_person else group.text
                paths[key] = path = self._new_path(labels.new(text))
                self.titles[path] = text
                if rejects and os.path.realpath(rejects).lower() == os.path.realpath(path).lower():
                    raise Failure(_("--rejects needs a file of its own"))

        with closing(sorted_on_disk(entries(), 1)) as ordered:
            for key, members in groupby(ordered, lambda entry: entry[0]):
                yield paths[key], (item for _key, item in members)
        self.notices += map(warning, roster.warnings())
        if list(paths) == [""]:
            self.notices.append(remark(_("no game has a value for what --split-by names")))
        self._wrote(list(paths.values()))

    def by_label(self, items: Iterable[Item]) -> Iterator[tuple[str, Item]]:
        """A file for each item, such as a move's number, named after it."""
        files = {self._new_path(str(item)): item for item in items}
        yield from files.items()
        self._wrote(list(files))

    def _wrote(self, paths: list[str]) -> None:
        if paths:
            message = ngettext(
                "wrote {count} file, {file}",
                "wrote {count} files, such as {file}",
                len(paths),
                file=paths[0],
            )
            self.notices.append(Notice(message))
