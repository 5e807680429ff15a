"""The file of `filter --rejects`."""

import re

from .patterns import RESULT, bare
from .pieces import Piece


class Rejects:
    """Invalid games as they were written, set out so that they can be mended and read again."""

    def __init__(self) -> None:
        self._header = ""
        self._open = False
        self.kinds: set[str] = set()
        """More than one cannot be read back from one file."""

    def text(self, piece: Piece) -> str:
        text = piece.text.strip("\n")
        if not text:
            return ""
        self.kinds.add(piece.kind if piece.kind in ("csv", "json") else "text")
        if self._open and not text.startswith(("[", "1.")):
            text = f"*\n\n{text}"  # Or it would go on with the game before, which has no result.
        self._open = self.kinds == {"text"} and not re.search(rf"{RESULT}\s*$", bare(text)[-99:])
        if piece.kind == "csv":
            header = piece.details.delimiter.join(piece.details.columns) + "\n"
            text, self._header = ("" if header == self._header else header) + text, header
        return text + ("\n" if piece.kind in ("csv", "json") else "\n\n")
