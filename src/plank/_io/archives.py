"""Compressed input and output, recognised by content."""

import os
import re
from collections.abc import Iterator
from itertools import chain
from typing import Literal, Protocol

CHUNK = 1 << 16

Compression = Literal["gzip", "bzip2", "xz"]

SUFFIXES: dict[str, Compression] = {".gz": "gzip", ".bz2": "bzip2", ".xz": "xz"}
_MAGIC: dict[Compression, bytes] = {
    "gzip": rb"\x1f\x8b",
    "bzip2": rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)",
    "xz": rb"\xfd7zXZ\0",
}
_MAGIC_SIZE = 10
_XZ_MEMORY = 256 << 20
"""Four times what `xz -9` needs."""


class DamagedArchive(Exception):
    """Raised after everything that could be unpacked."""


class Compressor(Protocol):
    def compress(self, data: bytes, /) -> bytes: ...
    def flush(self) -> bytes: ...


class _Unpacker(Protocol):
    def decompress(self, data: bytes, max_length: int) -> bytes: ...
    @property
    def eof(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...


def split_name(path: str) -> tuple[str, str, str]:
    """A file name's stem, its suffix, and the suffix of its compression, which may be empty."""
    stem, last = os.path.splitext(path)
    return (*os.path.splitext(stem), last) if last.lower() in SUFFIXES else (stem, last, "")


def compression_of(head: bytes) -> Compression | None:
    if head[:1] not in (b"\x1f", b"B", b"\xfd"):
        return None
    return next((name for name, magic in _MAGIC.items() if re.match(magic, head)), None)


def compressor(compression: str) -> Compressor:
    import bz2
    import lzma
    import zlib

    if compression == "gzip":
        return zlib.compressobj(wbits=31)
    return bz2.BZ2Compressor() if compression == "bzip2" else lzma.LZMACompressor()


def _unpacker(compression: str) -> _Unpacker:
    import bz2
    import lzma
    import zlib

    if compression == "gzip":
        return zlib.decompressobj(wbits=31)
    if compression == "bzip2":
        return bz2.BZ2Decompressor()
    return lzma.LZMADecompressor(memlimit=_XZ_MEMORY)


def unpacked(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The content of a stream, compressed or not. An empty chunk is a pause, and is passed on."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= _MAGIC_SIZE or head[:1] not in b"\x1fB\xfd":
            break
    rest = chain([head] if head else [], chunks)
    compression = compression_of(head)
    yield from _unpack(rest, compression) if compression else rest


def _unpack(chunks: Iterator[bytes], compression: str) -> Iterator[bytes]:
    # Not gzip.open and its kin: they hold back text until their buffers fill.
    import lzma
    import zlib

    unpacker: _Unpacker | None = None
    for data in chunks:
        if not data:
            yield data
        more = False
        while data or more:
            if unpacker is None:  # Archives may be joined end to end, with padding between.
                if not (data := data.lstrip(b"\0")):
                    break
                unpacker = _unpacker(compression)
            try:
                content = unpacker.decompress(data, CHUNK)
            except (OSError, zlib.error, lzma.LZMAError):
                raise DamagedArchive(f"the {compression} data is damaged after here") from None
            if content:
                yield content
            if unpacker.eof:
                data, more, unpacker = unpacker.unused_data, False, None
            else:
                data, more = getattr(unpacker, "unconsumed_tail", b""), len(content) == CHUNK
    if unpacker is not None:
        raise DamagedArchive(f"the {compression} data is cut short here")
