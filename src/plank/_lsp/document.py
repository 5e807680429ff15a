"""An open file, cut into games. After a change, only the games around it are cut and read again."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, islice
from operator import attrgetter
from typing import NamedTuple

from lsprotocol import types

from plank._fixes import MOST_NOTES, may_get_note, note_on, read_game_text
from plank._formats import FORMATS, GameText, Notation, detect, examine, splitter_of
from plank._messages import Fault, Finding, Range, Span
from plank._notation import UNFINISHED, Result
from plank._records import Draft, WrittenBranch, WrittenMove, english_name, named_tags, settle_start
from plank._rules import Move, Position, broken_rule, with_colour

from .buffer import Buffer, Difference, difference


class Heading(NamedTuple):
    tags: dict[str, str]
    """By their English names."""
    result: Result


class Reading:
    """Each part is worked out when it is first needed, and kept while the game's text stays."""

    def __init__(self, game_text: GameText) -> None:
        self.game_text = game_text

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self._checked[1]

    @property
    def may_get_note(self) -> bool:
        return self._checked[2]

    @cached_property
    def note(self) -> Finding | None:
        return note_on(self.game_text)

    @cached_property
    def heading(self) -> Heading:
        if heading := self._checked[0]:
            return heading
        draft = examine(self.game_text).draft
        tags = {english_name(name): value for name, value in draft.tags} if draft else {}
        return Heading(tags, (draft and draft.result) or UNFINISHED)

    def span(self, place: Range) -> Span:
        """A finding's range, as offsets in the game's text."""
        starts = self._line_starts
        return (
            starts[place.line - 1] + place.column - 1,
            starts[place.end_line - 1] + place.end_column - 1,
        )

    @cached_property
    def _checked(self) -> tuple[Heading | None, tuple[Finding, ...], bool]:
        game, findings = read_game_text(self.game_text)
        if game is None:
            return None, tuple(findings), False
        tags = {english_name(name): value for name, value in game.tags.items()}
        return Heading(tags, game.result), tuple(findings), may_get_note(game, findings)

    @cached_property
    def _line_starts(self) -> list[int]:
        lines = self.game_text.text.split("\n")
        return list(accumulate((len(line) + 1 for line in lines), initial=0))


class Turn(NamedTuple):
    written: WrittenMove
    before: Position
    move: Move | None
    """None if it is illegal."""


def turns(draft: Draft) -> Iterator[Turn]:
    """Each move whose board is known, in variations too. A branch ends at its first error."""
    if draft.syntax is None or draft.has_broken_tag:
        return
    try:
        start = settle_start(draft, named_tags(draft))[0]
    except Fault:
        return
    pending: list[tuple[WrittenBranch, Position]] = [(draft.syntax, start)]
    while pending:
        branch, position = pending.pop()
        for index, written in enumerate(branch.moves[: branch.sound_until]):
            pending += [(variation, position) for variation in branch.variations.get(index, ())]
            move = with_colour(position, branch.branch.moves[index])
            if broken_rule(position, move):
                yield Turn(written, position, None)
                break
            yield Turn(written, position, move)
            position = position.play(move)


_CHUNK = 2000
"""About how many characters the splitter is given at a time."""
_START = attrgetter("start")


class Piece(NamedTuple):
    """A game, or other text that the splitter has something to say about."""

    start: int
    horizon: int
    """The splitter cut this piece without having seen the text from here on."""
    can_restart: bool
    """Whether it starts a line and follows a game, so that a new splitter can take over here."""
    reading: Reading

    @property
    def span(self) -> Span:
        """Without the spaces around it."""
        text = self.reading.game_text.text.rstrip()
        end = self.start + len(text)
        return end - len(text.lstrip()), end

    def locate(self, place: Range) -> Span:
        """One of its findings' ranges, as offsets in the whole text."""
        start, end = self.reading.span(place)
        return self.start + start, self.start + end


class Document:
    def __init__(self, name: str, buffer: Buffer) -> None:
        self.name = name
        self.buffer = buffer
        self.format = self._detect()
        self.pieces = list(self._cut(0, []))

    @property
    def is_notation(self) -> bool:
        """Whether it is in short notation or words, and not JSON, a sheet or a diagram."""
        return FORMATS[self.format].is_notation

    def change(self, changes: Iterable[types.TextDocumentContentChangeEvent]) -> None:
        old_text, old_format = self.buffer.text, self.format
        for change in changes:
            self.buffer.apply(change)
        self.format = self._detect()
        if self.is_notation and old_format == self.format:
            self._cut_around(difference(old_text, self.buffer.text))
        else:  # The other splitters remember a header or an open array, so they start at the top.
            self.pieces = list(self._cut(0, self.pieces))

    def findings(self, pieces: Iterable[Piece]) -> Iterator[tuple[Piece, Finding]]:
        """Those of some pieces, with the notes that `validate` would give for the whole file."""
        noted = islice((each for each in self.pieces if each.reading.may_get_note), MOST_NOTES)
        starts: set[int] | None = None
        for piece in pieces:
            yield from ((piece, finding) for finding in piece.reading.findings)
            if piece.reading.may_get_note:
                starts = starts or {each.start for each in noted}
                if piece.start in starts and piece.reading.note:
                    yield piece, piece.reading.note

    def index_at(self, offset: int) -> int:
        """Of the last piece that starts at or before an offset; -1 if none does."""
        return bisect_right(self.pieces, offset, key=_START) - 1

    def pieces_in(self, span: Span) -> list[Piece]:
        """Those that a span may touch, even with only an end."""
        return self.pieces[max(0, self.index_at(span[0] - 1)) : self.index_at(span[1]) + 1]

    def restart_before(self, index: int) -> tuple[int, int]:
        """The nearest piece, up to this one, from which text can be cut afresh; and that offset."""
        while index > 0 and not self.pieces[index].can_restart:
            index -= 1
        return (index, self.pieces[index].start) if index > 0 else (0, 0)

    def _detect(self) -> Notation:
        return detect(self.buffer.text, True, self.name) or "short"

    def _cut_around(self, change: Difference) -> None:
        old, shift = self.pieces, change.new_end - change.old_end
        affected = next((i for i, each in enumerate(old) if each.horizon > change.start), len(old))
        first, start = self.restart_before(min(affected, self.index_at(change.start - 1)))
        new = old[:first]
        for piece in self._cut(start, old[first : self.index_at(change.old_end) + 1]):
            if old and piece.can_restart and piece.start >= change.new_end:
                index = bisect_left(old, piece.start - shift, hi=len(old) - 1, key=_START)
                if old[index].start == piece.start - shift and old[index].can_restart:
                    # From here on the text is as it was, and so it would be cut as it was.
                    new += [
                        Piece(at + shift, horizon + shift, can_restart, reading)
                        for at, horizon, can_restart, reading in old[index:]
                    ]
                    break
            new.append(piece)
        self.pieces = new

    def _cut(self, start: int, earlier: list[Piece]) -> Iterator[Piece]:
        """The pieces from the start of a line on. One among `earlier` keeps its reading."""
        buffer, text, horizon = self.buffer, self.buffer.text, start

        def chunks() -> Iterator[str]:
            nonlocal horizon
            while (at := horizon) < len(text):
                horizon = text.find("\n", at + _CHUNK) + 1 or len(text)
                yield text[at:horizon]
            horizon += 1  # The splitter now knows that the text ends, which typing can change.

        known = {_key(piece.reading.game_text): piece.reading for piece in earlier}
        splitter = splitter_of(self.format).splitter(self.name, None)
        follows_game = start > 0
        splitter.games, first_line = int(follows_game), buffer.line_of(start)
        for batch in splitter.split(chunks()):
            for cut in batch:
                at = buffer.line_start(first_line + cut.line - 1) + cut.column - 1
                reading = known.get(_key(cut)) or Reading(cut._replace(game=1, line=1, column=1))
                yield Piece(at, horizon, follows_game and cut.column == 1, reading)
                follows_game |= cut.details.is_game


def _key(game_text: GameText) -> tuple[object, ...]:
    return game_text.text, game_text.kind, game_text.details
