"""The library's games, and reading them."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from plank._formats.game_text import GameText, Notation
from plank._formats.reading import read_game_text
from plank._formats.sources import split_bytes, split_text
from plank._formats.table import NOTATIONS
from plank._formats.writing import write_game
from plank._io.archives import CHUNK
from plank._io.decoding import known_encoding, with_lf
from plank._io.streams import chunks_of
from plank._messages.faults import Fault
from plank._messages.languages import LANGUAGES, Language
from plank._notation.letters import SEATS
from plank._notation.patterns import is_tag
from plank._notation.results import read_result, winning_side
from plank._records import game
from plank._records.check import check
from plank._records.draft import Draft
from plank._records.tags import named_tags, new_game, proper_name, settle_start
from plank._render.scene import scene_at
from plank._rules import position
from plank._rules.pieces import seats_of

from .errors import NotationError, PlankError, public_error, require
from .positions import Move, Position, draw_scene, public_position

Handler = Callable[[PlankError], object]


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """A move in a record, with the positions around it and the notes on it."""

    move: Move
    before: Position
    after: Position
    mark: str
    """One of + ++ #, or empty."""
    glyph: str
    """One of ! ? !! ?? !? ?!, or empty."""
    comments: tuple[str, ...]
    """Those beside the move. A variation's opening comments are on its first turn."""
    variations: tuple[tuple["Turn", ...], ...]
    """The lines that could replace this move."""


def _turns(branch: game.Branch, start: position.Position, intro: list[str]) -> Iterator[Turn]:
    for index, move in enumerate(branch.moves):
        note, after = branch.note(index), start.play(move)
        yield Turn(
            move=Move(move),
            before=public_position(start),
            after=public_position(after),
            mark=branch.mark(index),
            glyph=note.glyph,
            comments=(*intro, *note.before, *note.main_line_comments()),
            variations=tuple(tuple(_turns(each, start, each.intro)) for each in note.variations),
        )
        start, intro = after, []


class Game:
    """A valid game, which cannot be changed. `str` gives it in short notation."""

    __slots__ = ("_game",)
    _game: game.Game

    def __init__(
        self,
        start: Position,
        moves: Iterable[Move | str] = (),
        *,
        tags: Mapping[str, str] | None = None,
        result: str | None = None,
    ) -> None:
        """A record of some moves. Without `result`, it comes from the board or is "*"."""
        for name, value in (tags or {}).items():
            if not is_tag(name, value):
                raise NotationError("syntax", f"{name!r} with this value cannot be a tag")
        if result is not None and not read_result(result):
            raise NotationError("syntax", f"{result!r} is not a result")
        branch, now = game.Branch(), start
        for move in moves:
            move = now.parse_move(move) if isinstance(move, str) else move
            now = now.play(move)
            branch.moves.append(move._move)
        pairs = list((tags or {}).items())
        if not {"Deal", "Position"} & {proper_name(name) for name, _ in pairs}:
            needed = new_game(start._position, {}).tags.items()
            pairs += [pair for pair in needed if pair not in pairs]
        draft = Draft(pairs, branch, read_result(result or ""))
        try:
            if settle_start(draft, named_tags(draft))[0] != start._position:
                raise Fault("bad-position", "the tags give another start than `start`")
            self._game = check(draft)
        except Fault as fault:
            raise public_error(fault) from None

    @property
    def tags(self) -> Mapping[str, str]:
        """In order. Known tags have their usual names, such as "PlayerA"."""
        return MappingProxyType(self._game.tags)

    @property
    def result(self) -> str:
        """Such as "1-0", "1/2-1/2" or "*"."""
        return self._game.result

    @property
    def winners(self) -> tuple[str, ...]:
        """The seats that won, by a line or by resignation: none, one, or a team of two."""
        side = winning_side(self._game.result)
        seats = () if side is None else seats_of(side, self._game.start.players)
        return tuple(SEATS[seat] for seat in seats)

    @property
    def comments(self) -> tuple[str, ...]:
        """Those on the game as a whole: before its first move, and after its result."""
        return (*self._game.opening_comments(), *self._game.main_line.outro)

    @property
    def start(self) -> Position:
        return public_position(self._game.start)

    @property
    def end(self) -> Position:
        return public_position(self._game.end())

    @property
    def moves(self) -> tuple[Move, ...]:
        """The main line."""
        return tuple(map(Move, self._game.main_line.moves))

    def positions(self) -> Iterator[Position]:
        """The start, then the position after each move of the main line."""
        return map(public_position, self._game.start.walk(self._game.main_line.moves))

    def turns(self) -> Iterator[Turn]:
        """The main line, with its notes and variations."""
        return _turns(self._game.main_line, self._game.start, [])

    def write(self, notation: Notation = "short", *, language: Language | None = None) -> str:
        """As `plank convert` gives it, by default in the game's own language.

        CSV has a header, and no variations.
        """
        require("notation", notation, NOTATIONS)
        require("language", language or "en", LANGUAGES)
        try:
            return write_game(self._game, notation, language or self._game.language).text(1)
        except Fault as fault:
            raise public_error(fault) from None

    def draw(
        self,
        format: Literal["ascii", "svg", "html"] = "ascii",
        *,
        at: int | None = None,
        numbers: bool = False,
        language: Language | None = None,
    ) -> str:
        """As `plank render` gives it. `at` is a move's number; 0 is the start."""
        require("format", format, ("ascii", "svg", "html"))
        require("language", language or "en", LANGUAGES)
        try:
            scene = scene_at(self._game, at, language or self._game.language, numbers)
        except Fault as fault:
            raise public_error(fault) from None
        if format != "html":
            return draw_scene(scene, format)
        from plank._render.page import Page

        page = Page(language, numbers)
        played = 0 if at is None else scene.position.number - self._game.start.number
        return page.game(self._game, 1, played) + page.end()

    def __str__(self) -> str:
        return self.write()

    def __repr__(self) -> str:
        return f"<Game of {len(self._game.main_line.moves)} moves, {self.result}>"


def _games(
    batches: Iterator[list[GameText]], on_error: Handler | None, on_warning: Handler | None
) -> Iterator[Game]:
    for game_text in (game_text for batch in batches for game_text in batch):
        inner, findings = read_game_text(game_text)
        for finding in findings:
            handler = on_error if finding.severity == "error" else on_warning
            if handler:
                handler(public_error(finding))
            elif finding.severity == "error":
                raise public_error(finding)
        if inner:
            made = Game.__new__(Game)
            made._game = inner
            yield made


def read_games(
    path: str | os.PathLike[str],
    *,
    notation: Notation | None = None,
    encoding: str | None = None,
    on_error: Handler | None = None,
    on_warning: Handler | None = None,
) -> Iterator[Game]:
    """The games of a file, one at a time. Notation, encoding and compression are recognised.

    A bad game raises a `PlankError`, unless `on_error` takes it: then the rest are still read.
    Warnings go only to `on_warning`. A file that cannot be read raises `OSError`.
    """
    require("notation", notation or "short", NOTATIONS)
    if encoding and not known_encoding(encoding):
        raise LookupError(f"{encoding!r} is not a text encoding")
    with open(path, "rb") as file:
        batches = split_bytes(chunks_of(file), os.fspath(path), notation, encoding)
        yield from _games(batches, on_error, on_warning)


def parse_games(
    text: str,
    *,
    notation: Notation | None = None,
    on_error: Handler | None = None,
    on_warning: Handler | None = None,
) -> Iterator[Game]:
    """The games in a string, as `read_games` gives those in a file."""
    require("notation", notation or "short", NOTATIONS)
    text = with_lf(text.removeprefix("\ufeff"))
    chunks = (text[start : start + CHUNK] for start in range(0, len(text), CHUNK))
    return _games(split_text(chunks, "<text>", notation), on_error, on_warning)
