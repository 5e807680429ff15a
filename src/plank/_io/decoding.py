"""Bytes to text with LF line ends. A byte that cannot be decoded becomes a lone surrogate."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain

# Sequences that are valid in both encodings but that nobody writes in Windows-1252, like "Ã±".
_SURELY_UTF8 = rb"[\xc2\xc3][\x80-\xbf]|\xe2\x80[\x80-\xbf]|(?:[\xc4-\xf4][\x80-\xbf]{1,3}){3}"
_NOT_IN_1252 = rb"[\x81\x8d\x8f\x90\x9d]"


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


def _wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, by a byte order mark or by the zeros beside plain letters."""
    for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        start = head[:4].decode(name, "replace")
        if start[:1] == "\ufeff" or (len(head) >= 4 and start.isascii() and "\0" not in start):
            return name
    return None


class Decoder:
    """Decodes one file: as asked, or else as UTF-8, UTF-16 or, line by line, Windows-1252."""

    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self._lines = 1
        self._legacy_at: int | None = None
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
        encoding, wide = self._encoding, _wide_encoding(head)
        if encoding and codecs.lookup(encoding).name in ("utf-16", "utf-32"):
            family = codecs.lookup(encoding).name
            encoding = wide if wide and wide.startswith(family) else f"{family}-le"
        encoding = encoding or wide
        decoder = codecs.getincrementaldecoder(encoding or "utf-8")("plank")
        decode = decoder.decode if encoding else self._guess
        self._held = b""
        for chunk in chain([head] if head else [], chunks):
            if not chunk:
                yield ""
            elif text := decode(chunk, False):
                yield text
        if text := decode(b"", True):
            yield text

    def _guess(self, chunk: bytes, final: bool) -> str:
        data = self._held + chunk
        try:
            text, used = codecs.utf_8_decode(data, "strict", final)
        except UnicodeDecodeError:
            # A character that the chunk cuts in two waits for the next.
            used = codecs.utf_8_decode(data, "replace", final)[1]
            text = self._line_by_line(data[:used])
        self._held = data[used:]
        return text

    def _line_by_line(self, data: bytes) -> str:
        lines: list[str] = []
        for line in data.splitlines(keepends=True):
            try:
                lines.append(line.decode())
            except UnicodeDecodeError:
                if re.search(_SURELY_UTF8, line):
                    lines.append(line.decode("utf-8", "plank"))
                    continue
                if self._legacy_at is None and not re.search(_NOT_IN_1252, line):
                    self._legacy_at = sum(map(len, lines))
                lines.append(line.removeprefix(codecs.BOM_UTF8).decode("cp1252", "plank"))
        return "".join(lines)


def with_lf(text: str, after_cr: bool = False) -> str:
    if after_cr:
        text = text.removeprefix("\n")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
