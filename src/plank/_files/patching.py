"""Changing parts of a text file while every other byte stays."""

import codecs
from collections.abc import Iterable, Iterator
from io import TextIOWrapper
from itertools import chain
from typing import IO

from plank._messages import Edit, Range

from .decoding import BOM, LEGACY, as_legacy, file_encoding, legacy_lines, line_ending
from .streams import blocks_of


def patched(file: IO[bytes], edits: Iterable[Edit[Range]], asked: str | None) -> Iterator[bytes]:
    """A file with some edits made. They count characters as `Decoder` does, and must not overlap.

    New text takes the encoding of its line, and the file's line ends. Raises `UnicodeError` if that
    cannot be done.
    """
    encoding = file_encoding(next(blocks_of(file), b""), asked)
    is_legacy = any(legacy_lines(blocks_of(file), asked))
    waiting = sorted(edits, key=lambda edit: edit.place)[::-1]
    ending = None
    # An edit may stand after the last line end.
    for number, line in enumerate(chain(_byte_lines(file, encoding), [b""]), 1):
        if ending and (not waiting or waiting[-1].place.line > number):
            yield line
            continue
        text = line.decode(encoding, "surrogateescape")
        ending = ending or line_ending(text)
        legacy = is_legacy and (text.removeprefix(BOM).isascii() or as_legacy(text))
        text, codec = (as_legacy(text) or text, LEGACY) if legacy else (text, encoding)
        mark = BOM if number == 1 and text.startswith(BOM) else ""
        new = mark + _edited(text.removeprefix(mark), number, waiting, ending or "\n")
        if new != text and _encoded(text, codec, asked) != line:
            raise UnicodeError(f"line {number} cannot be written back as it was")
        yield line if new == text else _encoded(new, codec, asked)


def _byte_lines(file: IO[bytes], encoding: str) -> Iterator[bytes]:
    """Each with its own line end, which may be LF, CRLF or CR."""
    codec = "latin-1" if "\n".encode(encoding) == b"\n" else encoding
    file.seek(0)
    text = TextIOWrapper(file, codec, newline="")
    try:
        yield from (line.encode(codec) for line in text)
    finally:
        if not file.closed:
            text.detach()


def _encoded(text: str, codec: str, asked: str | None) -> bytes:
    if codec == LEGACY and not asked:  # The mark of UTF-8 may start such a line.
        parts = (part.encode(codec, "surrogateescape") for part in text.split(BOM))
        return codecs.BOM_UTF8.join(parts)
    return text.encode(codec, "surrogateescape")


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
