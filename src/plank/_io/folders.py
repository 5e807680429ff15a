"""The files that a folder or a wildcard stands for."""

import os
from collections.abc import Callable, Iterator
from glob import glob

_HIDDEN = (".", "~$")
"""Office marks a document that it has open with a hidden file named like `~$games.xlsx`."""


def files_in(folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """Those in a folder and below it, in order of name. Hidden ones are left out."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if not name.startswith(_HIDDEN):
                yield os.path.join(parent, name)


def expanded(pattern: str) -> list[str]:
    """What `*` and `?` match, for a shell that leaves them alone. No match gives the pattern."""
    if "*" not in pattern and "?" not in pattern:
        return [pattern]
    paths = glob(pattern.replace("[", "[[]"))  # A bracket is an ordinary character on Windows.
    shown = [path for path in paths if not os.path.basename(path).startswith("~$")]
    return sorted(shown) or [pattern]
