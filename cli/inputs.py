"""Where games come from: files, directories and standard input."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from typing import BinaryIO

import click

from plank._formats.table import RECORD_SUFFIXES
from plank._io.folders import files_in
from plank._io.streams import chunks_of

from .console import Console, is_terminal, reason

STANDARD_INPUT = "<stdin>"


class Inputs:
    """Opens one file at a time. One that cannot be read is reported, and the rest go on."""

    def __init__(self, console: Console, arguments: tuple[str, ...]) -> None:
        if not arguments and is_terminal(sys.stdin):
            name = click.get_current_context().info_name
            raise click.UsageError(
                f"there is no input. Name a file, or pipe a record in:\n"
                f"  plank example | plank {name}"
            )
        self._console = console
        self.bytes_read = 0
        self.failed = False
        self.paths: list[str] = []
        for argument in arguments or ("-",):
            if argument != "-" and os.path.isdir(argument):
                self.paths += files_in(
                    argument, RECORD_SUFFIXES, lambda error: self._fail(error.filename, error)
                )
            else:
                self.paths.append(argument)

    def _fail(self, path: str, error: OSError) -> None:
        self.failed = True
        self._console.fail(f"cannot read {label(path)}: {reason(error)}")

    def size(self) -> int | None:
        """In bytes, if it can be known."""
        known = [each for each in map(_status, self.paths) if each]
        regular = all(stat.S_ISREG(each.st_mode) for each in known)
        return sum(each.st_size for each in known) if regular else None

    def include(self, path: str) -> bool:
        target = _status(path)
        others = map(_status, self.paths)
        return bool(target and any(each and os.path.samestat(each, target) for each in others))

    def chunks(self, path: str) -> Iterator[bytes]:
        """Raises `Unreadable`, after reporting why."""
        try:
            with nullcontext(_standard_input()) if path == "-" else open(path, "rb", 0) as stream:
                for chunk in chunks_of(stream):
                    self.bytes_read += len(chunk)
                    yield chunk
        except OSError as error:
            self._fail(path, error)
            raise Unreadable from None


class Unreadable(Exception):
    """The rest of a file cannot be had, so a game in progress must not pass for whole."""


def label(path: str) -> str:
    return STANDARD_INPUT if path == "-" else path


def _standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise OSError("it is closed")
    # Unbuffered, so that waiting for input is never fooled by what a buffer holds.
    return getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)


def _status(path: str) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return os.fstat(_standard_input().fileno()) if path == "-" else os.stat(path)
    return None
