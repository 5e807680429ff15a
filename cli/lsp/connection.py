"""The server on standard input and output."""

import logging
import sys
from contextlib import redirect_stdout
from threading import Event
from typing import BinaryIO

from pygls.io_ import StdoutWriter, run

from plank._messages.languages import Locale

from .server import Server


class _Reader:
    """An editor may send a file's bytes as they are, and pygls would drop the whole message."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream

    def readline(self) -> bytes:
        return self._stream.readline()

    def read(self, n: int) -> bytes:
        text = self._stream.read(n).decode("utf-8", "surrogateescape")
        return text.encode("utf-8", "surrogatepass")


class _Writer(StdoutWriter):
    def close(self) -> None:
        """Standard output stays open, since plank flushes it on the way out."""


def serve(chosen_locale: Locale | None) -> None:
    """Answer until the input ends. If the editor says to exit, this raises `SystemExit`."""
    logging.getLogger("pygls").setLevel(logging.ERROR)  # It warns of every cancelled request.
    server = Server(chosen_locale)
    server.protocol.set_writer(_Writer(sys.stdout.buffer))
    # pygls's own `start_io` reads in a thread, which keeps Ctrl-C from ending the program.
    with redirect_stdout(sys.stderr):
        run(Event(), _Reader(sys.stdin.buffer), server.protocol, None, server.report_server_error)
