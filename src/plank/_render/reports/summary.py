"""A line for each file that was checked: its name, verdict, games, players and result."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from plank._files import Context, Event, FileEnd, Rejected
from plank._formats import examine
from plank._messages import (
    Finding,
    Joined,
    Locale,
    Message,
    _,
    harmless_line,
    in_language,
    ngettext,
    pgettext,
    width,
)
from plank._notation import Result
from plank._records import PLAYER_TAGS, Game, english_name

from ..ascii import styled

_MOST_PAIRINGS = 3
_WIDEST_COLUMN = 40
"""A longer cell does not widen its column for the other lines."""
_GOOD, _BAD = "32", "1;31"


class Pairing(NamedTuple):
    names: tuple[str, ...]
    """By seat; empty where the record has none."""
    players: int | None
    """None in a game that could not be read."""


@dataclass
class FileVerdict:
    name: str = ""
    was_read: bool = True
    games: int = 0
    errors: int = 0
    warnings: int = 0
    notes: int = 0
    fixes: int = 0
    pairings: list[Pairing] = field(default_factory=list)
    results: Counter[Result] = field(default_factory=Counter)
    """Of the valid games."""

    def add_game(
        self, tags: Iterable[tuple[str, str]], players: int | None, result: Result | None
    ) -> None:
        values = {english_name(name): value.strip() for name, value in tags}
        pairing = Pairing(tuple(values.get(name, "") for name in PLAYER_TAGS), players)
        is_known = pairing.players or any(pairing.names)
        if is_known and len(self.pairings) <= _MOST_PAIRINGS:
            if _players(pairing) not in map(_players, self.pairings):
                self.pairings.append(pairing)
        if result:
            self.results[result] += 1


class Heading(NamedTuple):
    """Of a valid game."""

    tags: list[tuple[str, str]]
    players: int
    result: Result


class Summary:
    """Takes a reader's results as they come."""

    def __init__(self) -> None:
        self._files: list[FileVerdict] = []
        self.file = FileVerdict()
        """The one that is being read."""

    @staticmethod
    def heading(game: Game, context: Context) -> Heading:
        """The task to read with."""
        return Heading(list(game.tags.items()), game.start.players, game.result)

    def add_game(self, heading: Heading) -> None:
        self.file.games += 1
        self.file.add_game(*heading)

    def add(self, event: Event) -> None:
        file = self.file
        if isinstance(event, Finding):
            file.errors += event.severity == "error"
            file.warnings += event.severity == "warning"
            file.notes += event.severity == "note"
        elif isinstance(event, Rejected) and event.game_text.details.is_game:
            file.games += 1
            draft = examine(event.game_text).draft
            file.add_game(draft.tags if draft else (), None, None)
        elif isinstance(event, FileEnd):
            file.name, file.was_read = event
            self._files.append(file)
            self.file = FileVerdict()

    def lines(self, strict: bool, colour: bool, locale: Locale | None) -> Iterator[str]:
        return _lines(self._files, strict, colour, locale)


def _lines(
    files: list[FileVerdict], strict: bool, colour: bool, locale: Locale | None
) -> Iterator[str]:
    """In columns, two spaces or more apart."""
    rows = [
        [harmless_line(str(in_language(cell, locale))) for cell in _cells(file, strict)]
        for file in files
    ]
    widths = [
        max(
            (size for size in map(width, column) if index == 0 or size <= _WIDEST_COLUMN), default=0
        )
        for index, column in enumerate(zip(*rows, strict=True))
    ]
    for file, row in zip(files, rows, strict=True):
        gaps = [" " * max(0, size - width(cell)) for cell, size in zip(row, widths, strict=True)]
        row[1] = styled(row[1], _GOOD if _passes(file, strict) and file.games else _BAD, colour)
        yield "  ".join(cell + gap for cell, gap in zip(row, gaps, strict=True)).rstrip() + "\n"


def _passes(file: FileVerdict, strict: bool) -> bool:
    return file.was_read and not file.errors and not (strict and file.warnings)


def _cells(file: FileVerdict, strict: bool) -> list[object]:
    players: list[object] = [_players(pairing) for pairing in file.pairings[:_MOST_PAIRINGS]]
    players += ["..."] * (len(file.pairings) > _MOST_PAIRINGS)
    results = [
        f"{result} ({count})" if file.games > 1 else result
        for result, count in file.results.most_common()
    ]
    games = ngettext("{count} game", "{count} games", file.games)
    return [
        file.name,
        _verdict(file, strict),
        games,
        Joined("; ", players or "-"),
        ", ".join(results) or "-",
    ]


def _verdict(file: FileVerdict, strict: bool) -> Message:
    if not file.was_read:
        return pgettext("a file", "unreadable")
    if not _passes(file, strict):
        verdict = pgettext("a file", "invalid")
    else:
        verdict = pgettext("a file", "valid") if file.games else pgettext("a file", "empty")
    counts = (
        ngettext("{count} error", "{count} errors", file.errors),
        ngettext("{count} warning", "{count} warnings", file.warnings),
        ngettext("{count} note", "{count} notes", file.notes),
        ngettext("{count} repair", "{count} repairs", file.fixes),
    )
    details = [each for each in counts if each.arguments["count"]]
    if not details:
        return verdict
    return _("{verdict} ({details})", verdict=verdict, details=Joined(", ", details))


def _players(pairing: Pairing) -> Message | str:
    """Their names, with partners together, or else their number."""
    if not any(pairing.names):
        return ngettext("{count} player", "{count} players", pairing.players or 0)
    count = pairing.players or (4 if pairing.names[3] else 3 if pairing.names[2] else 2)
    names = [name or "?" for name in pairing.names[:count]]
    return " - ".join([" & ".join(names[::2]), " & ".join(names[1::2])] if count == 4 else names)
