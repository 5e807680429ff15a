"""What `plank edit` asks for, done to many games: for the output, or in their own files."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from plank._files import Context, Event, Reader, ReadOptions, Rejected, Writing, write_whole
from plank._files.rewriting import Rewrite, rewritten
from plank._formats import Written, examine, read_moves, write_game
from plank._messages import Failure, Fault, Finding, Notice, _, ngettext, remark
from plank._notation import UNFINISHED, Glyph
from plank._records import (
    PLAYER_TAGS,
    At,
    Game,
    Spot,
    copy_of,
    editing,
    english_name,
    is_same_record,
    requests,
)

from .people import Sighting, names_in, person, sightings
from .selection import NameWatch


def renamed_tags(game: Game, renames: dict[str, str]) -> dict[str, str]:
    """The player tags that change, given the new name of each person who gets one."""
    seats = zip(PLAYER_TAGS, map(person, names_in(game)), strict=False)
    return {tag: renames[who] for tag, who in seats if who and who in renames}


def append_text(game: Game, text: str) -> list[Fault]:
    """Go on with moves in short notation, a result, or both. Returns warnings."""
    if requests.stated_result(text):
        requests.require_unfinished(game)
        requests.set_result(game, text)
        return []
    return requests.append(game, moves_in(text))


def moves_in(text: str) -> requests.Moves:
    return lambda language: read_moves(requests.comment_text(text), language)


@dataclass(frozen=True)
class Changes:
    tags: dict[str, str | None] = field(default_factory=dict)
    """None removes a tag."""
    renames: dict[str, str] = field(default_factory=dict)
    """By person."""
    at: At | None = None
    """The move that the fields after this one change, all but `append`."""
    comments: tuple[str, ...] = ()
    glyph: Glyph | None = None
    variations: tuple[str, ...] = ()
    promote: bool = False
    truncate: bool = False
    append: str | None = None
    replacement: str | None = None
    drop_comments: bool = False
    drop_variation: bool = False

    def make(self, game: Game) -> list[Fault]:
        """Change a game in place, and return warnings. Raises a `Fault` to refuse."""
        warnings = []
        if self.append is not None and not self.truncate:
            if self._reopens():
                requests.set_result(game, UNFINISHED)
            warnings += append_text(game, self.append)
        if self.at is not None:
            warnings += self._change_move(game, game.find(self.at))
        tags = self.tags
        if self.append is not None and self._reopens():  # The new moves decide the result.
            tags = {name: game.result if _is_result(name) else tags[name] for name in tags}
        return warnings + requests.change_tags(game, {**renamed_tags(game, self.renames), **tags})

    def _change_move(self, game: Game, spot: Spot) -> list[Fault]:
        warnings = []
        if self.drop_comments:
            requests.replace_comments(game, spot, ())
        if self.drop_variation:
            requests.drop_variation(game, spot)
        if self.replacement is not None:
            if self.truncate:  # The moves that are to go need not stay legal.
                requests.truncate(game, spot)
            warnings += requests.replace_move(game, spot, moves_in(self.replacement))
        added = [requests.add_variation(game, spot, moves_in(text)) for text in self.variations]
        warnings += [each for _last, found in added for each in found]
        if self.promote:
            spot = _promoted(game, added[0][0], spot) if added else requests.promote(game, spot)
        for text in self.comments:
            requests.add_comment(spot, text)
        if self.glyph is not None:
            requests.set_glyph(spot, self.glyph)
        if self.truncate:
            requests.truncate(game, spot)
            if self.append is not None and spot.replaces:
                warnings += requests.extend_variation(game, spot, moves_in(self.append))
            elif self.append is not None:
                editing.reopen(game)
                warnings += append_text(game, self.append)
        return warnings

    def _reopens(self) -> bool:
        return any(_is_result(name) and value == UNFINISHED for name, value in self.tags.items())


def _promoted(game: Game, last: Spot, spot: Spot) -> Spot:
    """Promote the line that ends at `last` until it takes a move's place, and return that place."""
    place = spot.fork()
    while last.replaces and last.branch is not place.branch:
        last = requests.promote(game, last)
    return last.moved(place.address.number - last.address.number)


def _is_result(name: str) -> bool:
    return english_name(name) == "Result"


class _Edited(NamedTuple):
    written: Written
    is_changed: bool
    sightings: list[Sighting]


@dataclass(frozen=True)
class Editing:
    """The task of `plank edit`."""

    changes: Changes
    numbers: tuple[range, ...]
    """The games to change; the others pass through. The default is all."""
    writing: Writing
    renamed: tuple[str, ...]
    """The old names in `changes`, as they were typed."""

    def __call__(self, game: Game, context: Context) -> _Edited:
        notation = self.writing.choose(context.notation)
        if self.numbers and not any(context.number in each for each in self.numbers):
            return _Edited(write_whole(game, notation), False, [])
        edited = copy_of(game)
        context.warnings.extend(self.changes.make(edited))
        is_changed = not is_same_record(game, edited)
        seen = sightings(game, self.changes.renames)
        return _Edited(write_whole(edited, notation), is_changed, seen)


def edited_games(reader: Reader, editing: Editing) -> Iterator[Event | Written]:
    editor = _Editor(reader, editing)
    yield from editor.noted(reader.read(editing))
    yield from editor.misses()


def edit_files(reader: Reader, editing: Editing) -> Iterator[Event]:
    """After a refusal no file is changed, so the command can be corrected and given again.

    With several files, a trial comes first and those that change are read once more. To hold them
    all until the end would take an open temporary file for each.
    """
    editor, paths = _Editor(reader, editing), reader.inputs.paths
    yield from reader.opening_notices()
    changing: dict[str, tuple[str, int]] = {}
    for path in paths:
        before = reader.games_passed
        with closing(Rewrite(reader, path)) as rewrite:
            yield from editor.prepare(rewrite)
            if editor.is_ready and len(paths) == 1:
                yield from editor.verdict()
                yield from [] if editor.is_refused else [editor.save(rewrite)]
                return
            if editor.is_ready:
                changing.setdefault(os.path.realpath(path), (path, before))
    yield from editor.verdict()
    for path, reader.games_passed in [] if editor.is_refused else changing.values():
        with closing(Rewrite(reader, path)) as rewrite:
            for event in editor.prepare(rewrite):
                if not isinstance(event, Finding) or event.severity == "error":
                    yield event
            if editor.is_ready:
                yield editor.save(rewrite)


def save_games(options: ReadOptions, path: str, games: Mapping[int, tuple[Game, Game]]) -> None:
    """Replace some games of a file that was read a while ago. Raises `Failure` if that is unsafe.

    `games` has, by its number in the file, each game as it was read and as it is to be.
    """
    unseen = dict(games)
    outdated = _("{file} is left untouched: another program changed it while plank ran", file=path)

    def change(game: Game, context: Context) -> None:
        old, new = unseen.pop(context.number)
        if write_game(game, "short", "en") != write_game(old, "short", "en"):
            raise Failure(outdated)
        for each in fields(Game):
            setattr(game, each.name, getattr(new, each.name))

    numbers = tuple(range(number, number + 1) for number in games)
    reader = Reader(replace(options, files=(path,), games=numbers, jobs=1))
    for result in rewritten(reader, [path], change):
        if isinstance(result, Notice | Rewrite) and unseen and not reader.tally.failed:
            raise Failure(outdated)
        problem = result.save() if isinstance(result, Rewrite) else result
        if isinstance(problem, Notice):
            raise Failure(problem.message)


class _Editor:
    """What has happened so far in one run."""

    def __init__(self, reader: Reader, editing: Editing) -> None:
        self._reader, self._editing = reader, editing
        self._watch = NameWatch(editing.renamed, editing.changes.renames.values())
        self._changed = 0
        self.is_refused = False
        self.is_ready = False
        """Whether the last file changes, and may be saved. One that does not keeps its bytes."""

    def noted(self, results: Iterable[Event | _Edited]) -> Iterator[Event | Written]:
        for each in results:
            if isinstance(each, _Edited):
                self._watch.add(each.sightings)
                self._changed += each.is_changed
                yield each.written
                continue
            # A game that is valid as it stands was rejected for the edit's sake.
            if isinstance(each, Rejected) and not self.is_refused:
                self.is_refused = examine(each.game_text).game is not None
            yield each

    def prepare(self, rewrite: Rewrite) -> Iterator[Event]:
        reader = self._reader
        self._changed, self.is_ready, errors = 0, False, reader.tally.errors
        yield from rewrite.write_games(self.noted(reader.check(self._editing, rewrite.texts())))
        if not self.is_refused and (self._changed or reader.tally.errors > errors):
            if refusal := rewrite.refusal():
                yield refusal
            self.is_ready = not refusal and rewrite.is_changed()

    def misses(self) -> Iterator[Notice]:
        """Which players and games were named in vain."""
        reader, numbers = self._reader, self._editing.numbers
        if reader.tally.games and not reader.tally.errors:
            yield from self._watch.lookalikes()
            yield from self._watch.absences()
        missing = list(reader.missing_games(numbers))
        # After a file that cannot be read, the games have the wrong numbers.
        self.is_refused |= bool(missing or (numbers and reader.tally.failed))
        yield from missing

    def verdict(self) -> Iterator[Notice]:
        yield from self.misses()
        if self.is_refused:
            yield remark(_("no file has been changed"))

    def save(self, rewrite: Rewrite) -> Notice:
        message = ngettext(
            "edited {count} game in {file}",
            "edited {count} games in {file}",
            self._changed,
            file=rewrite.name,
        )
        return rewrite.save() or Notice(message)
