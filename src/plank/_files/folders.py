"""The records that a folder or a wildcard stands for, and what is said of its other files.

The test is generous, since a damaged record must be read and reported. One thing that only a
record would have is enough. These signs are looser than the grammar on
purpose: they must match text that the grammar refuses.
"""

import os
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from glob import glob
from itertools import chain, permutations
from typing import BinaryIO

from plank._formats import (
    FORMATS,
    NOTATION_SUFFIXES,
    RECORD_SUFFIXES,
    ZIP,
    ColumnJobs,
    DamagedArchive,
    GameText,
    examine,
    is_document,
    split_name,
)
from plank._messages import Code, Joined, Message, MissingExtra, all_of, ngettext
from plank._notation import COLOUR_NAMES, LETTERS

from .decoding import Decoder
from .sources import split_bytes
from .streams import blocks_of, peeked, unpacked

_HIDDEN = (".", "~$")
"""Office marks a document that it has open with a hidden file named like `~$games.xlsx`."""


def files_in(folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """Those in a folder and below it, in order of name. Hidden ones are left out."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith(_HIDDEN):
                yield os.path.join(parent, name)


def expanded(pattern: str) -> list[str]:
    """What `*` and `?` match, for a shell that leaves them alone. No match gives the pattern."""
    if "*" not in pattern and "?" not in pattern:
        return [pattern]
    paths = glob(pattern.replace("[", "[[]"))  # A bracket is an ordinary character on Windows.
    shown = [path for path in paths if not os.path.basename(path).startswith("~$")]
    return sorted(shown) or [pattern]


_DOCUMENTS = (".txt", ".xlsx")
"""Often an export that lies beside its source, so only `validate` finds these by itself."""
_MOST_NAMED = 3


class FolderContents:
    def __init__(self, with_documents: bool, encoding: str | None, jobs: ColumnJobs) -> None:
        self._with_documents = with_documents
        self._encoding = encoding
        self._jobs = jobs
        self.passed_over: list[str] = []
        """The files that are plainly not records."""
        self.left: list[str] = []
        """The documents that look like records, but that this command reads only by name."""

    def records(self, paths: Iterable[str]) -> list[str]:
        """Those to read. The rest are noted."""
        records: list[str] = []
        for path in paths:
            suffix = split_name(path)[1].lower()
            if suffix in RECORD_SUFFIXES:
                is_record = suffix in NOTATION_SUFFIXES or self._holds_record(path, True)
                (records if is_record else self.passed_over).append(path)
            elif suffix in _DOCUMENTS and os.path.isfile(path) and self._holds_record(path, False):
                (records if self._with_documents else self.left).append(path)
            elif self._with_documents:
                self.passed_over.append(path)
        return records

    def _holds_record(self, path: str, may_be_empty: bool) -> bool:
        # A pipe cannot be read twice.
        return not os.path.isfile(path) or holds_record(
            path, self._encoding, self._jobs, may_be_empty
        )

    def passed_over_summary(self) -> Message | None:
        if not self.passed_over:
            return None
        return ngettext(
            "{count} file was passed over, as it does not look like a record: {files}",
            "{count} files were passed over, as they do not look like records: {files}",
            len(self.passed_over),
            files=_first_few(self.passed_over),
        )

    def left_summary(self) -> Message | None:
        if not self.left:
            return None
        folder, name = os.path.split(self.left[0])
        pattern = os.path.join(
            f'"{folder}"' if " " in folder else folder, "*" + "".join(split_name(name)[1:])
        )
        return ngettext(
            "{count} file looks like a record, but was not read: {files}. "
            "To read it, name it, as in {pattern}",
            "{count} files look like records, but were not read: {files}. "
            "To read them, name them, as in {pattern}",
            len(self.left),
            files=_first_few(self.left),
            pattern=pattern,
        )


def _first_few(paths: list[str]) -> Message | Joined:
    others = len(paths) - _MOST_NAMED
    more = [ngettext("{count} other", "{count} others", others)] if others > 0 else []
    return all_of([*paths[:_MOST_NAMED], *more])


_OVERLAP = 200
"""More than the length of any sign, so that none is lost between two chunks."""
_SEARCHED = 1 << 20
"""How many characters are searched for a sign, so that a large stranger costs little."""
_PROSE = 2048
_UNSEEN: tuple[Code, ...] = ("other-file-type", "bad-archive")
"""Errors which mean that the content could not be looked at."""
_SAVED_FINDINGS = r'[^\n]*:[0-9]+:[0-9]+: (?:\x1b\[[0-9;]*m)?(?:error|warning)\[|\{"file": "'
"""How the output of `validate` starts. It quotes moves, but it is not a record."""


@cache
def _signs() -> re.Pattern[str]:
    plates = "|".join("".join(each) for set_ in LETTERS.values() for each in permutations(set_))
    letter = f"[{''.join(LETTERS.values())}]"
    colour = f"(?:{'|'.join(chain(*COLOUR_NAMES.values()))})"
    square = r"[abc]-?[0-9]{1,2}(?!\w)"
    signs = (
        rf"(?i:(?:{plates})(?:[\s:;,.\"-]{{0,4}}{letter}?[\s,;\"]{{0,3}}{square}))",
        rf"(?i:(?:{plates})\s?:\s?[a-z]{{0,2}}\s?[0-9])",
        rf"(?:{plates})\s?[:;]\s?{letter}?[abc]\w{{1,2}}(?!\w)",
        rf"(?i:1[.)º]\s*(?:{plates})\W{{1,3}}{letter}?\s?[abc]\s?[0-9])",
        rf"[0-9]{{1,3}}[.)]\s*{letter}[abc]\s[0-9]{{1,2}}(?!\w)",
        rf"{letter}{square}(?![/=])",
        rf"(?i:[0-9]{{1,3}}[.)]\s*{letter}{square})",
        rf"(?i:{colour}\W{{1,3}}{colour}\W{{1,3}}{colour}\b.{{0,60}}\b{square})",
        rf"(?i:{colour} \w+ {square})",
        r"\[[^\W\d_][\w-]*\s+[\"“”«][^\n\"]{0,150}[\"“”»]\s*\]",
        r"[\"“”‘’]moves[\"“”‘’]\s*:",
    )
    return re.compile(rf"(?<![\w/+=-])(?:{'|'.join(signs)})")


def holds_record(path: str, encoding: str | None, jobs: ColumnJobs, may_be_empty: bool) -> bool:
    """True also when that cannot be told, so that reading the file reports why.

    `may_be_empty` accepts a file that has neither games nor errors.
    """
    try:
        with open(path, "rb") as file:
            is_workbook = file.read(len(ZIP)) == ZIP
            texts = _workbook_text(file) if is_workbook else _text(file, encoding)
            start = next(texts, "")
            if re.match(_SAVED_FINDINGS, start):
                return False
            return _has_sign(chain([start], texts)) or _reads(file, encoding, jobs, may_be_empty)
    except (OSError, DamagedArchive):
        return True
    except MissingExtra:
        return False


def _text(file: BinaryIO, encoding: str | None) -> Iterator[str]:
    return Decoder(encoding).decode(unpacked(blocks_of(file)))


def _workbook_text(file: BinaryIO) -> Iterator[str]:
    """Its cells in no useful order, which is enough here, and needs no optional library."""
    import zipfile

    try:
        with zipfile.ZipFile(file) as book:
            for name in book.namelist():
                if re.match(r"xl/(?:sharedStrings|worksheets/[^/]+)\.xml$", name):
                    with book.open(name) as part:
                        text = part.read(_SEARCHED).decode("utf-8", "replace")
                    yield re.sub(r"(?:<[^>]*>?)+", "\n", text)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise OSError(error) from None


def _has_sign(texts: Iterator[str]) -> bool:
    before, searched = "", 0
    for text in texts:
        if _signs().search(before := before[-_OVERLAP:] + text):
            return True
        if (searched := searched + len(text)) >= _SEARCHED:
            break
    return False


def _reads(file: BinaryIO, encoding: str | None, jobs: ColumnJobs, may_be_empty: bool) -> bool:
    """Whether the reader finds a game, or the frame of one, where there was no sign."""
    for game_text in _game_texts(file, encoding, jobs):
        examination = examine(game_text)
        if examination.game or _is_framed(game_text):
            return True
        if examination.errors:
            return examination.errors[0].code in _UNSEEN
    return may_be_empty


def _game_texts(file: BinaryIO, encoding: str | None, jobs: ColumnJobs) -> Iterator[GameText]:
    """Of plain text only the start, since looking for games in prose is slow."""
    start = peeked(unpacked(blocks_of(file)), _PROSE)[0][:_PROSE]
    if not is_document(start):
        batches = split_bytes(iter([start]), "", None, Decoder(encoding), jobs)
        first = list(chain.from_iterable(batches))
        if first and FORMATS[first[0].format].is_notation:
            return iter(first)
    return chain.from_iterable(split_bytes(blocks_of(file), "", None, Decoder(encoding), jobs))


def _is_framed(game_text: GameText) -> bool:
    """Whether it is a diagram, or rows under the heading of a sheet of moves."""
    columns = game_text.details.columns
    is_shown = FORMATS[game_text.format].is_drawn or game_text.details.is_own_layout
    has_square = re.search(r"\b[abc][0-9]{1,2}\b", game_text.text)
    return is_shown or "move" in columns or bool(columns and has_square)
