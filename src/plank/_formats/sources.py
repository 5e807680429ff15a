"""From a file, a pipe or a string to batches of pieces."""

import re
from collections.abc import Iterator
from itertools import chain

from plank._io.archives import DamagedArchive, unpacked
from plank._io.decoding import Decoder
from plank._messages.faults import Fault

from .detection import detect
from .game_text import GameText, Notation
from .table import splitter_of


def split_bytes(
    chunks: Iterator[bytes],
    file: str,
    notation: Notation | None = None,
    encoding: str | None = None,
) -> Iterator[list[GameText]]:
    """Batches of a file's games. An empty batch means that the input has paused."""
    decoder = Decoder(encoding)
    warned = False
    for batch in split_text(decoder.decode(unpacked(chunks)), file, notation):
        if decoder.legacy_line and not warned:
            warned = _warn_of_encoding(batch, decoder.legacy_line)
        yield batch


def split_text(
    chunks: Iterator[str], file: str, notation: Notation | None
) -> Iterator[list[GameText]]:
    head: list[str] = []
    kind = notation
    rest = chunks
    try:
        while kind is None and (chunk := next(chunks, None)) is not None:
            head.append(chunk)
            start = "".join(head)
            # A line of JSON is not held back for ever in case it should prove to be a comment.
            kind = detect(start, final=head[-2:] == ["", ""] and start.endswith("}\n"))
    except DamagedArchive as damage:
        rest = _raising(damage)
    kind = kind or detect("".join(head), final=True)
    yield from splitter_of(kind or "short").splitter(file, notation).split(chain(head, rest))


def _raising(error: Exception) -> Iterator[str]:
    yield from ()
    raise error


def _warn_of_encoding(batch: list[GameText], line: int) -> bool:
    """Add the warning to the piece that holds the line. Returns whether one does."""
    for index, game_text in enumerate(batch):
        lines = game_text.text.split("\n", max(0, line - game_text.line))
        reached = game_text.line + len(lines) > line
        start = len(game_text.text) - len(lines[-1])
        if reached and (found := re.compile("[^\0-\x7f]").search(game_text.text, start)):
            warning = Fault(
                "legacy-encoding",
                "this is not UTF-8, so it was read as Windows-1252",
                found.span(),
                "if that is right, `plank fmt` saves it as UTF-8; if not, give --encoding",
            )
            details = game_text.details._replace(warnings=(*game_text.details.warnings, warning))
            batch[index] = game_text._replace(details=details)
            return True
    return False
