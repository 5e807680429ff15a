"""Recognising JSON, which starts as a comment or a tag does."""

import re

from plank._notation.tokens.common import BRACE_COMMENT, FENCE, OPEN_COMMENT
from plank._notation.tokens.lookalikes import TAG_START

from ..game_text import FileStart, Verdict
from .keys import GAME_KEYS
from .quotes import QUOTES

_RECORD_START = rf"{TAG_START}|[0-9]+[.)…]|(?i:[rwba]{{3}}(?=\W))"
_KEY = r'\{\s*"[^"\n]*"\s*:'
_CURLY_KEY = rf"\{{\s*[{QUOTES}‘’](?:{'|'.join(sorted(GAME_KEYS))})[{QUOTES}‘’]\s*:"


def recognise(start: FileStart) -> Verdict:
    text = "\n".join(start.lines).lstrip() + ("\n" if start.is_whole else "")
    if text.startswith("{"):
        return _after_brace(text, start.is_whole)
    if start.above and not re.search(FENCE, "".join(start.above[-2:]).strip()):
        return "no"
    if not start.is_whole and re.fullmatch(r"\[[\s{\]]*", text):
        return "wait"
    is_array = re.match(rf"\[\s*(?:\{{\s*(?:[{QUOTES}}}]|$)|\]\s*(?:[\[{{`]|$)|$)", text)
    return "yes" if is_array else "no"


def _after_brace(text: str, is_whole: bool) -> Verdict:
    """A comment can look like JSON, but then a tag or a move comes after it."""
    rest = re.sub(rf"^(?>(?:{BRACE_COMMENT}\s*+|#.*\n\s*+)+)", "", text)
    if re.match(_RECORD_START, rest):
        return "text"
    if not is_whole and re.fullmatch(rf"{OPEN_COMMENT}\\?|#.*|[^{{\n]{{0,200}}", rest):
        return "wait"
    if re.match(_CURLY_KEY, text) and re.match(rf"$|[{{,]|{FENCE}", rest):
        return "yes"
    # The first game may be too broken to tell by.
    if telling := re.search(rf"(?m)^(?:({_KEY})|{TAG_START}|1[.)])", text):
        if telling[1] or re.search(rf"(?m)^{_KEY}", text[: len(text) - len(rest)]):
            return "yes"
        if telling.start() >= len(text) - len(rest):
            return "text"
    return "text" if is_whole else "wait"
