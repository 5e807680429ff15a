"""What must be known of an input before anything may be written over it."""

from collections.abc import Iterator
from itertools import chain

from plank._formats.game_text import Notation
from plank._io.doubt import doubtful_word
from plank._messages.safe_text import quoted
from plank._messages.translation import Message, _

_WORKBOOK = b"PK\3\4"


def saved_meanwhile(name: str) -> Message:
    return _("{file} is left untouched: another program changed it while plank ran", file=name)


def would_lose(name: str) -> Message:
    return _("{file} is left untouched: rewriting it would lose something", file=name)


def holds_more_than_games(name: str, head: bytes, formats: set[Notation]) -> Message | None:
    """Why a file with this start, and with games in these formats, is never replaced."""
    if head.startswith(_WORKBOOK):
        return _(
            "{file} is left untouched: a workbook may hold much besides games; "
            "write to a new file with -o",
            file=name,
        )
    if "diagram" in formats:
        return _(
            "{file} is left untouched: its diagrams would be lost; write to a new file with -o",
            file=name,
        )
    return None


def doubtful_encoding(name: str, content: Iterator[bytes]) -> Message | None:
    if not (doubt := doubtful_word(content)):
        return None
    return _(
        "{file} is left untouched: it is not UTF-8, and as Windows-1252 line {line} has {word}; "
        "name its encoding with --encoding, such as cp1252, cp1251, gbk or shift_jis",
        file=name,
        line=doubt.line,
        word=quoted(doubt.word),
    )


def file_refusal(
    path: str, formats: set[Notation], encoding: str | None, content: Iterator[bytes]
) -> Message | None:
    """Why text that was read from this content must not replace it, whatever its games."""
    head = next(content, b"")
    refusal = holds_more_than_games(path, head, formats)
    if refusal or encoding:
        return refusal
    return doubtful_encoding(path, chain([head], content))
