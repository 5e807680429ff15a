"""Replacing a file whole or not at all, and noticing that another program has saved it."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from plank._messages.translation import _

from .streams import Compression, compressing

Snapshot = bytes


def is_device(path: str) -> bool:
    """Whether it is a device or a pipe, which can be written to but not replaced."""
    return path.startswith("/dev/std") or (os.path.exists(path) and not os.path.isfile(path))


@contextmanager
def replacing(
    path: str, compression: Compression | None, last_check: Callable[[], None] = lambda: None
) -> Iterator[BinaryIO]:
    """A hidden file that takes the place of the real one, unless the block or the check raises.

    A link is followed, and the owner and permissions are kept. Raises `OSError`.
    """
    if is_device(path):
        with open(path, "ab") as device, compressing(device, compression) as stream:
            yield stream
        return
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise OSError(_("it is read-only"))

    from boltons.fileutils import atomic_save

    target = os.path.realpath(path)
    part = os.path.join(os.path.dirname(target), f".plank-{os.urandom(6).hex()}")
    is_written = False
    try:
        with atomic_save(target, part_file=part) as file:
            with suppress(AttributeError, OSError):
                os.chown(part, os.stat(target).st_uid, os.stat(target).st_gid)
            with compressing(file, compression) as stream:
                yield stream
            file.flush()
            os.fsync(file.fileno())  # The slow part, so that the check comes just before the swap.
            last_check()
            is_written = True
    except OSError as error:
        if is_written and os.name == "nt":  # It gives no reason.
            raise OSError(_("another program may have it open; close it there")) from None
        if error.filename == part:
            error.filename = path
        raise
    finally:
        with suppress(OSError):  # `atomic_save` leaves it there if the disk is full.
            os.unlink(part)


def snapshot(path: str) -> Snapshot | None:
    """A digest of a plain file that can be read.

    Its time would not do, since a clock can be too coarse: that of a USB stick counts two seconds.
    """
    from hashlib import file_digest

    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return file_digest(file, "sha256").digest()
    return None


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
