"""The file of `filter --rejects`."""

import re

from plank._notation.lookalikes import bare
from plank._notation.tokens import common

from .game_text import GameText


class Rejects:
    """Invalid games as they were written, set out so that they can be mended and read again."""

    def __init__(self) -> None:
        self._header = ""
        self._open = False
        self.kinds: set[str] = set()
        """More than one cannot be read back from one file."""

    def text(self, game_text: GameText) -> str:
        text = game_text.text.strip("\n")
        if not text:
            return ""
        self.kinds.add(game_text.kind if game_text.kind in ("csv", "json") else "text")
        if self._open and not text.startswith(("[", "1.")):
            text = f"*\n\n{text}"  # Or it would go on with the game before, which has no result.
        self._open = self.kinds == {"text"} and not re.search(
            rf"{common.RESULT}\s*$", bare(text)[-99:]
        )
        if game_text.kind == "csv":
            header = game_text.details.delimiter.join(game_text.details.columns) + "\n"
            text, self._header = ("" if header == self._header else header) + text, header
        return text + ("\n" if game_text.kind in ("csv", "json") else "\n\n")
