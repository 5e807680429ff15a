"""Tags and comments, to and from their written form."""

import re

from .patterns import BLANKS, TAG, TAG_START


def read_tag(token: str) -> tuple[str, str]:
    """The name and value of a well-formed tag."""
    found = re.fullmatch(TAG, token)
    assert found, "the grammar and patterns.TAG disagree"
    value = found[2][1:-1]
    return found[1], re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value


def write_tag(name: str, value: str) -> str:
    value = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{value}"]'


def read_comment(token: str) -> str:
    """The text of a well-formed comment of either kind."""
    if token[0] != "{":
        return token.partition("#")[2].strip()
    return re.sub(r"\\([{}\[\\])", r"\1", token[1:-1]) if "\\" in token else token[1:-1]


def write_comment(text: str) -> str:
    text = text.replace("\\", "\\\\").replace("{", "\\{").replace("}", "\\}")
    if "[" in text:
        text = re.sub(rf"(\n{BLANKS})(?={TAG_START})", r"\1\\", text)
    return f"{{{text}}}"
