"""Why the system could not read or write a file, as a sentence that can be translated."""

import errno

from .translation import Message, _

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
