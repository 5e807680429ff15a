"""Where games come from: files, folders and standard input."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from typing import BinaryIO, TextIO

import click

from plank._files.folders import FolderContents, expanded, files_in
from plank._files.streams import chunks_of
from plank._messages.reasons import reason
from plank._messages.translation import Message, _

from ..console import Console, is_terminal
from ..errors import usage_error

STANDARD_INPUT = "<stdin>"
START_SIZE = 1 << 20
"""Enough for the first block of any archive."""


class Inputs:
    """Opens one file at a time. One that cannot be read is reported, and the rest go on."""

    def __init__(
        self,
        console: Console,
        arguments: tuple[str, ...],
        stdin_name: str | None,
        folders: FolderContents,
    ) -> None:
        if not arguments and is_terminal(sys.stdin):
            message = _(
                "there is no input. Name a file, or pipe a record in:\n"
                "  plank example | plank {command}",
                command=click.get_current_context().info_name,
            )
            raise usage_error(message)
        self._console = console
        self._stdin_name = stdin_name
        self._arguments = arguments or ("-",)
        self.folders = folders
        self.bytes_read = 0
        self.start = bytearray()
        """The first bytes that were read, as far as they have come."""
        self.failed = False
        self.paths: list[str] = []
        self.unread_folders: list[str] = []
        """The folders that have files, all of which were passed over."""
        for argument in self._arguments:
            for path in expanded(argument) if sys.platform == "win32" else [argument]:
                if path != "-" and os.path.isdir(path):
                    self._add_folder(path)
                else:
                    self.paths.append(path)

    def _add_folder(self, folder: str) -> None:
        paths = list(files_in(folder, lambda error: self.fail(error.filename, error)))
        for stream in (sys.stdout, sys.stderr):
            if redirected := _file_behind(stream):
                paths = [path for path in paths if not _same(_status(path), redirected)]
        records = self.folders.records(paths)
        self.paths += records
        if paths and not records:
            self.unread_folders.append(folder)

    @property
    def passed_over(self) -> list[str]:
        return self.folders.passed_over

    def label(self, path: str) -> str:
        return self._stdin_name if path == "-" and self._stdin_name else label(path)

    def passed_over_summary(self) -> Message | None:
        return self.folders.passed_over_summary()

    def fail(self, path: str, error: Exception) -> None:
        self.failed = True
        name = self.label(path)
        self._console.fail(_("cannot read {file}: {reason}", file=name, reason=reason(error)))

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

    def is_named_alone(self, path: str) -> bool:
        """Whether this file is the one argument, as when it is changed in place on purpose."""
        return len(self.paths) == 1 and self.include(path) and self.paths == list(self._arguments)

    def include(self, path: str) -> bool:
        return bool(self.names_of(path))

    def chunks(self, path: str) -> Iterator[bytes]:
        """Raises `Unreadable`, after reporting why."""
        try:
            if _same(_status(path), _file_behind(sys.stdout)):
                raise OSError(_("it is also the file that standard output goes to"))
            with nullcontext(_standard_input()) if path == "-" else open(path, "rb", 0) as stream:
                for chunk in chunks_of(stream):
                    if self.bytes_read < START_SIZE:
                        self.start += chunk
                    self.bytes_read += len(chunk)
                    yield chunk
        except OSError as error:
            self.fail(path, error)
            raise Unreadable from None


class Unreadable(Exception):
    """The rest of a file cannot be had, so a game in progress must not pass for whole."""


def label(path: str) -> str:
    return STANDARD_INPUT if path == "-" else path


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
