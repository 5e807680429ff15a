"""Bytes to text with LF line ends. A byte that cannot be decoded becomes a lone surrogate.

Python's codecs do the work. The one rule of ours is that a line which is not UTF-8 is Windows-1252.
"""

import codecs
import re
from collections.abc import Iterator
from io import IncrementalNewlineDecoder
from itertools import filterfalse

from plank._formats import CHUNK, DamagedArchive, with_lf
from plank._messages import Fault

from .streams import peeked, unpacked

LEGACY = "cp1252"
BOM = "\ufeff"
"""The byte order mark."""
ESCAPE = "plank"
"""An error handler like `surrogateescape`, which also takes the low bytes of a bad UTF-16 unit."""

_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_BAD_BYTE = "[\udc80-\udcff]"
_SIGN = "[¢-¥§-©¬¯±³µ¶¸¹¼¾•†‡‰ˆ˜ƒ]"
_NO_WORDS = (
    "[À-ÿ]{3}",  # Иван in cp1251 is Èâàí.
    "^[^\0-\x7f«“‘¿¡…][^\0-\x7f]+$",  # Ян is ßí.
    "^[‘’“”–—…][^\0-?AIYOayo‘’“”–—…»]$",  # 堀 in Shift-JIS is –x, but “I and —y are words.
    f"[A-Za-zªÀ-ÿ](?:{_SIGN}|[¡¿‚„])",  # María in cp850 is Mar¡a.
    f"(?:{_SIGN}|®)[A-Za-zªÀ-ÿ]",  # Łukasz in cp1250 is £ukasz.
    "[a-z][ŽŸ]",  # José from an old Mac is JosŽ.
)
"""Short names in other encodings, which are too little for the detector to go on."""


def _escape(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return "".join(chr(0xDC00 + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error(ESCAPE, _escape)


def known_encoding(name: str) -> bool:
    """Whether Python can decode a stream of text in this encoding."""
    try:
        "".encode(name)
        b"\0\0\0\0".decode(name, ESCAPE)
    except (LookupError, ValueError):
        return False
    return True


def file_encoding(head: bytes, asked: str | None) -> str:
    """The codec for a file that starts so. It has a byte order, and leaves a mark in the text."""
    if asked:
        name = codecs.lookup(asked).name
    elif head.startswith(_WIDE_MARKS) or b"\0\0" in (head[:4:2], head[1:4:2]):
        from json import detect_encoding  # Alone, it would take a comment with one NUL for UTF-16.

        name = detect_encoding(head)
    else:
        name = "utf-8"
    if name in ("utf-16", "utf-32"):
        return name + ("-be" if head.startswith((b"\xfe\xff", b"\0")) else "-le")
    return name.removesuffix("-sig")


def as_legacy(line: str) -> str | None:
    """A line that was decoded as UTF-8, read again as Windows-1252 if it has bad bytes.

    One that has a sound accent or quotation mark as well is damaged UTF-8, and gives None too.
    """
    if line.isascii() or not re.search(_BAD_BYTE, line) or re.search("[\x80-\xff–-…]", line):
        return None
    parts = (part.encode("utf-8", "surrogateescape") for part in line.split(BOM))
    return BOM.join(part.decode(LEGACY, ESCAPE) for part in parts)


def line_ending(text: str) -> str | None:
    """The first in a text."""
    found = re.search(r"\r\n?|\n", text)
    return found[0] if found else None


class Decoder:
    """Decodes one file, and notes how it was written as far as that has been seen."""

    def __init__(self, encoding: str | None) -> None:
        self._asked = encoding
        self._line = 1
        self.has_mark: bool | None = None
        self.newline: str | None = None
        """How the first line ends."""
        self.legacy_line: int | None = None
        """The first line that was read as Windows-1252."""
        self.latest_legacy: list[tuple[int, str]] = []
        """All such lines in the text that was last given, with their numbers."""

    def decode(self, chunks: Iterator[bytes]) -> Iterator[str]:
        """An empty chunk is a pause, and is passed on."""
        head, chunks = peeked(chunks, 4)
        encoding = file_encoding(head, self._asked)
        may_be_legacy = encoding == "utf-8" and not self._asked
        # This is the inside of `io.TextIOWrapper`, which itself would wait for the end of a line.
        decoder = IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(ESCAPE), False)
        held = ""
        try:
            for chunk in chunks:
                text, held = held + self._plain(decoder.decode(chunk)), ""
                whole = text.rfind("\n") + 1
                if chunk and may_be_legacy and len(text) - whole < CHUNK:
                    if not text[whole:].isascii():  # The rest of the line may have bad bytes.
                        text, held = text[:whole], text[whole:]
                yield from self._lines(text, may_be_legacy)
                if not chunk:
                    yield ""
        except DamagedArchive:
            yield from self._lines(held, may_be_legacy)
            raise
        yield from self._lines(held + self._plain(decoder.decode(b"", True)), may_be_legacy)

    def _plain(self, text: str) -> str:
        if text and self.has_mark is None:
            self.has_mark, text = text[0] == BOM, text.removeprefix(BOM)
        self.newline = self.newline or line_ending(text)
        return with_lf(text)

    def _lines(self, text: str, may_be_legacy: bool) -> Iterator[str]:
        self.latest_legacy = []
        if may_be_legacy and not text.isascii() and re.search(_BAD_BYTE, text):
            lines = text.split("\n")
            for index, line in enumerate(lines):
                if legacy := as_legacy(line):
                    lines[index] = legacy
                    self.latest_legacy.append((self._line + index, legacy))
                    if not re.search(_BAD_BYTE, legacy):  # That is an error, and needs no warning.
                        self.legacy_line = self.legacy_line or self._line + index
            text = "\n".join(lines)
        self._line += text.count("\n")
        if text:
            yield text


def legacy_lines(chunks: Iterator[bytes], encoding: str | None) -> Iterator[tuple[int, str]]:
    """Those that are read as Windows-1252, with their numbers."""
    decoder = Decoder(encoding)
    for _text in decoder.decode(chunks):
        yield from decoder.latest_legacy


def foreign_word(chunks: Iterator[bytes], encoding: str | None) -> tuple[int, str] | None:
    """The first word that is read as Windows-1252 and seems to be something else, and its line."""
    for number, line in legacy_lines(chunks, encoding):
        from chardetng_py import detect

        # Word by word, since the detector takes a few such as 4ºB together for Japanese.
        for word in filterfalse(str.isascii, re.findall(r'[^\s"{}\[\],;\ufeff]+', line)):
            found = detect(word.encode(LEGACY, "surrogateescape"), tld=b"es")
            if found != "windows-1252" or re.search("|".join(_NO_WORDS), word):
                return number, word
    return None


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
