"""What plank says about a run as a whole, such as why a file cannot be read or written."""

import errno
from typing import NamedTuple

from .translation import Message, _

INVALID, FAILED = 1, 2
"""Exit statuses: some input is invalid; the usage is wrong, or a file cannot be used."""


class Notice(NamedTuple):
    """A line for standard error, and the exit status that it calls for."""

    message: Message
    status: int = 0


class Failure(Exception):
    """The work cannot go on. The status is 2."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def remark(message: Message, status: int = 0) -> Notice:
    """A notice that starts with the program's name."""
    return Notice(Message("plank: {message}", {"message": message}), status)


def warning(message: Message) -> Notice:
    return remark(_("warning: {message}", message=message))


def failure(message: Message) -> Notice:
    return remark(_("error: {message}", message=message), FAILED)


_REASONS = {
    errno.ENOENT: _("no such file or directory"),
    errno.EACCES: _("permission denied"),
    errno.EPERM: _("operation not permitted"),
    errno.EISDIR: _("is a directory"),
    errno.ENOTDIR: _("not a directory"),
    errno.EEXIST: _("file exists"),
    errno.ENOSPC: _("no space left on device"),
    errno.EDQUOT: _("disk quota exceeded"),
    errno.EROFS: _("read-only file system"),
    errno.EFBIG: _("file too large"),
    errno.ENAMETOOLONG: _("file name too long"),
    errno.ELOOP: _("too many levels of symbolic links"),
    errno.EMFILE: _("too many open files"),
    errno.EIO: _("input/output error"),
    errno.EBUSY: _("device or resource busy"),
    errno.ENXIO: _("no such device or address"),
    errno.EBADF: _("bad file descriptor"),
    errno.EINVAL: _("invalid argument"),
    errno.ENOMEM: _("cannot allocate memory"),
}
_IN_USE = (32, 33)
"""Windows's numbers for a file that is open or locked elsewhere."""


def reason(error: BaseException) -> Message:
    """An error that was made with a message gives that. A rare one keeps the system's words."""
    own = getattr(error, "message", error.args[0] if error.args else None)
    if isinstance(own, Message):
        return own
    if getattr(error, "winerror", None) in _IN_USE:
        return _("another program has it open")
    if isinstance(error, OSError) and error.errno in _REASONS:
        return _REASONS[error.errno]
    text = getattr(error, "strerror", None) or str(error)
    return Message("{text}", {"text": text[0].lower() + text[1:]}) if text else _("out of memory")
