"""Replacing a file whole or not at all, and noticing that another program has saved it."""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO

from plank._messages import Failure, _, reason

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
    # It stops if it cannot copy an old file's permissions, and some drives forbid that. So it
    # starts with a name that is not in use, and gets the real one once it has opened `part`.
    saver = atomic_save(f"{part}-unused", part_file=part, rm_part_on_exc=False)
    try:
        with saver as file:
            saver.dest_path = target
            with suppress(AttributeError, OSError):
                os.chown(part, os.stat(target).st_uid, os.stat(target).st_gid)
            with suppress(OSError):
                os.chmod(part, stat.S_IMODE(os.stat(target).st_mode))
            with compressing(file, compression) as stream:
                yield stream
            file.flush()
            os.fsync(file.fileno())  # The slow part, so that the check comes just before the swap.
            last_check()
            is_written = True
    except OSError as error:
        if is_written and not os.path.exists(target):  # Windows can stop halfway through the swap.
            os.rename(part, target)
            return
        if is_written and os.name == "nt":  # It gives no reason.
            raise OSError(_("another program may have it open; close it there")) from None
        if error.filename == part:
            error.filename = path
        raise
    finally:
        if not is_written or os.path.exists(target):  # The only copy is never removed.
            with suppress(OSError):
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


@contextmanager
def write_errors(path: str) -> Iterator[None]:
    """Turns an `OSError`, other than that of a closed pipe, into a `Failure` that names a file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Failure(_("cannot write {file}: {reason}", file=path, reason=reason(error))) from None


def save_text(path: str, text: str, compression: Compression | None) -> None:
    """In UTF-8, and in one step. Raises `Failure`."""
    with write_errors(path), replacing(path, compression) as file:
        file.write(text.encode("utf-8", "surrogateescape"))
