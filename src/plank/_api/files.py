"""Reading and writing many games."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import IO, Any

from plank._files import (
    BOM,
    Context,
    Decoder,
    Reader,
    ReadOptions,
    Rejected,
    Texts,
    chunks_of,
    compression_for,
    known_encoding,
    replacing,
    split_bytes,
    split_text,
)
from plank._formats import (
    CHUNK,
    FORMATS,
    INPUT_NOTATIONS,
    NOTATIONS,
    Notation,
    TextNotation,
    losses,
    notation_for,
    unknown_job,
    with_lf,
    write_game,
)
from plank._messages import LANGUAGES, Fault, Finding, Language
from plank._records import Game as InnerGame

from .errors import PlankError, public_error, public_errors, require
from .games import Game

Handler = Callable[[PlankError], object]
File = str | os.PathLike[str] | IO[str] | IO[bytes]


def _inner(game: InnerGame, context: Context) -> InnerGame:
    return game


def _games(
    texts: Texts, on_error: Handler | None, on_warning: Handler | None, notes: bool = False
) -> Iterator[Game]:
    errors: list[PlankError] = []
    for each in Reader(ReadOptions(with_notes=notes)).check(_inner, texts, grain=1):
        if isinstance(each, InnerGame):
            yield Game._of(each)
        elif isinstance(each, Rejected):
            while errors:
                errors.pop()._invalid_game = each.game_text
        elif isinstance(each, Finding) and each.severity == "error":
            errors.append(public_error(each))
            if not on_error:
                raise errors[-1]
            on_error(errors[-1])
        elif isinstance(each, Finding) and on_warning:
            on_warning(public_error(each))


def read_games(
    path: File,
    *,
    notation: Notation | None = None,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    on_error: Handler | None = None,
    on_warning: Handler | None = None,
) -> Iterator[Game]:
    """The games of a file, one at a time. Notation, encoding and compression are recognised.

    `path` may also be an open file of text or bytes, which is left open.
    `columns` gives jobs to a sheet's headings, as `--column` does: `{"Your name": "PlayerA"}`.
    A bad game raises a `PlankError`, unless `on_error` takes it: then the rest are still read.
    Warnings go only to `on_warning`. A file that cannot be read raises `OSError`.
    """
    require("notation", notation or "short", INPUT_NOTATIONS)
    if encoding and not known_encoding(encoding):
        raise LookupError(f"{encoding!r} is not a text encoding")
    jobs = tuple((columns or {}).items())
    if problem := unknown_job(jobs):
        raise ValueError(str(problem))
    if isinstance(path, str | bytes | os.PathLike):
        with open(path, "rb") as file:
            batches = split_bytes(
                chunks_of(file), os.fspath(path), notation, Decoder(encoding), jobs
            )
            yield from _games(batches, on_error, on_warning)
        return
    name = getattr(path, "name", None)
    encoding = "utf-8" if isinstance(path.read(0), str) else encoding
    batches = split_bytes(
        _chunks(path),
        name if name and isinstance(name, str) else "<file>",
        notation,
        Decoder(encoding),
        jobs,
    )
    yield from _games(batches, on_error, on_warning)


def _chunks(file: IO[Any]) -> Iterator[bytes]:
    read = getattr(file, "read1", file.read)
    while chunk := read(CHUNK):
        yield chunk.encode(errors="surrogatepass") if isinstance(chunk, str) else chunk


def parse_games(
    text: str,
    *,
    notation: Notation | None = None,
    on_error: Handler | None = None,
    on_warning: Handler | None = None,
) -> Iterator[Game]:
    """The games in a string, as `read_games` gives those in a file."""
    return _games(_split(text, notation), on_error, on_warning)


def _split(text: str, notation: Notation | None) -> Texts:
    texts = tuple(name for name in INPUT_NOTATIONS if FORMATS[name].is_text)
    require("notation", notation or "short", texts)
    text = with_lf(text.removeprefix(BOM))
    chunks = (text[start : start + CHUNK] for start in range(0, len(text), CHUNK))
    return split_text(chunks, "<text>", notation)


def find_mistakes(
    text: str, *, notation: Notation | None = None, notes: bool = False
) -> list[PlankError]:
    """Every error and warning that `plank validate` finds in a text, in order, with its fixes.

    With `notes` it gives the notes too, which are about games that are valid.
    """
    found: list[PlankError] = []
    for _game in _games(_split(text, notation), found.append, found.append, notes):
        pass
    return found


def write_games(
    games: Iterable[Game],
    path: File,
    *,
    notation: TextNotation | None = None,
    language: Language | None = None,
) -> int:
    """Write games to a path or an open file, by default in their own letters. Returns how many.

    A path's name gives the default notation and the compression. Its file is replaced in one step
    at the end, so it stays as it was if anything is raised, and the games may be read from it.
    A game with variations raises a `PlankError` if the notation has no place for them.
    For a workbook, use `plank convert`.
    """
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    chosen = notation or notation_for(name) or "short"
    require("notation", chosen, NOTATIONS)
    require("language", language or "en", LANGUAGES)
    if not isinstance(path, str | os.PathLike):
        return _write(games, chosen, language, _writer(path))
    with replacing(os.fspath(path), compression_for(os.fspath(path))) as file:
        return _write(games, chosen, language, _writer(file))


def _writer(file: IO[Any]) -> Callable[[str], object]:
    try:
        file.write("")
    except TypeError:
        return lambda text: file.write(text.encode())
    return file.write


def _write(
    games: Iterable[Game],
    notation: Notation,
    language: Language | None,
    write: Callable[[str], object],
) -> int:
    count = 0
    for count, game in enumerate(games, 1):
        with public_errors():
            if lost := losses(game._game, notation):
                raise Fault(lost[0].code, lost[0].message)
            write(write_game(game._game, notation, language or game._game.language).text(count))
    return count
