"""Compressed input and output, recognised by content."""

import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import chain
from types import ModuleType
from typing import Literal, Protocol, cast

from plank._formats.splitting import CHUNK, DamagedArchive
from plank._formats.table import split_name
from plank._messages.translation import _

Compression = Literal["gzip", "bzip2", "xz"]

SUFFIXES: dict[str, Compression] = {".gz": "gzip", ".bz2": "bzip2", ".xz": "xz"}
_MODULES: dict[Compression, str] = {"gzip": "zlib", "bzip2": "bz2", "xz": "lzma"}
_MAGIC: dict[Compression, bytes] = {
    "gzip": rb"\x1f\x8b",
    "bzip2": rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)",
    "xz": rb"\xfd7zXZ\0",
}
_MAGIC_SIZE = 10
_XZ_MEMORY = 256 << 20
"""Four times what `xz -9` needs."""


class Compressor(Protocol):
    def compress(self, data: bytes, /) -> bytes: ...
    def flush(self) -> bytes: ...


class _Decompressor(Protocol):
    def decompress(self, data: bytes, max_length: int) -> bytes: ...
    @property
    def eof(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...


def compression_of(head: bytes) -> Compression | None:
    if head[:1] not in (b"\x1f", b"B", b"\xfd"):
        return None
    return next((name for name, magic in _MAGIC.items() if re.match(magic, head)), None)


def compression_for(path: str) -> Compression | None:
    """The one that a file's name asks for."""
    return SUFFIXES.get(split_name(path)[2].lower())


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


def compressor(compression: Compression) -> Compressor:
    library = _library(compression)
    if compression == "gzip":
        return cast(Compressor, library.compressobj(wbits=31))
    make = library.BZ2Compressor if compression == "bzip2" else library.LZMACompressor
    return cast(Compressor, make())


class _Unpacker:
    """Of one archive, or several joined end to end.

    Not `gzip.open` and its kin: they hold back text until their buffers fill.
    """

    def __init__(self, compression: Compression) -> None:
        self._compression = compression
        self._library = _library(compression)
        self._member: _Decompressor | None = None
        self._data = b""

    @property
    def is_finished(self) -> bool:
        return self._member is None

    def feed(self, data: bytes) -> None:
        self._data += data

    def read(self, most: int) -> bytes:
        """Nothing once all that was fed has been used."""
        while True:
            if self._member is None:
                self._data = self._data.lstrip(b"\0")  # There may be padding between archives.
                if not self._data:
                    return b""
                self._member = self._start()
            member = self._member
            try:
                content = member.decompress(self._data, most)
            except MemoryError:
                raise
            except Exception as error:  # Each library has an error of its own.
                raise self._damage(error) from None
            if member.eof:
                self._data, self._member = member.unused_data, None
            else:
                self._data = getattr(member, "unconsumed_tail", b"")
            if content or self._member:
                return content

    def _start(self) -> _Decompressor:
        if self._compression == "gzip":
            member = self._library.decompressobj(wbits=31)
        elif self._compression == "bzip2":
            member = self._library.BZ2Decompressor()
        else:
            member = self._library.LZMADecompressor(memlimit=_XZ_MEMORY)
        return cast(_Decompressor, member)

    def _damage(self, error: Exception) -> DamagedArchive:
        if "usage limit" in str(error):
            message = _(
                "unpacking this xz data needs more memory than the limit of {limit} MiB",
                limit=_XZ_MEMORY >> 20,
            )
            return DamagedArchive(message, "limit")
        return DamagedArchive(_("the {kind} data is damaged after here", kind=self._compression))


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


def _unpack(chunks: Iterator[bytes], compression: Compression) -> Iterator[bytes]:
    # The call that meets damage throws away what it had unpacked, and cannot be tried again. So
    # a spare follows one chunk behind, ready to go over that chunk in small steps.
    unpacker, spare = _Unpacker(compression), _Unpacker(compression)
    behind = b""
    for data in chunks:
        if not data:
            yield data
            continue
        spare.feed(behind)
        while spare.read(CHUNK):
            pass
        unpacker.feed(behind := data)
        given = 0
        try:
            while content := unpacker.read(CHUNK):
                given += len(content)
                yield content
        except DamagedArchive:
            if content := _salvaged(spare, data, given):
                yield content
            raise
    if not unpacker.is_finished:
        raise DamagedArchive(_("the {kind} data is cut short here", kind=compression))


def _salvaged(unpacker: _Unpacker, data: bytes, given: int) -> bytes:
    """All that comes before the damage in this data, except the part already given."""
    saved = bytearray()
    with suppress(DamagedArchive):
        for at in range(len(data)):
            unpacker.feed(data[at : at + 1])
            while given and (content := unpacker.read(min(given, CHUNK))):
                given -= len(content)
            while not given and (content := unpacker.read(1)):
                saved += content
    return bytes(saved)
