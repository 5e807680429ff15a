"""From a file, a pipe or a string to batches of pieces."""

import os
import re
import stat
from collections.abc import Callable, Iterator
from itertools import chain
from typing import BinaryIO

from plank._io.archives import CHUNK, DamagedArchive, split_name, unpacked
from plank._io.decoding import Decoder
from plank._messages.faults import Fault

from .detection import detect
from .splitting import GameText, Splitter
from .text.splitter import TextSplitter

RECORD_SUFFIXES = (".plank", ".json", ".jsonl", ".ndjson", ".csv", ".tsv")

_PAUSES = (0.1, 0.4)
"""Seconds of silence on a pipe that count as a pause, and then as a stall."""


def record_files(directory: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """The records in a directory and below it, in order of name. Hidden ones are passed over."""
    for parent, folders, names in os.walk(directory, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if split_name(name)[1].lower() in RECORD_SUFFIXES and not name.startswith("."):
                yield os.path.join(parent, name)


def chunks_of(stream: BinaryIO) -> Iterator[bytes]:
    """Bytes as soon as they come, with an empty chunk for each of `_PAUSES` that passes."""
    read = getattr(stream, "read1", stream.read)
    try:
        waits = os.name == "posix" and not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except (OSError, ValueError):
        waits = False
    while True:
        if waits:
            import select

            for pause in _PAUSES:
                if select.select([stream], [], [], pause)[0]:
                    break
                yield b""
            else:
                select.select([stream], [], [])
        if not (chunk := read(CHUNK)):
            return
        yield chunk


def lines_of(chunks: Iterator[bytes], encoding: str | None) -> Iterator[str | Fault]:
    """The lines of a file that is not a record, each cut to a sane length; then any damage."""
    held = ""
    try:
        for text in Decoder(encoding).decode(unpacked(chunks)):
            *lines, held = (held + text).split("\n")
            held = held[:CHUNK]
            yield from lines
    except DamagedArchive as damage:
        yield Fault("bad-archive", str(damage))
    else:
        yield from [held] if held else []


def split_bytes(
    chunks: Iterator[bytes], file: str, notation: str | None = None, encoding: str | None = None
) -> Iterator[list[GameText]]:
    """Batches of a file's games. An empty batch means that the input has paused."""
    decoder = Decoder(encoding)
    warned = False
    for batch in split_text(decoder.decode(unpacked(chunks)), file, notation):
        if decoder.legacy_line and not warned:
            warned = _warn_of_encoding(batch, decoder.legacy_line)
        yield batch


def split_text(chunks: Iterator[str], file: str, notation: str | None) -> Iterator[list[GameText]]:
    head: list[str] = []
    kind = notation
    rest = chunks
    try:
        while kind is None and (chunk := next(chunks, None)) is not None:
            head.append(chunk)
            start = "".join(head)
            # A line of JSON is not held back for ever in case it should prove to be a comment.
            kind = detect(start, final=head[-2:] == ["", ""] and start.endswith("}\n"))
    except DamagedArchive as damage:
        rest = _raising(damage)
    kind = kind or detect("".join(head), final=True)
    yield from _splitter(file, kind).split(chain(head, rest))


def _raising(error: Exception) -> Iterator[str]:
    yield from ()
    raise error


def _splitter(file: str, kind: str | None) -> Splitter:
    if kind == "json":
        from .json.splitter import JsonSplitter

        return JsonSplitter(file)
    if kind == "csv":
        from .csv.splitter import CsvSplitter

        return CsvSplitter(file)
    return TextSplitter(file, None if kind == "text" else kind)


def _warn_of_encoding(batch: list[GameText], line: int) -> bool:
    """Add the warning to the piece that holds the line. Returns whether one does."""
    for index, game_text in enumerate(batch):
        lines = game_text.text.split("\n", max(0, line - game_text.line))
        reached = game_text.line + len(lines) > line
        start = len(game_text.text) - len(lines[-1])
        if reached and (found := re.compile("[^\0-\x7f]").search(game_text.text, start)):
            warning = Fault(
                "legacy-encoding",
                "this is not UTF-8, so it was read as Windows-1252",
                found.span(),
                "if that is right, `plank fmt` saves it as UTF-8; if not, give --encoding",
            )
            details = game_text.details._replace(warnings=(*game_text.details.warnings, warning))
            batch[index] = game_text._replace(details=details)
            return True
    return False
