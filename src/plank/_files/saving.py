"""Replacing a file whole or not at all, and noticing that another program has saved it."""

import os
import stat
from binascii import crc32
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, BinaryIO, NamedTuple

from plank._formats.splitting import CHUNK
from plank._messages.translation import _


class Replacement:
    """Bytes go to a hidden file beside the real one, and `commit` swaps the two.

    A link is followed, and the owner and permissions are kept. A device or a pipe cannot be
    replaced, so it is written to directly. Use it in a `with` block. Raises `OSError`.
    """

    stream: BinaryIO

    def __init__(self, path: str) -> None:
        self._temporary: str | None = None
        existing = os.stat(path) if os.path.exists(path) else None
        is_special = existing is not None and not stat.S_ISREG(existing.st_mode)
        self.is_direct = is_special or path.startswith("/dev/std")
        if self.is_direct:
            self.stream = open(path, "ab", buffering=0)  # noqa: SIM115
            return
        if existing and not os.access(path, os.W_OK):
            raise OSError(_("it is read-only"))
        self._target = os.path.realpath(path)
        self._temporary = os.path.join(
            os.path.dirname(self._target), f".plank-{os.urandom(6).hex()}"
        )
        try:
            self._create(self._temporary, existing)
        except BaseException as error:  # A signal too.
            self.close()
            if isinstance(error, OSError) and error.filename:
                error.filename = path  # The caller knows nothing of the temporary file.
            raise

    def _create(self, temporary: str, existing: os.stat_result | None) -> None:
        def opener(name: str, flags: int) -> int:
            return os.open(name, flags, 0o600 if existing else 0o666)

        self.stream = open(temporary, "xb", 0, opener=opener)  # noqa: SIM115
        if existing:
            with suppress(AttributeError, OSError):
                os.chown(temporary, existing.st_uid, existing.st_gid)
            with suppress(PermissionError):  # Some file systems have no permissions.
                os.chmod(temporary, stat.S_IMODE(existing.st_mode))

    def write(self, data: bytes) -> None:
        write_all(self.stream, data)

    def finish(self) -> None:
        """Do the slow part of `commit`, so that one last check can come just before it."""
        if self._temporary and not self.stream.closed:
            os.fsync(self.stream.fileno())
            self.stream.close()

    def commit(self) -> None:
        self.finish()
        if self._temporary:
            try:
                os.replace(self._temporary, self._target)
            except PermissionError:
                if os.name == "nt":  # It says only "access is denied".
                    raise OSError(_("another program may have it open; close it there")) from None
                raise
            self._temporary = None

    def close(self) -> None:
        with suppress(AttributeError, OSError):
            self.stream.close()
        with suppress(OSError):
            if self._temporary:
                os.unlink(self._temporary)

    def __enter__(self) -> "Replacement":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def write_all(stream: BinaryIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:  # An unbuffered stream may take only a part.
        rest = rest[stream.write(rest) :]
    stream.flush()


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
