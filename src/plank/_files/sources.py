"""From a file, a pipe or a string to batches of games as written."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Never

from plank._formats import (
    FORMATS,
    ColumnJobs,
    DamagedArchive,
    GameText,
    Notation,
    detect,
    detect_in_stall,
    document_splitter_of,
    identify,
    is_document,
    sheet_splitter_of,
    splitter_of,
    whole_file_fault,
)
from plank._messages import GAME_START, Fault, _

from .decoding import Decoder
from .streams import unpacked

_IN_MEMORY = 1 << 20


def split_bytes(
    chunks: Iterator[bytes],
    file: str,
    notation: Notation | None = None,
    decoder: Decoder | None = None,
    jobs: ColumnJobs = (),
) -> Iterator[list[GameText]]:
    """Batches of a file's games. An empty batch means that the input has paused."""
    is_text, chunks = _is_text(unpacked(chunks))
    if not is_text:
        yield from _split_document(chunks, file, jobs)
        return
    decoder = decoder or Decoder(None)
    warned = False
    for batch in split_text(decoder.decode(chunks), file, notation, jobs):
        if decoder.legacy_line and not warned:
            warned = _warn_of_encoding(batch, decoder.legacy_line)
        yield batch


def split_text(
    chunks: Iterator[str], file: str, notation: Notation | None, jobs: ColumnJobs = ()
) -> Iterator[list[GameText]]:
    kind = notation
    if kind is None:
        kind, chunks = _detected(chunks, file, jobs)
    if FORMATS[kind].is_text and FORMATS[kind].is_sheet:
        yield from sheet_splitter_of(kind).splitter(file, notation, jobs).split(chunks)
    elif FORMATS[kind].is_text:
        yield from splitter_of(kind).splitter(file, notation).split(chunks)
    elif any(chunks):
        message = _("this is text, not a file in the format {notation}", notation=kind)
        advice = _("leave out --from, and plank will recognise it")
        yield [whole_file_fault(file, "text", Fault("other-file-type", message, help=advice))]


def _is_text(chunks: Iterator[bytes]) -> tuple[bool, Iterator[bytes]]:
    """Whether a stream is text, and the whole stream."""
    head = b""
    try:
        while is_document(head) is None and (chunk := next(chunks, None)) is not None:
            head += chunk
    except DamagedArchive as damage:
        chunks = _raising(damage)
    return not is_document(head), chain([head] if head else [], chunks)


def _split_document(
    chunks: Iterator[bytes], file: str, jobs: ColumnJobs
) -> Iterator[list[GameText]]:
    """A zip file has its list of contents at its end, so it cannot be read as it comes."""
    from tempfile import SpooledTemporaryFile  # Not at the top, where it would slow every start.

    with SpooledTemporaryFile(_IN_MEMORY) as whole:
        try:
            for chunk in chunks:
                whole.write(chunk)
            found = identify(whole)
        except DamagedArchive as damage:
            found = damage.fault(GAME_START)
        if isinstance(found, Fault):
            yield [whole_file_fault(file, "text", found)]
        else:
            yield from document_splitter_of(found).split_file(whole, file, jobs)


def _detected(chunks: Iterator[str], file: str, jobs: ColumnJobs) -> tuple[Notation, Iterator[str]]:
    """The format of a stream, and the whole stream."""
    head: list[str] = []
    size = tried = 0
    kind = None
    try:
        while kind is None and (chunk := next(chunks, None)) is not None:
            head.append(chunk)
            size += len(chunk)
            # A long start is looked at again only when it has grown by a share, or has paused.
            if not chunk or size > tried + tried // 8:
                start, tried = "".join(head), size
                kind = detect(start, False, file, jobs)
                if kind is None and head[-2:] == ["", ""]:
                    kind = detect_in_stall(start, file)
    except DamagedArchive as damage:
        chunks = _raising(damage)
    return kind or detect("".join(head), True, file, jobs) or "short", chain(head, chunks)


def _raising(error: Exception) -> Iterator[Never]:
    yield from ()
    raise error


def _warn_of_encoding(batch: list[GameText], line: int) -> bool:
    """Add the warning to the game that holds the line. Returns whether one does."""
    for index, game_text in enumerate(batch):
        lines = game_text.text.split("\n", max(0, line - game_text.line))
        reached = game_text.line + len(lines) > line
        start = len(game_text.text) - len(lines[-1])
        if reached and (found := re.compile("[^\0-\x7f]").search(game_text.text, start)):
            warning = Fault(
                "legacy-encoding",
                _("this is not UTF-8, so it was read as Windows-1252"),
                found.span(),
                _("if that is right, `plank fmt` saves it as UTF-8; if not, give --encoding"),
            )
            details = game_text.details._replace(warnings=(*game_text.details.warnings, warning))
            batch[index] = game_text._replace(details=details)
            return True
    return False
