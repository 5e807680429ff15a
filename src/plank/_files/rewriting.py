"""Replacing a file that has been read, but only if nothing in it would be lost.

A `Rewrite` is for a file that is changed in place: its content is changed in a temporary copy,
`refusal` says whether that is safe, and `save` puts it in the file's place. An `Overwrite` asks the
same questions for an output file, which may also be an input.
"""

import os
from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, suppress
from copy import copy
from functools import partial
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import IO, Literal

from plank._formats import (
    FORMATS,
    ZIP,
    DamagedArchive,
    GameText,
    Locator,
    Notation,
    Written,
    losses,
    notation_of,
    write_game,
)
from plank._messages import (
    FAILED,
    INVALID,
    Edit,
    Failure,
    Fault,
    Message,
    MissingExtra,
    Notice,
    Range,
    _,
    failure,
    quoted,
    remark,
    warning,
)
from plank._records import Game

from .decoding import BOM, Decoder, file_encoding, foreign_word
from .inputs import ReadOptions
from .patching import patched
from .reading import Context, Event, FileEnd, Reader, Texts, no_games
from .saving import Snapshot, replacing, snapshot, write_errors
from .sources import split_bytes
from .streams import Compression, blocks_of, compression_of, peeked, unpacked
from .writing import Change, Writing

LineEnding = Literal["lf", "crlf", "keep"]

_IN_MEMORY = 1 << 20
_MOST_HELD = 1000
"""Games that wait to be written while the first line of their input has not ended."""


class Rewrite:
    """One input, held unpacked both as it was and as it is going to be. Close it after use.

    Reading and changing it act on the latest content, so they may be done in rounds.
    """

    def __init__(self, reader: Reader, path: str, chunks: Iterator[bytes] | None = None) -> None:
        """`chunks` stand in for the file's own content, as for the text in an editor."""
        self.path = path
        """It is "-" for standard input, which cannot be saved."""
        self.name = reader.inputs.label(path)
        self.failure: Notice | None = None
        """Why the input cannot be read."""
        self._reader, self._encoding = reader, reader.options.encoding
        self._games_before = reader.games_passed
        self._snapshot = None if path == "-" or chunks else snapshot(path)
        self._old: IO[bytes] = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._new: IO[bytes] = self._old
        self._starts: dict[IO[bytes], array[int]] = {}
        """The line of each game in the contents that have been split, which `diff` needs again."""
        self._compression: Compression | None = None
        self._damage: DamagedArchive | None = None
        self._refusal: Message | None = None
        try:
            head, chunks = peeked(chunks or reader.inputs.chunks(path))
            self._compression = compression_of(head)
            for chunk in unpacked(chunks):
                self._old.write(chunk)
        except DamagedArchive as damage:
            self._damage = damage
        except OSError as error:
            self.failure = reader.inputs.cannot_read(path, error)

    def close(self) -> None:
        self._old.close()
        self._new.close()

    # Reading

    def texts(self) -> Texts:
        """The latest content, for the reader to check. Each call numbers its games afresh."""
        self._reader.games_passed = self._games_before
        if not self.failure:
            try:
                yield from self._batches()
            except MissingExtra as missing:
                self.failure = self._reader.inputs.cannot_read(self.path, missing)
        if self.failure:
            yield self.failure
        yield FileEnd(self.name, not self.failure)

    def text(self) -> str:
        """The latest content, as findings count it: decoded, with LF line ends."""
        return "".join(Decoder(self._encoding).decode(self.blocks()))

    def blocks(self) -> Iterator[bytes]:
        """The latest content, as it would be saved but for compression."""
        return blocks_of(self._new)

    def _content(self) -> Iterator[bytes]:
        yield from self.blocks()
        if self._damage:
            raise self._damage

    def _batches(self) -> Iterator[list[GameText]]:
        content, starts = self._new, array("L")
        for batch in self._reader.split(self._content(), self.name):
            starts.extend(each.line for each in batch)
            yield batch
        self._starts[content] = starts

    def _game_texts(self) -> list[GameText]:
        return [each for batch in self._batches() for each in batch if each.details.is_game]

    # Changing

    def write_games(
        self, results: Iterable[Event | Written], ending: LineEnding = "keep"
    ) -> Iterator[Event]:
        """Put the games among some results, in UTF-8, in place of the whole content.

        The results are the reader's for `texts`. The events among them are passed on.
        """
        tally, games = self._reader.tally, 0
        before = tally.errors, tally.losses[self.name]
        decoder = Decoder(self._encoding)
        next(decoder.decode(blocks_of(self._old)), None)
        new: IO[bytes] = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        for each in results:
            if isinstance(each, Written):
                games += 1
                new.write(_laid_out(each, games, decoder, ending).encode())
            else:
                yield each
        self._become(new if games else self._old)  # A file of remarks is not emptied.
        if before != (tally.errors, tally.losses[self.name]):
            self._refusal = _would_lose(self.name)
        elif self.name in tally.own_layouts:
            self._refusal = self._file_refusal() or _would_lose_layout(self.name)
        elif not games and not self.failure:
            yield no_games(self.name)

    def replace_games(self, games: Mapping[int, Game]) -> None:
        """Put games in place of those with these numbers in the file, counting from 1.

        Each is written in the notation that it had. All other text stays, bad games too.
        """
        old, edits = self._game_texts(), []
        for game_text in (each for each in old if each.game in games):
            game, notation = games[game_text.game], notation_of(game_text) or "short"
            if FORMATS[game_text.format].is_sheet or losses(game, notation):
                self._refusal = self._file_refusal() or _(
                    "{file} is left untouched: a sheet's games cannot be rewritten one by one; "
                    "write to a new file with -o",
                    file=self.name,
                )
                return
            text = game_text.text
            span = len(text) - len(text.lstrip()), len(text.rstrip())
            try:
                written = write_game(game, notation, game.language).text(1).strip()
            except Fault:
                break
            edits.append(Edit(Locator(game_text).range(span), written))

        def others(texts: list[GameText]) -> list[str | None]:
            return [None if each.game in games else each.text.strip() for each in texts]

        if len(edits) < len(games) or (
            edits and self.patch(edits) and others(self._game_texts()) != others(old)
        ):
            self._refusal = _would_lose(self.name)

    def patch(self, edits: Iterable[Edit[Range]]) -> bool:
        """Change only these ranges, which must not overlap. The encoding and line ends stay.

        False if the file cannot take edits. It is then as before, and `refusal` says why.
        """
        if self._new is self._old:
            self._refusal = self._file_refusal()
        if self._refusal:
            return False
        new: IO[bytes] = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        try:
            for block in patched(self._new, edits, self._encoding):
                new.write(block)
        except UnicodeError:
            new.close()
            self._refusal = _(
                "{file} is left untouched: the change cannot be written in its encoding",
                file=self.name,
            )
            return False
        self._become(new)
        return True

    def revert(self) -> None:
        """Drop the changes, so that the latest content is the file's own again."""
        self._become(self._old)
        self._refusal = None

    def _become(self, content: IO[bytes]) -> None:
        if self._new is not self._old:
            self._new.close()
            self._starts.pop(self._new, None)
        self._new = content

    # Finishing

    def is_changed(self) -> bool:
        if self._new is self._old:
            return False
        old, new = (chain(blocks_of(each), [b""]) for each in (self._old, self._new))
        return any(one != other for one, other in zip(old, new, strict=False))

    def refusal(self) -> Notice | None:
        """Why the change that was asked for must not be saved."""
        message = self._refusal
        if not message and self.is_changed():
            message = _would_lose(self.name) if self._damage else self._file_refusal()
        return Notice(message, INVALID) if message and not self.failure else None

    def _file_refusal(self) -> Message | None:
        formats = self._reader.tally.formats[self.name]
        return _file_refusal(self.name, self._old, formats, self._encoding)

    def diff(self) -> Iterator[str]:
        from .diffs import games_of, unified_diff

        files = self._old, self._new
        sides = [(b"".join(blocks_of(file)), self._starts_in(file)) for file in files]
        # A diff has the file's own bytes, unless both sides are in UTF-16 or UTF-32.
        encodings = [file_encoding(data, None) for data, _starts in sides]
        codec, errors = (
            ("utf-8", "surrogateescape") if "utf-8" in encodings else (encodings[0], "replace")
        )
        old, new = (games_of(data.decode(codec, errors), starts) for data, starts in sides)
        return unified_diff(old, new, self.name)

    def _starts_in(self, content: IO[bytes]) -> list[int]:
        if content in self._starts:
            return list(self._starts[content])
        options, decoder = self._reader.options, Decoder(self._encoding)
        batches = split_bytes(blocks_of(content), "", options.notation, decoder, options.columns)
        return [game_text.line for batch in batches for game_text in batch]

    def save(self) -> Notice | None:
        """Replace the file, keeping its compression and permissions. Returns why that failed."""
        if self._snapshot is None:
            return failure(_("cannot rewrite {file}: it is not a plain file", file=self.name))
        check = partial(_require_unchanged, self.path, self._snapshot)
        try:
            with write_errors(self.path), replacing(self.path, self._compression, check) as file:
                file.writelines(self.blocks())
        except Failure as problem:
            return failure(problem.message)
        return None


# Rewriting files with a task


def rewritten(
    reader: Reader, paths: Iterable[str], change: Change | None = None, ending: LineEnding = "keep"
) -> Iterator[Event | Rewrite]:
    """Change the games of some inputs, and put them in the standard form.

    Where that makes a difference and loses nothing, it gives a `Rewrite` that is ready to be saved.
    If the options choose some games, only their text is replaced.
    """
    yield from reader.opening_notices()
    for path in paths:
        with closing(Rewrite(reader, path)) as rewrite:
            if reader.options.games:
                yield from _rewrite_chosen(reader, rewrite, change)
            else:
                task, grain = partial(Writing().changed, change), 2 if change else None
                yield from rewrite.write_games(reader.check(task, rewrite.texts(), grain), ending)
            if refusal := rewrite.refusal():
                yield refusal
            elif rewrite.is_changed():
                yield rewrite
    yield from reader.missing_games(reader.options.games)


def _numbered(change: Change | None, game: Game, context: Context) -> dict[int, Game]:
    if change:
        change(game, context)
    return {context.number: game}


def _rewrite_chosen(reader: Reader, rewrite: Rewrite, change: Change | None) -> Iterator[Event]:
    games: dict[int, Game] = {}
    tally, before = reader.tally, reader.games_passed
    faults = tally.errors, tally.losses[rewrite.name]
    for each in reader.check(partial(_numbered, change), rewrite.texts()):
        if isinstance(each, dict):
            games |= {number - before: game for number, game in each.items()}
        else:
            yield each
    if faults != (tally.errors, tally.losses[rewrite.name]):
        yield Notice(_would_lose(rewrite.name), INVALID)
    elif games:
        rewrite.replace_games(games)


def formatted_text(text: str, name: str) -> str:
    """What `fmt` would make of a text, with its line ends kept. It stays if any would be lost."""
    reader = Reader(ReadOptions(encoding="utf-8"))
    content = iter([text.encode(errors="surrogatepass")])
    with closing(Rewrite(reader, name, content)) as rewrite:
        for _event in rewrite.write_games(reader.check(Writing().write, rewrite.texts())):
            pass
        return text if rewrite.refusal() else b"".join(rewrite.blocks()).decode()


def _laid_out(game: Written, number: int, decoder: Decoder, ending: LineEnding) -> str:
    """A game's text with the line ends asked for. A sheet also keeps its byte order mark."""
    newline = {"lf": "\n", "crlf": "\r\n", "keep": decoder.newline or "\n"}[ending]
    mark = BOM if number == 1 and decoder.has_mark and FORMATS[game.notation].keeps_bom else ""
    return mark + game.text(number).replace("\n", newline)


def laid_out(reader: Reader, games: Iterator[Written], ending: LineEnding) -> Iterator[str]:
    """The texts of a reader's games, laid out like the input that gave the first."""
    held = list(islice(games, 1))
    decoder = reader.decoder
    if ending == "keep" and not decoder.newline:
        for game in islice(games, _MOST_HELD):
            held.append(game)
            if decoder.newline:
                break
        decoder = copy(decoder)  # A line that ends later must not change the choice.
    for number, game in enumerate(chain(held, games), 1):
        yield _laid_out(game, number, decoder, ending)


# Output files


class Overwrite:
    """Whether an output may replace a file, in view of what was read. Make it before reading."""

    def __init__(self, reader: Reader, path: str) -> None:
        self._reader, self._path = reader, path
        self._is_input = reader.inputs.include(path)
        self._snapshot = snapshot(path) if self._is_input else None

    def refusal(self, status: int, is_empty: bool, needs_games: bool) -> Notice | None:
        """`status` is the run's so far. `needs_games` is false if the output is useful without."""
        path, tally = self._path, self._reader.tally
        if self._is_input and status:
            return remark(
                _("{file} is left untouched: it is also an input, and there were errors", file=path)
            )
        folders = self._reader.inputs.folders
        passed_over = folders and (folders.passed_over or folders.left)
        in_vain = not tally.valid_games and bool(tally.errors or tally.warnings or passed_over)
        if self._is_input and is_empty and not tally.games:
            return remark(
                _("{file} is left untouched: it is also an input, and it has no games", file=path)
            )
        if is_empty and status >= FAILED:
            return remark(_("{file} is left untouched: there were errors", file=path))
        if in_vain and needs_games:
            message = _("{file} is left untouched: the input has no valid game", file=path)
            return remark(message, 0 if self._is_input else INVALID)
        return self.loss()

    def loss(self) -> Notice | None:
        """Why the games that were read from this file must not take its place."""
        reader, path = self._reader, self._path
        names = reader.inputs.names_of(path)
        if not names or not os.path.isfile(path):
            return None
        formats = {each for name in names for each in reader.tally.formats[name]}
        with open(path, "rb") as file:
            message = _file_refusal(path, file, formats, reader.options.encoding)
        if not message and reader.tally.own_layouts.intersection(names):
            message = _would_lose_layout(path)
        if not message and reader.options.games:
            message = _(
                "{file} is left untouched: it would keep only the games that --game chose",
                file=path,
            )
        if not message and any(reader.tally.losses[name] for name in names):
            message = _would_lose(path)
        return Notice(message, INVALID) if message else None

    def require_unchanged(self) -> None:
        """Raises `Failure` if another program has saved the file since it was read."""
        _require_unchanged(self._path, self._snapshot)

    def afterword(self) -> Notice | None:
        if self._snapshot and not self._reader.inputs.is_named_alone(self._path):
            return warning(_("the output file {file} was also read as an input", file=self._path))
        return None


def _require_unchanged(path: str, before: Snapshot | None) -> None:
    if before and snapshot(path) != before:
        raise Failure(
            _("{file} is left untouched: another program changed it while plank ran", file=path)
        )


def _would_lose(name: str) -> Message:
    return _("{file} is left untouched: rewriting it would lose something", file=name)


def _would_lose_layout(name: str) -> Message:
    return _(
        "{file} is left untouched: plank writes a sheet only with a move a row; "
        "write to a new file with -o",
        file=name,
    )


def _file_refusal(
    name: str, file: IO[bytes], formats: Iterable[Notation], encoding: str | None
) -> Message | None:
    """Why no text that was read from a file, with games in these formats, may take its place."""
    foreign = None
    with suppress(DamagedArchive):
        if peeked(unpacked(blocks_of(file)))[0].startswith(ZIP):
            return _(
                "{file} is left untouched: a workbook may hold much besides games; "
                "write to a new file with -o",
                file=name,
            )
        foreign = foreign_word(unpacked(blocks_of(file)), encoding)
    if not all(FORMATS[each].is_rewritable for each in formats):
        return _(
            "{file} is left untouched: its diagrams would be lost; write to a new file with -o",
            file=name,
        )
    if not foreign:
        return None
    return _(
        "{file} is left untouched: it is not UTF-8, and as Windows-1252 line {line} has {word}; "
        "name its encoding with --encoding, such as cp1252, cp1251, gbk or shift_jis",
        file=name,
        line=foreign[0],
        word=quoted(foreign[1]),
    )
