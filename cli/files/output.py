"""Where data goes: standard output, or a file that is replaced in one step."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import RawIOBase
from typing import TYPE_CHECKING, Final, Literal

from plank._files.compression import Compression, compression_for, compressor
from plank._files.saving import Replacement, write_all
from plank._formats.splitting import CHUNK
from plank._messages.reasons import reason
from plank._messages.safe_text import harmless
from plank._messages.translation import _

from ..console import Console, is_terminal
from ..errors import Failure
from .output_names import BINARY, Content, check_name

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

BY_NAME: Final = "by name"
"""As a compression: whichever the file's suffix stands for."""

Packing = Compression | Literal["by name"] | None


class Output:
    """Takes text and gives UTF-8. Use it in a `with` block, and call `commit` to keep a file.

    `content` must suit the file's name. It is None for a file that keeps the name it has.
    """

    def __init__(
        self,
        console: Console,
        path: str | None,
        compression: Packing = BY_NAME,
        content: Content | None = "text",
    ) -> None:
        if path == "":
            raise Failure(_("the output file's name is empty"))
        self.path = None if path == "-" else path
        self.is_terminal = self.path is None and is_terminal(sys.stdout)
        if content:
            check_name(self.path, content)
        if self.is_terminal and content in BINARY:
            raise Failure(
                _(
                    "a terminal cannot show {kind}; write it to a file, as in: -o {file}",
                    kind=content.upper(),
                    file=f"plank.{content}",
                )
            )
        self.colours = console.colours(None if self.path else sys.stdout)
        self.locale = console.locale if self.is_terminal else console.chosen_locale
        """A file or a pipe never follows the system, so a script gets the same bytes anywhere."""
        self.content = content
        self.is_empty = True
        self._console = console
        self._parts: list[bytes] = []
        self._size = 0
        self._file: Replacement | None = None
        if compression == BY_NAME:
            compression = compression_for(self.path or "")
        with self._errors():
            self._compressor = compressor(compression) if compression else None
            if self.path:
                self._file = Replacement(self.path)
            elif sys.stdout is None:
                raise OSError(_("it is closed"))
        self.replaces_a_file = bool(self._file and not self._file.is_direct)
        self._stream = self._file.stream if self._file else sys.stdout.buffer

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            if os.name == "nt" and error.errno == errno.EINVAL and self.path is None:
                raise BrokenPipeError from None  # That is how Windows reports a closed pipe.
            if self.path:
                message = _("cannot write {file}: {reason}", file=self.path, reason=reason(error))
            else:
                message = _("cannot write standard output: {reason}", reason=reason(error))
            raise Failure(message) from None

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

    def as_file(self) -> RawIOBase:
        """For a library that writes bytes to a file. It cannot seek."""
        return _File(self)

    def flush(self) -> None:
        if not self._parts:
            return
        data, self._parts, self._size = b"".join(self._parts), [], 0
        self._send(self._compressor.compress(data) if self._compressor else data)

    def _send(self, data: bytes) -> None:
        if self.is_terminal and data:
            self._console.hide_progress()
        with self._errors():
            write_all(self._stream, data)

    def finish(self) -> None:
        """Do all the slow part of `commit`, so that one last check can come just before it."""
        self.flush()
        if self._compressor:
            self._send(self._compressor.flush())
            self._compressor = None
        if self._file:
            with self._errors():
                self._file.finish()

    def commit(self) -> None:
        self.finish()
        if self._file:
            with self._errors():
                self._file.commit()

    def close(self) -> None:
        """Leaves a file as it was, unless it has been committed."""
        if self._file:
            self._file.close()

    def __enter__(self) -> "Output":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class _File(RawIOBase):
    def __init__(self, output: Output) -> None:
        self._output = output

    def writable(self) -> bool:
        return True

    def write(self, data: "ReadableBuffer") -> int:
        self._output.write_bytes(block := bytes(data))
        return len(block)


def save(console: Console, path: str, text: str, compression: Packing = BY_NAME) -> None:
    with Output(console, path, compression) as output:
        output.write(text)
        output.commit()
