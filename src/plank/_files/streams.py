"""Bytes from a file or a pipe as soon as they come, and their compression.

A stream is an iterator of chunks, in which an empty chunk is a pause.
"""

import os
import re
import select
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib import import_module
from io import BufferedIOBase, RawIOBase
from itertools import chain, tee
from types import ModuleType
from typing import IO, BinaryIO, Literal, cast

from plank._formats import CHUNK, DamagedArchive, split_name
from plank._messages import _

Compression = Literal["gzip", "bzip2", "xz"]

_SUFFIXES: dict[str, Compression] = {".gz": "gzip", ".bz2": "bzip2", ".xz": "xz"}
_MODULES: dict[Compression, str] = {"gzip": "gzip", "bzip2": "bz2", "xz": "lzma"}
_SIGNATURES: dict[Compression, tuple[bytes, ...]] = {
    "gzip": (b"\x1f\x8b",),
    "bzip2": tuple(b"BZh%d%b" % (n, block) for n in range(1, 10) for block in (b"1A", b"\x17r")),
    "xz": (b"\xfd7zXZ\0",),
}
_XZ_MEMORY = 256 << 20
"""Four times what `xz -9` needs."""
_STEP = 2048
"""Compressed bytes to unpack at a time."""
_MOST_BEHIND = 256
"""Reads. Taking turns more often slows both readers, and a small archive needs no spare at all."""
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


def peeked(chunks: Iterator[bytes], size: int = 6) -> tuple[bytes, Iterator[bytes]]:
    """At least this much of the start of a stream, if it is so long, and the whole stream."""
    head = b""
    while len(head) < size and (chunk := next(chunks, None)) is not None:
        head += chunk
    return head, chain([head] if head else [], chunks)


def blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    """All of a file, from its start."""
    file.seek(0)
    return iter(lambda: file.read(CHUNK), b"")


def compression_of(head: bytes) -> Compression | None:
    """The one that a file's content has."""
    return next((name for name, starts in _SIGNATURES.items() if head.startswith(starts)), None)


def compression_for(path: str) -> Compression | None:
    """The one that a file's name asks for."""
    return _SUFFIXES.get(split_name(path)[2].lower())


def _library(compression: Compression) -> ModuleType:
    """Loaded only when needed, since Python can be built without any of them."""
    module = _MODULES[compression]
    try:
        return import_module(module)
    except ImportError:
        message = _(
            "{kind} needs Python's {module} module, which this Python was built without",
            kind=compression,
            module=module,
        )
        raise OSError(message) from None


def compressing(
    file: BinaryIO, compression: Compression | None
) -> AbstractContextManager[BinaryIO]:
    """A file to write to in place of this one, which stays open."""
    if compression is None:
        return nullcontext(file)
    library = _library(compression)
    if compression == "gzip":  # With no name or time, the same games give the same bytes.
        return cast(BinaryIO, library.GzipFile("", "wb", 6, file, mtime=0))
    return cast(BinaryIO, library.open(file, "wb"))


def unpacked(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The content of a stream, compressed or not. Raises `DamagedArchive` where it breaks off."""
    head, chunks = peeked(chunks)
    if not (compression := compression_of(head)):
        yield from chunks
        return
    library = _library(compression)
    if compression == "xz":
        head, chunks = peeked(chunks, 64)
        _check_xz_memory(library, head)
    if compression != "gzip":
        chunks = _without_padding(chunks, compression)
    # A read that meets damage throws away what it had unpacked. So a spare follows behind,
    # ready to go over that part again a byte at a time.
    source, spare_source = map(_StreamFile, tee(chunks))
    file, spare = library.open(source), library.open(spare_source)
    behind = 0
    try:
        while content := file.read1(CHUNK):
            if (behind := behind + 1) == _MOST_BEHIND:
                _catch_up(spare, behind)
                behind = 0
            yield content
            if len(content) < CHUNK:  # Or else there may be more without waiting.
                yield from source.pauses()
        if source.has_ended:  # bz2 and lzma stop in silence at a second archive that is damaged.
            return
    except EOFError:
        raise DamagedArchive(_("the {kind} data is cut short here", kind=compression)) from None
    except Exception as error:  # Each library has an error of its own.
        if isinstance(error, MemoryError) or getattr(error, "errno", None):
            raise
    _catch_up(spare, behind)
    spare_source.is_careful, rest = True, bytearray()
    with suppress(Exception):
        while byte := spare.read1(1):
            rest += byte
    if rest:
        yield bytes(rest)
    raise DamagedArchive(_("the {kind} data is damaged after here", kind=compression))


def _catch_up(file: BufferedIOBase, reads: int) -> None:
    for _read in range(reads):
        file.read1(CHUNK)


def _without_padding(chunks: Iterator[bytes], compression: Compression) -> Iterator[bytes]:
    """Without the zeros after each archive, which only `gzip.open` passes over by itself."""
    end = rb"\0[\0\1\4\n]YZ"
    if compression == "bzip2":  # Its end mark may start at any bit, and a checksum follows.
        marks = ((0x177245385090 << shift).to_bytes(7)[1:6] for shift in range(8))
        end = b"(?:%b).{5}" % b"|".join(map(re.escape, marks))
    # After the zeros comes the next archive, or less of it than could be recognised.
    padding = re.compile(rb"(%b)\0+(?=BZh|\xfd7zXZ|.{0,4}\Z)" % end, re.DOTALL)
    before = b""  # Enough of the earlier chunks to hold an end mark.
    for chunk in chunks:
        kept = padding.sub(rb"\1", before + chunk)[len(before) :]
        before = (before + kept)[-10:]
        if kept or not chunk:  # A chunk of nothing but padding must not pass for a pause.
            yield kept


def _check_xz_memory(lzma: ModuleType, head: bytes) -> None:
    """`lzma.open` has no such limit."""
    try:
        lzma.LZMADecompressor(memlimit=_XZ_MEMORY).decompress(head, 1)
    except lzma.LZMAError as error:
        if "usage limit" in str(error):
            message = _(
                "unpacking this xz data needs more memory than the limit of {limit} MiB",
                limit=_XZ_MEMORY >> 20,
            )
            raise DamagedArchive(message, "limit") from None


class _StreamFile(RawIOBase):
    """A stream as a file, which gives what has come and does not wait to fill a buffer."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._held = chunks, b""
        self.has_ended = False
        self.is_careful = False
        """Whether it gives one byte at a time."""

    def pauses(self) -> Iterator[bytes]:
        """Those that pass before there is something to read."""
        while not self._held and (chunk := next(self._chunks, None)) is not None:
            self._held = chunk
            if not chunk:
                yield chunk

    def read(self, size: int = -1, /) -> bytes:
        for _pause in self.pauses():
            pass
        # A last step of a few bytes might give no text, and then a pause would go unnoticed.
        size = min(size, _STEP) if len(self._held) > 2 * _STEP else size
        if self.is_careful and size > 2:  # gzip needs its two-byte signature in one read.
            size = 1
        data, self._held = self._held[:size], self._held[size:]
        self.has_ended = not data
        return data
