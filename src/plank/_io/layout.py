"""What a file's first bytes say about how it was saved."""

import codecs
from typing import Literal, NamedTuple

from .decoding import file_encoding
from .patching import line_ending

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
