"""Telling prose from notation, by the shapes in `grammar/lookalikes.lark`."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from plank._messages import Span

from .tokens import common, short, words
from .tokens import lookalikes as shapes

_WHOLE_WORDS = f"{words.WINNER}|{words.LOSER}|{common.DRAW}|{short.PASS_WORD}|{words.PASSES}"
_SLIP_LETTERS = "ABabdegilmnprstwó "
"""Enough to spell each result and pass in words."""
_LONGEST_RESULT = 24
LONGEST_LINE = 2000
"""A longer line is not taken for a remark, which keeps the time for a one-line file linear."""


def like_a_tag(line: str) -> bool:
    return bool(re.search(shapes.LIKE_A_TAG, line))


def like_moves(line: str) -> bool:
    return bool(re.search(shapes.LIKE_MOVES, line)) and not like_a_tag(line)


def is_prose(line: str) -> bool:
    """Whether a line between games is a title or the like."""
    signs = shapes.LIKE_MOVES, shapes.LIKE_NOTATION, shapes.LIKE_A_TAG
    return not any(re.search(sign, line) for sign in signs)


def is_json_game(text: str, comment: Span) -> bool:
    """Whether a comment in braces has its lines to itself, and starts as a game in JSON does."""
    start, end = comment
    if "moves" not in text[start:end]:
        return False
    nearby = max(0, start - LONGEST_LINE)
    line = re.compile(shapes.JSON_GAME).match(text, text.rfind("\n", nearby, start) + 1)
    rest = re.compile(rf"[,\s]*?{common.LINE_END}").match(text, end)
    return bool(line and start < line.end() <= end and rest)


def near_a_move(text: str) -> bool:
    """Whether a text may hold a move or a result, perhaps with a slip in it."""
    if re.search(shapes.NEAR_A_MOVE, text):
        return True
    for line in text.split("\n"):
        core = re.sub(
            rf"^\s*(?:{common.NUMBER}|{short.TO})?\s*|(?<![\s.,!?+#])[\s.,!?+#]+$", "", line
        )
        if re.fullmatch(shapes.NEARLY_ONE_MOVE, line.strip()) or meant_words(core):
            return True
        if re.fullmatch(shapes.NEARLY_ONE_MOVE, core):
            return True
    return False


def is_remark(text: str) -> bool:
    """Whether a text may be set aside as a comment without the risk of losing anything."""
    return not (near_a_move(text) or like_a_tag(text))


def meant_words(text: str) -> str | None:
    """The result or pass in words that a text is, or is one slip from."""
    return _meant_words(text) if 2 < len(text) <= _LONGEST_RESULT else None


@lru_cache(256)
def _meant_words(text: str) -> str | None:
    verb = f"{words.WINS_FIRST}|{words.WINS_LAST}|{words.RESIGNS}"
    if (
        " " in text[1:-1]
        and len(text) > 8
        and not re.search(rf"\b{words.SEAT_LETTER}\b|{verb}", text)
    ):
        return None  # One slip cannot spoil both the seat and the verb.
    candidates = "\n".join([text, f"{text} A", f"A {text}", *one_slip_from(text, _SLIP_LETTERS)])
    found = re.search(rf"(?m)^(?:{words.SEAT_LETTER} )?(?:{_WHOLE_WORDS})$", candidates)
    return found[0] if found else None


def is_one_slip(typed: str, meant: str) -> bool:
    return abs(len(typed) - len(meant)) <= 1 and meant in one_slip_from(typed, meant)


def one_slip_from(text: str, letters: str) -> Iterator[str]:
    """The text with a character left out, swapped with the next, replaced or added."""
    for at in range(len(text) + 1):
        before, after = text[:at], text[at:]
        yield before + after[1:]
        yield before + after[1:2] + after[:1] + after[2:]
        for letter in letters:
            yield before + letter + after[1:]
            yield before + letter + after


def blanked(text: str, spans: Iterable[Span], filler: str = " ") -> str:
    """A text of the same length, with some spans filled in. They must be in order."""
    parts, done = [], 0
    for start, end in spans:
        parts += [text[done:start], filler * (end - max(start, done))]
        done = max(done, end)
    return "".join(parts) + text[done:]


def bare(text: str, filler: str = " ") -> str:
    """A game's text with its tags and comments blanked out."""
    set_apart = f"{common.BRACE_COMMENT}|{common.LINE_COMMENT}|{common.TAG}|{common.CHAT_PREFIX}"
    return re.sub(set_apart, lambda found: filler * len(found[0]), text)


# The splitter and the lexer must agree on the comments that have no braces, so both ask here.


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
