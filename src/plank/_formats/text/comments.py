"""The text of each kind of comment, and the warning that text which is set aside may get."""

import re
from collections.abc import Callable

from plank._messages.findings import Fault, Span
from plank._messages.translation import _
from plank._notation.lookalikes import near_a_move
from plank._notation.tags_and_comments import read_comment
from plank._notation.tokens import common, words


def _without(sign: str) -> Callable[[str], str]:
    return lambda token: re.sub(rf"\A(?:{sign})", "", token).strip()


COMMENT_TEXT: dict[str, Callable[[str], str]] = {
    "BRACE_COMMENT": read_comment,
    "LINE_COMMENT": _without(common.LINE_COMMENT_START),
    "REMARK": lambda token: token[1:-1].strip(),
    "SEMICOLON_COMMENT": lambda token: token[1:].strip(),
    "CHAT_PREFIX": str.strip,
    "ASSESSMENT": str.strip,
    "PROSE": _without(rf"{common.SIGNATURE}\n"),
}
"""By the name of the terminal."""


def stray_text(text: str, place: Span) -> Fault:
    if near_a_move(text) or re.fullmatch(words.NAMED_WINNER, text):
        message = _("this looks like a move or a result, but it is kept as a comment")
        advice = _("if it is one, correct it and join it to its game; if not, put it in {{braces}}")
    else:
        message = _("this text is not part of a game; it is kept as a comment")
        advice = _("start the line with '#', or put it in {{braces}}")
    return Fault("stray-text", message, place, advice)
