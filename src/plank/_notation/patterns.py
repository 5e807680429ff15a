"""Old names for tokens, until every importer takes them from `tokens`."""

from collections.abc import Iterable

from .lookalikes import bare, blanked, is_prose, like_a_tag, like_moves
from .tags_and_comments import is_tag
from .tokens import common, lookalikes

__all__ = ["bare", "is_prose", "is_tag", "like_a_tag", "like_moves"]

BLANKS, TAG_NAME, TAG, RESULT = common.BLANKS, common.TAG_NAME, common.TAG, common.RESULT
COMMENT, COMMENT_BODY, LINE_COMMENT = common.BRACE_COMMENT, common.OPEN_COMMENT, common.LINE_COMMENT
TAG_START, FIRST_NUMBER, WHITESPACE = lookalikes.TAG_START, lookalikes.FIRST_NUMBER, common.GAP


def prose_as_comments(text: str, prose: Iterable[tuple[int, int]]) -> str:
    return blanked(text, prose, "#")
