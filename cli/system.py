"""Signals and standard streams, which differ from one system to another."""

import io
import signal
import sys
from types import FrameType
from typing import TextIO

_ENDINGS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
"""A request to stop, a closed terminal, the quit key, and Windows' Ctrl-Break or closed window."""
_ESCAPE_SEQUENCES = 0x4
"""ENABLE_VIRTUAL_TERMINAL_PROCESSING, in the mode of a Windows console."""


def unwind_on_signals() -> None:
    """Unwinding, as for Ctrl-C, removes temporary files and restores the terminal."""
    numbers = [getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)]

    def stop(number: int, frame: FrameType | None) -> None:
        for each in numbers:  # A closing terminal can send two, and cut the unwinding short.
            if each != signal.SIGTERM:
                signal.signal(each, signal.SIG_IGN)
        sys.exit(128 + number)

    for number in numbers:
        if signal.getsignal(number) != signal.SIG_IGN:  # As `nohup` asks.
            signal.signal(number, stop)


def prepare_streams() -> None:
    """Let help and complaints hold any character. Data is always written as UTF-8 bytes."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def is_console(stream: TextIO) -> bool:
    """For a stream that passes `isatty`, as NUL does on Windows."""
    return sys.platform != "win32" or _console_mode(stream) is not None


def shows_colour(stream: TextIO) -> bool:
    """Whether a terminal takes escape sequences. An older Windows console must be asked to."""
    return sys.platform != "win32" or _console_mode(stream, _ESCAPE_SEQUENCES) is not None


def _console_mode(stream: TextIO, adding: int = 0) -> int | None:
    """None if the stream is not a Windows console, or if it refuses the addition."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        if kernel.GetConsoleMode(handle, ctypes.byref(mode)):
            if not adding or kernel.SetConsoleMode(handle, mode.value | adding):
                return mode.value | adding
    return None
