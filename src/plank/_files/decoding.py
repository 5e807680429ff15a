"""Bytes to text with LF line ends. A byte that cannot be decoded becomes a lone surrogate.

The text never depends on how the bytes are cut into chunks.
"""

import codecs
import re
from collections.abc import Iterator
from itertools import chain

from plank._formats.game_text import with_lf
from plank._formats.splitting import DamagedArchive

LEGACY = "cp1252"
"""What a line that is not UTF-8 is taken to be."""

# Sequences that are valid in both encodings but that nobody writes in Windows-1252, like "Ã±".
_SURELY_UTF8 = rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]|(?:[\xc4-\xf4][\x80-\xbf]{1,3}){3}"
_NOT_IN_1252 = rb"[\x81\x8d\x8f\x90\x9d]"
_STRETCH = 1 << 16
"""The most bytes of one line that are held back to choose its encoding."""


def _keep_bad_bytes(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return chr(0xDC00 + error.object[error.start]), error.end


codecs.register_error("plank", _keep_bad_bytes)


def known_encoding(name: str) -> bool:
    """Whether Python can decode a stream of text in this encoding."""
    try:
        "".encode(name)
        b"\0\0\0\0".decode(name, "plank")
    except (LookupError, ValueError):
        return False
    return True


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, by a byte order mark or by the zeros beside plain letters."""
    for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        start = head[:4].decode(name, "replace")
        if start[:1] == "\ufeff" or (len(head) >= 4 and start.isascii() and "\0" not in start):
            return name
    return None


def file_encoding(head: bytes, asked: str | None) -> str | None:
    """The encoding of a file that starts so, with its byte order. None is to guess at each line."""
    wide = wide_encoding(head)
    if asked and (family := codecs.lookup(asked).name) in ("utf-16", "utf-32"):
        return wide if wide and wide.startswith(family) else f"{family}-le"
    return asked or wide


def line_encoding(line: bytes, is_whole: bool = True) -> str:
    try:
        codecs.utf_8_decode(line, "strict", is_whole)
    except UnicodeDecodeError:
        return "utf-8" if re.search(_SURELY_UTF8, line) else LEGACY
    return "utf-8"


class Decoder:
    """Decodes one file: as asked, or else as UTF-8, UTF-16 or, line by line, Windows-1252."""

    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self._lines = 1
        self._legacy_at: int | None = None
        self._held = b""
        self._line_is_utf8 = False
        """Whether the start of an unfinished line has already settled its encoding."""
        self.legacy_line: int | None = None
        """The first line that was read as Windows-1252."""

    def decode(self, chunks: Iterator[bytes]) -> Iterator[str]:
        """An empty chunk is a pause, and is passed on."""
        after_cr, first = False, True
        for text in self._characters(chunks):
            if not text:
                yield text
                continue
            if self._legacy_at is not None and self.legacy_line is None:
                before = with_lf(text[: self._legacy_at], after_cr)
                self.legacy_line = self._lines + before.count("\n")
            text, after_cr = with_lf(text, after_cr), text[-1] == "\r"
            if first:
                text, first = text.removeprefix("\ufeff"), False
            if self.legacy_line is None:
                self._lines += text.count("\n")
            if text:
                yield text

    def _characters(self, chunks: Iterator[bytes]) -> Iterator[str]:
        head = b""
        for chunk in chunks:
            head += chunk
            if len(head) >= 4:
                break
        encoding = file_encoding(head, self._encoding)
        decoder = codecs.getincrementaldecoder(encoding or "utf-8")("plank")
        decode = decoder.decode if encoding else self._guess
        try:
            for chunk in chain([head] if head else [], chunks):
                if not chunk:
                    yield ""
                elif text := decode(chunk, False):
                    yield text
        except DamagedArchive:
            self._line_is_utf8 = line_encoding(self._held, is_whole=False) != LEGACY
            if text := self._guess(b"", final=not self._line_is_utf8):
                yield text
            raise
        if text := decode(b"", True):
            yield text

    def _guess(self, chunk: bytes, final: bool) -> str:
        data, self._held = self._held + chunk, b""
        whole = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        try:
            parts, lines = [data[:whole].decode()], [data[whole:]]
            self._line_is_utf8 &= not whole
        except UnicodeDecodeError:
            parts, lines = [], [*data[:whole].splitlines(keepends=True), data[whole:]]
        for line in lines:
            ends = final or line.endswith((b"\n", b"\r"))
            while line and (used := self._take(line, ends, parts)):
                line = line[used:]
            self._held = line
            self._line_is_utf8 &= not ends
        return "".join(parts)

    def _take(self, line: bytes, ends: bool, parts: list[str]) -> int:
        """Decode as much of a line's start as no later byte can change. Returns how much."""
        if line.isascii():
            parts.append(line.decode())
            return len(line)
        if plain := re.match(rb"[\0-\x7f]+", line):
            parts.append(plain[0].decode())
            return plain.end()
        stretch = line[:_STRETCH]
        self._line_is_utf8 = self._line_is_utf8 or bool(re.search(_SURELY_UTF8, stretch))
        if not (self._line_is_utf8 or ends or len(line) > _STRETCH):
            return 0
        ends = ends and len(line) <= _STRETCH
        if self._line_is_utf8 or line_encoding(stretch, ends) != LEGACY:
            text, used = codecs.utf_8_decode(stretch, "plank", ends)
            parts.append(text)
            return used
        if self._legacy_at is None and not re.search(_NOT_IN_1252, stretch):
            self._legacy_at = sum(map(len, parts))
        parts.append(stretch.removeprefix(codecs.BOM_UTF8).decode(LEGACY, "plank"))
        return len(stretch)


def is_legacy(chunks: Iterator[bytes], encoding: str | None) -> bool:
    """Whether any line is guessed to be Windows-1252."""
    decoder = Decoder(encoding)
    return any(decoder.legacy_line for _ in decoder.decode(chunks))
