"""Noticing that another program has saved a file."""

import os
import stat
from binascii import crc32
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, NamedTuple

from .archives import CHUNK


class Snapshot(NamedTuple):
    """Of the content, since a clock can be too coarse: that of a USB stick counts two seconds."""

    size: int
    checksum: int


def snapshot(path: str) -> Snapshot | None:
    """None if this is not a plain file that can be read."""
    with suppress(OSError, ValueError):
        if stat.S_ISREG(os.stat(path).st_mode):
            with open(path, "rb") as file:
                checksum = 0
                for block in blocks_of(file):
                    checksum = crc32(block, checksum)
                return Snapshot(file.tell(), checksum)
    return None


def blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    """All of a file, from its start."""
    file.seek(0)
    return iter(lambda: file.read(CHUNK), b"")
