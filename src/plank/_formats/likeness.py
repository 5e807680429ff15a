"""Whether a file that was found in a folder holds something like a record.

The test is generous, since a damaged record must be read and reported. One thing that only a
record would have is enough. These signs are looser than the grammar on
purpose: they must match text that the grammar refuses.
"""

import re
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import chain, permutations
from typing import BinaryIO

from plank._io.archives import DamagedArchive, unpacked
from plank._io.decoding import Decoder
from plank._io.snapshots import blocks_of
from plank._io.streams import peeked
from plank._messages.codes import Code
from plank._messages.extras import MissingExtra
from plank._notation.letters import COLOUR_NAMES, LETTERS

from .documents import ZIP, is_document
from .examination import examine
from .game_text import GameText
from .sources import split_bytes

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


def holds_record(path: str, encoding: str | None, may_be_empty: bool) -> bool:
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
            return _has_sign(chain([start], texts)) or _reads(file, encoding, may_be_empty)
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


def _reads(file: BinaryIO, encoding: str | None, may_be_empty: bool) -> bool:
    """Whether the reader finds a game, or the frame of one, where there was no sign."""
    for game_text in _game_texts(file, encoding):
        examination = examine(game_text)
        if examination.game or _is_framed(game_text):
            return True
        if examination.errors:
            return examination.errors[0].code in _UNSEEN
    return may_be_empty


def _game_texts(file: BinaryIO, encoding: str | None) -> Iterator[GameText]:
    """Of plain text only the start, since looking for games in prose is slow."""
    start = peeked(unpacked(blocks_of(file)), _PROSE)[0][:_PROSE]
    if not is_document(start):
        first = list(chain.from_iterable(split_bytes(iter([start]), "", None, encoding)))
        if first and first[0].format == "short":
            return iter(first)
    return chain.from_iterable(split_bytes(blocks_of(file), "", None, encoding))


def _is_framed(game_text: GameText) -> bool:
    """Whether it is a diagram, or rows under the heading of a sheet of moves."""
    columns = game_text.details.columns
    has_square = re.search(r"\b[abc][0-9]{1,2}\b", game_text.text)
    return game_text.format == "diagram" or "move" in columns or bool(columns and has_square)
