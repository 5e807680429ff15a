"""The comments that are comments only because nothing in them is like a move.

The splitter and the lexer must agree about these, so both ask here.
"""

import re

from plank._notation.lookalikes import is_remark
from plank._notation.tokens import words

LONGEST_LINE = 2000
"""A longer line is not taken for a remark, which keeps the time for a one-line file linear."""


def is_parenthesised_remark(token: str) -> bool:
    return bool(token[1:-1].strip()) and is_remark(token[1:-1])


def is_semicolon_comment(line: str) -> bool:
    """`line` is from the semicolon on."""
    rest = line[1:].strip()
    return len(line) < LONGEST_LINE and rest[:1] not in "{(" and is_remark(rest)


def is_talk(message: str) -> bool:
    """Whether what follows the speaker's name in a chat is no part of the record."""
    message = message.strip()
    is_notation = re.search(r"[\[{}]|^[!-@]*$", message) or re.fullmatch(
        words.NAMED_WINNER, message
    )
    return len(message) < LONGEST_LINE and not is_notation and is_remark(message)
