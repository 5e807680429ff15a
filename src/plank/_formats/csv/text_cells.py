"""Comments and tags in cells, no part of which a spreadsheet may take for a formula."""

import re
from collections.abc import Iterator

from plank._notation.tags_and_comments import read_comment, read_tag
from plank._notation.tokens.common import BRACE_COMMENT, TAG

# A spreadsheet that expects another delimiter ignores the quotes around a cell, and starts a new
# one at each of these. A backslash there is free, as the notation's own are always doubled.
_NEW_CELL = '([;\t\n][ "]*+)'
_NOT_TEXT = r"(?=[=+@-]|[0-9][-0-9/.,:% ]*+[;\t\n])"
_COMMENTS = re.compile(rf"(?>(?:{BRACE_COMMENT}\s*+)+)")
_COMMENT = re.compile(BRACE_COMMENT)


def guarded(text: str) -> str:
    """Written comments or tags, with a backslash before any part that could be a formula."""
    return re.sub(_NEW_CELL + _NOT_TEXT, r"\1\\", text)


def _unguarded(text: str) -> str:
    return re.sub(rf"{_NEW_CELL}\\(?=[=+@0-9-])", r"\1", text) if "\\" in text else text


def comments_in(text: str) -> list[str]:
    """Comments in braces, or else the whole cell as one."""
    if text[:1] == "{" and _COMMENTS.fullmatch(text):
        return list(map(read_comment, _COMMENT.findall(_unguarded(text))))
    return [text] if text else []


def tags_in(text: str) -> Iterator[tuple[str, str] | list[str] | str]:
    """Each tag as its name and value, each comment in a list, and any other word as it is."""
    for found in re.finditer(rf"(?P<tag>{TAG})|(?P<comment>{BRACE_COMMENT})|\S+", _unguarded(text)):
        if found["tag"]:
            yield read_tag(found[0])
        else:
            yield [read_comment(found[0])] if found["comment"] else found[0]
