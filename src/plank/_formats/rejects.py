"""The file of `filter --rejects`."""

import re

from plank._notation.lookalikes import bare
from plank._notation.tokens import common

from .game_text import GameText, Notation


class Rejects:
    """Invalid games as they were written, set out so that they can be mended and read again."""

    def __init__(self) -> None:
        self._header = ""
        self._open = False
        self.kinds: set[Notation] = set()
        """More than one cannot be read back from one file."""

    def text(self, game_text: GameText) -> str:
        text = game_text.text.strip("\n")
        if not text:
            return ""
        kind = "csv" if game_text.format == "xlsx" else game_text.format
        kind = "short" if kind == "words" else kind
        self.kinds.add(kind)
        if self._open and not text.startswith(("[", "1.")):
            text = f"*\n\n{text}"  # Or it would go on with the game before, which has no result.
        has_result = re.search(rf"{common.RESULT}\s*$", bare(text)[-99:])
        self._open = self.kinds == {"short"} and not has_result
        if kind == "csv":
            header = game_text.details.delimiter.join(game_text.details.columns) + "\n"
            text = ("" if header == self._header else header) + text.replace("\r", "\n")
            self._header = header
        return text + ("\n" if kind in ("csv", "json") else "\n\n")
