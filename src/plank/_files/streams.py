"""Bytes from a file or a pipe, as soon as they come."""

import os
import select
import stat
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from plank._formats.splitting import CHUNK, DamagedArchive
from plank._messages.findings import Fault

from .compression import unpacked
from .decoding import Decoder

_PAUSES = (0.1, 0.4)
"""Seconds of silence on a pipe that count as a pause, and then as a stall."""


def chunks_of(stream: BinaryIO) -> Iterator[bytes]:
    """Bytes as soon as they come, with an empty chunk for each of `_PAUSES` that passes."""
    read = getattr(stream, "read1", stream.read)
    try:
        waits = os.name == "posix" and not stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except (OSError, ValueError):
        waits = False
    while True:
        if waits:
            for pause in _PAUSES:
                if _is_ready(stream, pause):
                    break
                yield b""
            else:
                _is_ready(stream, None)
        if not (chunk := read(CHUNK)):
            return
        yield chunk


def _is_ready(stream: BinaryIO, seconds: float | None) -> bool:
    try:  # First, since `poll` cannot watch a terminal on macOS.
        return bool(select.select([stream], [], [], seconds)[0])
    except ValueError:  # The descriptor is above 1023.
        watcher = select.poll()
        watcher.register(stream, select.POLLIN)
        return bool(watcher.poll(seconds and seconds * 1000))


def peeked(chunks: Iterator[bytes], size: int = 16) -> tuple[bytes, Iterator[bytes]]:
    """At least this much of the start of a stream, if it is so long, and the whole stream."""
    head = b""
    while len(head) < size and (chunk := next(chunks, None)) is not None:
        head += chunk
    return head, chain([head] if head else [], chunks)


def lines_of(chunks: Iterator[bytes], encoding: str | None) -> Iterator[str | Fault]:
    """The lines of a file that is not a record, each cut to a sane length; then any damage."""
    held = ""
    try:
        for text in Decoder(encoding).decode(unpacked(chunks)):
            *lines, held = (held + text).split("\n")
            held = held[:CHUNK]
            yield from lines
    except DamagedArchive as damage:
        yield Fault(damage.code, damage.message)
    else:
        yield from [held] if held else []
