"""The few tokens that must be recognised before, or without, the grammar.

They repeat terminals of `grammar/common.lark`; tests hold the two together.
"""

import re
from collections.abc import Iterable

from plank._messages.safe_text import SPACES

BLANK = f"[{SPACES}]"
BLANKS = f"{BLANK}*+"
WHITESPACE = f"[\n{SPACES}]*+"

TAG_NAME = r"[^\W\d][\w-]*+"
_CURLY_TEXT = r'(?>(?:[^"“”\[\\\n]++|\\.|\[(?!\s*[\w-]+\s*["“„])|["“”](?!\s*\]))*)'
TAG_VALUE = rf'"(?:[^"\\\n]++|\\.)*+"|[“”„]{_CURLY_TEXT}["“”]|"{_CURLY_TEXT}[“”]'
TAG = rf"\[{BLANKS}({TAG_NAME}){BLANKS}({TAG_VALUE}){BLANKS}\]"
TAG_START = rf'\[{BLANKS}{TAG_NAME}{BLANKS}["“”„]'

COMMENT_BODY = r"\{(?:[^{}\\]++|\\[\s\S])*+"
COMMENT = COMMENT_BODY + r"\}"
LINE_COMMENT = rf"(?<![^\n]){BLANKS}#.*"

_SCORE = "(?:1/2|[½10])"
RESULT = (
    rf"(?:(?<![\w/–—-])(?:{_SCORE}(?:{BLANKS}[-–—]{BLANKS}{_SCORE}){{1,2}}|(?i:draw))(?!\w)|\*)"
)

FIRST_NUMBER = rf"1(?:\.(?![0-9.]|{BLANKS}(?:\.\.\.|…))|\))"

_HARD_TO_READ = "\x00-\x08\x0e-\x1f\x7f\ud800-\udfff"
_LIKE_A_MOVE = (
    r"(?i:(?<![^\W\d])(?:[rwba]{0,4}[abc]|[rwba][a-z])[-–—]?[0-9]+\b"
    r"|\b[rwba]{3} *: *(?:$|\S{0,3}[0-9]))"
    r"|\b(?:[RWB]{3}|[A-D] pas(?:ses|a))\b|\b[RBA]{3}:"
    rf"|^{BLANKS}(?:[0-9]++(?:[.)…]++)(?![0-9]|{BLANKS}(?!(?i:pas[sa]\b))[^\W\d]{{4,}}+(?![0-9]))"
    rf"|(?i:pass|pasa|[-–—]{{2}}){BLANKS}(?:$|[*0-9{{]))"
)
_LIKE_A_TAG = rf'{TAG_START}|["”]{BLANKS}\]|^{BLANKS}\w++{BLANKS}"[^"]*+"{BLANKS}$'
_LIKE_NOTATION = (
    rf"^{BLANKS}(?:[\[;)}}]|\({BLANKS}(?:\{{|$)|[,!?+(.{SPACES}]*+{RESULT}?{BLANKS}(?:$|[\[{{]))"
    rf"|^[^{{]*+(?:\{{[^}}]*+$)|[{_HARD_TO_READ}]"
)


def like_a_tag(line: str) -> bool:
    return bool(re.search(_LIKE_A_TAG, line))


def like_moves(line: str) -> bool:
    return bool(re.search(_LIKE_A_MOVE, line)) and not like_a_tag(line)


def is_prose(line: str) -> bool:
    """Whether a line holds nothing like a move or a tag."""
    return not any(re.search(each, line) for each in (_LIKE_A_MOVE, _LIKE_NOTATION, _LIKE_A_TAG))


def prose_as_comments(text: str, prose: Iterable[tuple[int, int]]) -> str:
    """A game's text with each paragraph of prose turned into a comment of the same length."""
    parts, done = [], 0
    for start, end in prose:
        parts += [text[done:start], "#" * (end - start)]
        done = end
    return "".join(parts) + text[done:]


def bare(text: str) -> str:
    """A game's text with its tags and comments blanked out."""
    return re.sub(f"{COMMENT}|{LINE_COMMENT}|{TAG}", lambda found: " " * len(found[0]), text)


def is_tag(name: str, value: str) -> bool:
    """Whether a name and a value can be written as a tag."""
    return bool(re.fullmatch(TAG_NAME, name)) and not re.search("[\r\n\ud800-\udfff]", value)
