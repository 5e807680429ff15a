"""Tags and comments, to and from their written form."""

import re
from collections.abc import Iterable

from .tokens import common, lookalikes

DIAGRAM_SIGN = common.DIAGRAM_SIGN.replace("\\", "")
"""The sign as it is written, where the token is a pattern."""


def _unescaped(text: str, escape: str) -> str:
    return re.sub(escape, lambda found: found[0][1:], text) if "\\" in text else text


def read_tag(token: str) -> tuple[str, str]:
    """The name and value of a well-formed tag."""
    found = re.match(rf"\[{common.BLANKS}({common.TAG_NAME}){common.BLANKS}", token)
    assert found, "the grammar has taken this for a tag"
    closing = max(map(token.rfind, '"“”'))
    return found[1], _unescaped(token[found.end() + 1 : closing], common.TAG_ESCAPE)


def write_tag(name: str, value: str) -> str:
    value = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{value}"]'


def is_tag(name: str, value: str) -> bool:
    """Whether a name and a value can be written as a tag."""
    return bool(re.fullmatch(common.TAG_NAME, name)) and not re.search("[\r\n\ud800-\udfff]", value)


def read_comment(token: str) -> str:
    """The text of a well-formed comment in braces."""
    return _unescaped(token[1:-1], common.COMMENT_ESCAPE)


def write_comment(text: str) -> str:
    text = text.replace("\\", "\\\\").replace("{", "\\{").replace("}", "\\}")
    if "[" in text:
        text = re.sub(rf"(\n{common.BLANKS})(?={lookalikes.WORD_TAG_START})", r"\1\\", text)
    return f"{{{text}}}"


def asks_for_diagram(comments: Iterable[str]) -> bool:
    return any(DIAGRAM_SIGN in text for text in comments)


def without_diagram_signs(comments: Iterable[str]) -> list[str]:
    """The comments as a reader sees them. One that held nothing but the sign is left out."""
    shown = []
    for text in comments:
        if DIAGRAM_SIGN not in text:
            shown.append(text)
        elif rest := " ".join(filter(None, map(str.strip, text.split(DIAGRAM_SIGN)))):
            shown.append(rest)
    return shown
