"""Prose after a game's last move, which is kept as a comment."""

import re
from collections.abc import Mapping

from plank._messages.findings import Span
from plank._notation.lookalikes import bare, blanked, is_prose, is_remark
from plank._notation.tokens import common, words
from plank._notation.tokens import lookalikes as shapes

_RESULT = rf"(?:{words.RESULT_LABEL}{common.BLANKS})?"
_RESULT_LINE = rf"{_RESULT}(?:{common.RESULT}|{words.WINNER}|{words.LOSER})\W*"
_LAST_SCORE = rf"(?<!\S){_RESULT}(?:{common.SCORES}|{common.UNFINISHED})[.\s]*\Z"


def afterword(text: str, start: int, has_result: bool, known: Mapping[int, int]) -> list[Span]:
    """The lines of prose from `start` on; none unless the rest is only that, comments and a result.

    `known` has the end of each span that is already known to be prose, by its start.
    """
    if text[start - 1 : start].isalnum() or start in known:  # It is stuck to the last move.
        return []
    rest = blanked(text, sorted(span for span in known.items() if span[0] >= start))
    rest = re.sub(common.MARGIN, lambda found: " " * len(found[0]), rest)
    rest = rest[:start] + bare(rest[start:], "\n")
    score = None if has_result else re.compile(_LAST_SCORE).search(rest, start)
    spans: list[Span] = []
    for found in re.compile(shapes.LINE).finditer(
        rest, start, score.start() if score else len(rest)
    ):
        line = found[0].rstrip()
        if spans and (re.fullmatch(_RESULT_LINE, line) or re.fullmatch("-{2}", line)):
            continue
        is_words = re.search(shapes.SIGN_OF_PROSE, line)
        if not (is_words and is_prose(line) and is_remark(line)):
            return []
        spans.append((found.start(), found.start() + len(line)))
    return spans if spans and spans[0][0] == start else []
