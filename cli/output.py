"""Where data goes: standard output, or a file that is replaced in one step."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from plank._io.archives import CHUNK, SUFFIXES, compressor, split_name
from plank._messages.safe_text import harmless

from .console import Console, is_terminal, reason
from .errors import Failure

BY_NAME = "by name"
"""As a compression: whichever the file's suffix stands for."""


def content_suffix(path: str | None) -> str:
    """A file name's suffix, looking past that of its compression."""
    return split_name(path or "")[1].lower()


class Output:
    """Takes text and gives UTF-8. Use it in a `with` block, and call `commit` to keep a file."""

    def __init__(
        self, console: Console, path: str | None, compression: str | None = BY_NAME
    ) -> None:
        if path == "":
            raise Failure("the output file's name is empty")
        self.path = None if path == "-" else path
        self.is_terminal = self.path is None and is_terminal(sys.stdout)
        self.colours = console.colours(None if self.path else sys.stdout)
        self.locale = console.locale if self.is_terminal else console.chosen_locale
        """A file or a pipe never follows the system, so a script gets the same bytes anywhere."""
        self.is_empty = True
        self._console = console
        self._parts: list[bytes] = []
        self._size = 0
        self._temporary: str | None = None
        if compression == BY_NAME:
            compression = SUFFIXES.get(split_name(self.path or "")[2].lower())
        self._compressor = compressor(compression) if compression else None
        with self._errors():
            self._stream = self._open()

    def _open(self) -> BinaryIO:
        if self.path is None:
            if sys.stdout is None:
                raise OSError("it is closed")
            return sys.stdout.buffer
        existing = os.stat(self.path) if os.path.exists(self.path) else None
        if (existing and not stat.S_ISREG(existing.st_mode)) or self.path.startswith("/dev/std"):
            return open(self.path, "ab", buffering=0)
        if existing and not os.access(self.path, os.W_OK):
            raise OSError("it is read-only")
        self._target = os.path.realpath(self.path)
        temporary = os.path.join(os.path.dirname(self._target), f".plank-{os.urandom(6).hex()}")
        mode = 0o600 if existing else 0o666
        stream = open(temporary, "xb", 0, opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
        self._temporary = temporary
        if existing:
            with suppress(AttributeError, OSError):
                os.chown(temporary, existing.st_uid, existing.st_gid)
            with suppress(PermissionError):  # Some file systems have no permissions.
                os.chmod(temporary, stat.S_IMODE(existing.st_mode))
        return stream

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise Failure(
                f"cannot write {self.path or 'standard output'}: {reason(error)}"
            ) from None

    def write(self, text: str) -> None:
        """Text that is already harmless."""
        self.write_bytes(text.encode("utf-8", "surrogateescape"))

    def write_record(self, text: str) -> None:
        """A user's text: exact in a file or pipe, and harmless on a terminal."""
        self.write(harmless(text) if self.is_terminal else text)

    def write_bytes(self, data: bytes) -> None:
        self.is_empty = self.is_empty and not data
        self._parts.append(data)
        self._size += len(data)
        if self._size > CHUNK or self.is_terminal:
            self.flush()

    def flush(self) -> None:
        data, self._parts, self._size = b"".join(self._parts), [], 0
        self._send(self._compressor.compress(data) if self._compressor else data)

    def _send(self, data: bytes) -> None:
        if self.is_terminal and data:
            self._console.hide_progress()
        rest = memoryview(data)
        with self._errors():
            while rest:  # An unbuffered stream may take only a part.
                rest = rest[self._stream.write(rest) :]
            self._stream.flush()

    def commit(self) -> None:
        self.flush()
        if self._compressor:
            self._send(self._compressor.flush())
            self._compressor = None
        if self._temporary:
            with self._errors():
                os.fsync(self._stream.fileno())
                self._stream.close()
                os.replace(self._temporary, self._target)
            self._temporary = None

    def close(self) -> None:
        """Leaves a file as it was, unless it has been committed."""
        with suppress(OSError):
            if self.path:
                self._stream.close()
        with suppress(OSError):
            if self._temporary:
                os.unlink(self._temporary)

    def __enter__(self) -> "Output":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def save(console: Console, path: str, text: str, compression: str | None = BY_NAME) -> None:
    with Output(console, path, compression) as output:
        output.write(text)
        output.commit()
