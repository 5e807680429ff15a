"""The files that a folder stands for."""

import os
from collections.abc import Callable, Collection, Iterator

from .archives import split_name


def files_in(
    folder: str, suffixes: Collection[str], on_error: Callable[[OSError], None]
) -> Iterator[str]:
    """Those in a folder and below it, in order of name. Hidden ones are passed over."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if split_name(name)[1].lower() in suffixes and not name.startswith("."):
                yield os.path.join(parent, name)
