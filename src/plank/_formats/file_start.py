"""What each format is shown of a file, to say whether the file is its own."""

from typing import Literal, NamedTuple

Verdict = Literal["yes", "no", "text", "wait"]
""""no" leaves it to later lines; "text" says that the file is short notation or words.

Only "wait" may become another verdict when more of the file has come.
"""


class FileStart(NamedTuple):
    name: str
    above: list[str]
    """The lines that have told nothing."""
    lines: list[str]
    """From the one in question. The last may be cut short, unless `is_whole`."""
    is_whole: bool
    """Whether this is all that will be shown."""

    @property
    def whole_lines(self) -> list[str]:
        return self.lines if self.is_whole else self.lines[:-1]
