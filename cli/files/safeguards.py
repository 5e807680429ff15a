"""When a file must not be replaced, because something in it would be lost."""

from collections.abc import Iterable
from contextlib import suppress
from typing import IO

from plank._files.compression import unpacked
from plank._files.legacy import doubtful_word
from plank._files.saving import blocks_of
from plank._files.streams import peeked
from plank._formats.detection import ZIP
from plank._formats.game_text import Notation
from plank._formats.splitting import DamagedArchive
from plank._formats.table import FORMATS
from plank._messages.safe_text import quoted
from plank._messages.translation import Message, _


def saved_meanwhile(name: str) -> Message:
    return _("{file} is left untouched: another program changed it while plank ran", file=name)


def would_lose(name: str) -> Message:
    return _("{file} is left untouched: rewriting it would lose something", file=name)


def never_rewritten(name: str, file: IO[bytes], formats: Iterable[Notation]) -> Message | None:
    """Why a file, whose games are in these formats, must keep its place whatever they are."""
    if _is_workbook(file):
        return _(
            "{file} is left untouched: a workbook may hold much besides games; "
            "write to a new file with -o",
            file=name,
        )
    if not all(FORMATS[each].is_rewritable for each in formats):
        return _(
            "{file} is left untouched: its diagrams would be lost; write to a new file with -o",
            file=name,
        )
    return None


def _is_workbook(file: IO[bytes]) -> bool:
    with suppress(DamagedArchive):
        head = peeked(unpacked(blocks_of(file)))[0]
        return head.startswith(ZIP)
    return False


def doubtful_encoding(name: str, file: IO[bytes]) -> Message | None:
    if not (doubt := doubtful_word(file)):
        return None
    return _(
        "{file} is left untouched: it is not UTF-8, and as Windows-1252 line {line} has {word}; "
        "name its encoding with --encoding, such as cp1252, cp1251, gbk or shift_jis",
        file=name,
        line=doubt.line,
        word=quoted(doubt.word),
    )


def file_refusal(
    name: str, file: IO[bytes], formats: Iterable[Notation], encoding: str | None
) -> Message | None:
    """Why text that was read from a file must not take its place."""
    refusal = never_rewritten(name, file, formats)
    return refusal if refusal or encoding else doubtful_encoding(name, file)
