"""Where games come from: files, folders and standard input, and how they are to be read."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, BinaryIO, TextIO

from plank._formats import ColumnJobs, Notation
from plank._messages import Notice, _, failure, reason

from .streams import chunks_of

if TYPE_CHECKING:
    from .folders import FolderContents


@dataclass(frozen=True)
class ReadOptions:
    files: tuple[str, ...] = ()
    """Files, folders, and "-" for standard input, which is also the default."""
    notation: Notation | None = None
    encoding: str | None = None
    columns: ColumnJobs = ()
    games: tuple[range, ...] = ()
    """The numbers in the whole input of the games to read. The default is all."""
    jobs: int = 1
    stdin_name: str | None = None
    with_documents: bool = False
    """Whether a folder includes its .txt and .xlsx records."""
    with_notes: bool = False
    """Whether the first wins without a line are looked into."""


class Inputs:
    """The files that some options stand for."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self.paths: list[str] = []
        self.failures: list[Notice] = []
        """About the folders that could not be listed."""
        self.folders: FolderContents | None = None
        """What was passed over, if a folder was named."""
        self.unread_folders: list[str] = []
        """The folders that have files, all of which were passed over."""
        self.bytes_read = 0
        for argument in options.files or ("-",):
            for path in _expanded(argument):
                if path != "-" and os.path.isdir(path):
                    self._add_folder(path)
                else:
                    self.paths.append(path)

    def _add_folder(self, folder: str) -> None:
        from .folders import FolderContents, files_in  # Most runs name no folder.

        def fail(error: OSError) -> None:
            self.failures.append(self.cannot_read(error.filename, error))

        paths = list(files_in(folder, fail))
        for stream in (sys.stdout, sys.stderr):
            if redirected := _file_behind(stream):
                paths = [path for path in paths if not _same(_status(path), redirected)]
        options = self._options
        self.folders = self.folders or FolderContents(
            options.with_documents, options.encoding, options.columns
        )
        records = self.folders.records(paths)
        self.paths += records
        if paths and not records:
            self.unread_folders.append(folder)

    def label(self, path: str) -> str:
        """What messages call an input."""
        return self._options.stdin_name or "<stdin>" if path == "-" else path

    def cannot_read(self, path: str, error: Exception) -> Notice:
        name = self.label(path)
        return failure(_("cannot read {file}: {reason}", file=name, reason=reason(error)))

    def size(self) -> int | None:
        """In bytes, if it can be known."""
        known = [each for each in map(_status, self.paths) if each]
        regular = all(stat.S_ISREG(each.st_mode) for each in known)
        return sum(each.st_size for each in known) if regular else None

    def names_of(self, path: str) -> list[str]:
        """The label of each input that is this same file."""
        target = _status(path)
        if target is None:
            return []
        if not target.st_ino:  # Some network drives on Windows do not number their files.
            return [each for each in self.paths if os.path.realpath(each) == os.path.realpath(path)]
        return [self.label(each) for each in self.paths if _same(_status(each), target)]

    def include(self, path: str) -> bool:
        return bool(self.names_of(path))

    def is_named_alone(self, path: str) -> bool:
        """Whether this file is the one argument, as when it is changed in place on purpose."""
        named = list(self._options.files or ("-",))
        return len(self.paths) == 1 and self.include(path) and self.paths == named

    def has_a_stream(self) -> bool:
        """Whether any input is standard input, a pipe or a device."""
        return any(
            path == "-" or (os.path.exists(path) and not os.path.isfile(path))
            for path in self.paths
        )

    def chunks(self, path: str) -> Iterator[bytes]:
        """Raises `OSError`."""
        if _same(_status(path), _file_behind(sys.stdout)):
            raise OSError(_("it is also the file that standard output goes to"))
        with nullcontext(_standard_input()) if path == "-" else open(path, "rb", 0) as stream:
            for chunk in chunks_of(stream):
                self.bytes_read += len(chunk)
                yield chunk


def _expanded(argument: str) -> list[str]:
    if sys.platform == "win32":  # Its shells leave wildcards to the program.
        from .folders import expanded

        return expanded(argument)
    return [argument]


def _standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise OSError(_("it is closed"))
    # Unbuffered, so that waiting for input is never fooled by what a buffer holds.
    return getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)


def _status(path: str) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return os.fstat(_standard_input().fileno()) if path == "-" else os.stat(path)
    return None


def _file_behind(stream: TextIO) -> os.stat_result | None:
    """The plain file that a stream has been redirected to, if any."""
    with suppress(AttributeError, OSError, ValueError):
        status = os.fstat(stream.fileno())
        return status if stat.S_ISREG(status.st_mode) else None
    return None


def _same(one: os.stat_result | None, other: os.stat_result | None) -> bool:
    return bool(one and other and one.st_ino and os.path.samestat(one, other))
