"""Where data goes: standard output, or a file that is replaced in one step."""

import errno
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from io import RawIOBase
from typing import TYPE_CHECKING, BinaryIO, cast

from plank._files import (
    BINARY,
    BOM,
    Content,
    Reader,
    check_name,
    compression_for,
    is_device,
    replacing,
    write_errors,
)
from plank._formats import CHUNK, FORMATS, Notation, Written, pack, writer_of
from plank._messages import Failure, Fault, Notice, _, harmless, reason

from .console import Console, is_terminal

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

    from plank._files.rewriting import Rewrite


class _Abandoned(Exception):
    """Leaves an output's `with` block before the file is replaced."""


@contextmanager
def _standard_output_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # On Windows a closed pipe is an invalid argument.
        if isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL):
            raise BrokenPipeError from None
        raise Failure(_("cannot write standard output: {reason}", reason=reason(error))) from None


class Output:
    """Takes text and gives UTF-8. Use it in a `with` block, and call `commit` to keep a file.

    `content` must suit the file's name. It is None for a file that keeps the name it has.
    """

    def __init__(
        self,
        console: Console,
        path: str | None,
        content: Content | None = "text",
    ) -> None:
        self.path = None if path == "-" else path
        self.is_terminal = self.path is None and is_terminal(sys.stdout)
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
        self.replaces_a_file = bool(self.path and not is_device(self.path))
        self.last_check: Callable[[], None] = lambda: None
        """It is called just before the file is replaced, and may raise to prevent that."""
        self._file = ExitStack()
        with self.errors():
            if self.path:
                file = replacing(self.path, compression_for(self.path), lambda: self.last_check())
                self._stream = self._file.enter_context(file)
            elif sys.stdout is None:
                raise OSError(_("it is closed"))
            else:
                self._stream = sys.stdout.buffer

    def errors(self) -> AbstractContextManager[None]:
        """Turns an `OSError` into a `Failure` that names this output."""
        return write_errors(self.path) if self.path else _standard_output_errors()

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

    def write_pieces(self, pieces: Iterable[str | bytes | Notice]) -> None:
        """The parts of a document, and what there is to say about it."""
        for piece in pieces:
            if isinstance(piece, Notice):
                self._console.show(piece)
            elif isinstance(piece, bytes):
                self._console.end_progress()
                self.write_bytes(piece)
            else:
                self.write(piece)

    def write_diff(self, rewrite: "Rewrite") -> None:
        for line in rewrite.diff():
            self.write_record(line)
        self.flush()

    def write_workbook(self, games: Iterable[Written], notation: Notation) -> None:
        """In a format that is not text. Its writer needs room for temporary files too."""
        try:
            with self.errors():
                pack(games, notation, cast(BinaryIO, _File(self)))
        except Fault as fault:
            raise Failure(fault.message) from None

    def flush(self) -> None:
        if not self._parts:
            return
        rest, self._parts, self._size = memoryview(b"".join(self._parts)), [], 0
        if self.is_terminal and rest:
            self._console.hide_progress()
        with self.errors():
            while rest:  # Unbuffered, standard output may take only a part.
                rest = rest[self._stream.write(rest) :]
            if not self.replaces_a_file:
                self._stream.flush()

    def finish(self) -> None:
        """Do the slow part of `commit` now."""
        self.flush()
        if self.replaces_a_file:
            with self.errors():
                self._stream.flush()
                os.fsync(self._stream.fileno())

    def commit(self) -> None:
        self.flush()
        with self.errors():
            self._file.close()

    def close(self) -> None:
        """Leaves a file as it was, unless it has been committed."""
        with suppress(_Abandoned, OSError), self._file:
            raise _Abandoned

    def __enter__(self) -> "Output":
        self._console.flushes.append(self.flush)
        return self

    def __exit__(self, *error: object) -> None:
        self._console.flushes.remove(self.flush)
        self.close()


class _File(RawIOBase):
    def __init__(self, output: Output) -> None:
        self._output = output

    def writable(self) -> bool:
        return True

    def write(self, data: "ReadableBuffer") -> int:
        self._output.write_bytes(block := bytes(data))
        return len(block)


@contextmanager
def open_output(
    console: Console,
    path: str | None,
    reader: Reader | None = None,
    content: Content | None = "text",
    needs_games: bool = True,
) -> Iterator[Output]:
    """A file is replaced at the end of the block, but only if that loses nothing that was read.

    `needs_games` is false for an output that is useful even if no game was valid.
    """
    with Output(console, path, content=content) as output:
        if not (reader and output.path and output.replaces_a_file):
            yield output
            output.commit()
            return
        from plank._files.rewriting import Overwrite  # Most output goes to a pipe.

        overwrite = Overwrite(reader, output.path)
        yield output
        is_empty = output.is_empty or (content in FORMATS and not reader.tally.valid_games)
        if refusal := overwrite.refusal(console.status, is_empty, needs_games):
            console.show(refusal)
            return
        output.last_check = overwrite.require_unchanged
        output.commit()
        console.show(overwrite.afterword())


def open_report(
    console: Console,
    path: str | None,
    reader: Reader | None,
    content: Content | None = "text",
    needs_games: bool = True,
) -> AbstractContextManager[Output]:
    """For output that is not games, and so must never take the place of a record."""
    if reader and path and path != "-" and reader.inputs.include(path):
        raise Failure(_("{file} is an input, so it cannot take this output", file=path))
    return open_output(console, path, reader, content, needs_games)


def content_of(notation: Notation | None) -> Content:
    """Raises `MissingExtra` now, so that it is reported before anything is read."""
    if notation is None or FORMATS[notation].is_text:
        return "text"
    writer_of(notation)
    return cast(Content, notation)


def write_games(
    console: Console,
    games: Iterable[Written],
    path: str | None,
    reader: Reader | None,
    notation: Notation | None,
    bom: bool = False,
) -> None:
    """`notation` is that of the games, or None if they are like the input."""
    with open_output(console, path, reader, content_of(notation)) as output:
        put_games(output, games, notation, bom)


def put_games(
    output: Output, games: Iterable[Written], notation: Notation | None, bom: bool = False
) -> None:
    if notation and not FORMATS[notation].is_text:
        output.write_workbook(games, notation)
        return
    for number, game in enumerate(games, 1):
        if bom and number == 1 and not output.is_terminal:
            output.write(BOM)
        output.write_record(game.text(number))


@contextmanager
def unless_empty(console: Console, opening: AbstractContextManager[Output]) -> Iterator[Output]:
    """An output that leaves its file as it was, if nothing is written."""
    with suppress(_Abandoned), opening as output:
        yield output
        if output.path and output.is_empty:
            console.remark(
                _("{file} is left untouched: there is nothing to put in it", file=output.path)
            )
            raise _Abandoned
