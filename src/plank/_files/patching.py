"""Changing parts of a text file while its encoding, its line ends and every other byte stay."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal, NamedTuple

from plank._messages.findings import Edit, Range

from .decoding import LEGACY, file_encoding, line_encoding


def byte_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Each with its own line end, which may be LF, CRLF or CR."""
    held: list[bytes] = []
    for chunk in chunks:
        held.append(chunk)
        if b"\n" in chunk or b"\r" in chunk:
            *lines, last = b"".join(held).splitlines(keepends=True)
            held = [last]
            yield from lines
    yield from b"".join(held).splitlines(keepends=True)


def line_ending(text: str) -> str | None:
    """The first in a text."""
    found = re.search(r"\r\n?|\n", text)
    return found[0] if found else None


def patched(
    chunks: Iterator[bytes], edits: Iterable[Edit[Range]], encoding: str | None, is_legacy: bool
) -> Iterator[bytes]:
    """A file with some edits made. They count characters as `Decoder` does, and must not overlap.

    New text takes the encoding of its line, and the file's line ends. `is_legacy` says that a
    plain line belongs to a file in Windows-1252. Raises `UnicodeError` if that cannot be done.
    """
    head = next(chunks, b"")
    encoding = file_encoding(head, encoding)
    if encoding and codecs.lookup(encoding).name == "utf-8-sig":
        encoding = "utf-8"
    chunks = chain([head], chunks)
    if encoding and "\n".encode(encoding) != b"\n":  # Such as UTF-16: lines are found in UTF-8.
        narrow = (text.encode() for text in codecs.iterdecode(chunks, encoding))
        for line in _patched_lines(byte_lines(narrow), edits, "utf-8", False):
            yield line.decode().encode(encoding)
    else:
        yield from _patched_lines(byte_lines(chunks), edits, encoding, is_legacy)


def _patched_lines(
    lines: Iterator[bytes], edits: Iterable[Edit[Range]], encoding: str | None, is_legacy: bool
) -> Iterator[bytes]:
    waiting = sorted(edits, key=lambda edit: edit.place)[::-1]
    ending = None
    # An edit may stand after the last line end.
    for number, line in enumerate(chain(lines, [b""]), 1):
        ending = ending or line_ending(line.decode("latin-1"))
        if not waiting or waiting[-1].place.line > number:
            yield line
            continue
        if number == 1 and line.startswith(codecs.BOM_UTF8) and _may_be_utf8(encoding):
            yield codecs.BOM_UTF8
            line = line.removeprefix(codecs.BOM_UTF8)
        codec = encoding or (LEGACY if is_legacy and line.isascii() else line_encoding(line))
        text = line.decode(codec, "surrogateescape")
        if text.encode(codec, "surrogateescape") != line:
            raise UnicodeError(f"line {number} cannot be written back as it was")
        edited = _edited(text, number, waiting, ending or "\n")
        yield edited.encode(codec, "surrogateescape")


def _may_be_utf8(encoding: str | None) -> bool:
    return codecs.lookup(encoding or "utf-8").name == "utf-8"


def _edited(line: str, number: int, waiting: list[Edit[Range]], ending: str) -> str:
    """Takes the edits that end in this line from the end of the list."""
    length = len(line.rstrip("\r\n"))

    def offset(column: int) -> int:
        return column - 1 if column - 1 <= length else len(line)

    parts: list[str] = []
    at = 0
    while waiting and (edit := waiting[-1]).place.line <= number:
        if edit.place.line == number:
            parts += line[at : offset(edit.place.column)], edit.text.replace("\n", ending)
        if edit.place.end_line > number:
            return "".join(parts)
        at = offset(waiting.pop().place.end_column)
    return "".join(parts) + line[at:]


LineEnding = Literal["lf", "crlf", "keep"]

_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)


class Layout(NamedTuple):
    newline: str | None
    """None if it is to be kept, and no line has ended yet."""
    has_mark: bool
    """Whether there is a byte order mark."""

    def applied(self, text: str, takes_mark: bool) -> str:
        mark = "\ufeff" if self.has_mark and takes_mark else ""
        return mark + text.replace("\n", self.newline or "\n")


def layout_of(start: bytes, encoding: str | None, ending: LineEnding) -> Layout:
    if ending == "keep":
        text = start.decode(file_encoding(start, encoding) or "latin-1", "replace")
        newline = line_ending(text.removesuffix("\r"))  # That may be half of a CRLF.
    else:
        newline = "\n" if ending == "lf" else "\r\n"
    return Layout(newline, start.startswith(_MARKS))
