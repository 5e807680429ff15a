"""Broken tags."""

import re

from plank._messages import Fault, Fix, Message, _, fix_replacing
from plank._notation.tokens import common, lookalikes, slips
from plank._records import KNOWN_TAGS, english_name

TAG_HELP = _('a tag is [Name "value"] on one line; write a quote inside the value as \\"')

_LONGEST = 500
_OTHER_QUOTES = ("''", "‘’", "’’", "«»", "``", "´´")


def in_tag(text: str, moves: str, offset: int) -> Fault | None:
    line = text[offset : offset + _LONGEST].partition("\n")[0]
    among_moves = bool(moves[:offset].strip())
    if not line.startswith("["):
        if among_moves or not re.match(slips.NO_OPENING_BRACKET, line):
            return None
        message = _("this tag has no opening '['")
        return Fault(
            "syntax", message, (offset, offset + len(line)), TAG_HELP, fixes=_fixes(text, offset)
        )
    if among_moves or re.match(common.TAG, line):
        advice = _(
            "comments go in {{braces}}, variations in (parentheses), and tags before the moves"
        )
        return Fault(
            "syntax", _("a '[' cannot stand among the moves"), (offset, offset + 1), advice
        )

    line = line[: line.find("]") + 1] if line.count("[") > 1 and "]" in line else line
    place = offset, offset + len(line.rstrip())
    return Fault("syntax", _what_is_wrong(line), place, TAG_HELP, fixes=_fixes(text, offset))


def _what_is_wrong(line: str) -> Message:
    name = re.match(slips.TAG_OPENING, line)
    if not name:
        return _("a tag's name must start with a letter")
    value = line[name.end() :].rstrip()
    quotes = len(_quotes(value))
    if not quotes:
        return _("the tag's value is not in double quotes")
    if not re.match(common.QUOTE, value):
        return _("a tag's name is one word, and its value follows in double quotes")
    if quotes == 1 and value.endswith('\\"]'):
        return _("the backslash hides the value's closing quote; write it as \\\\")
    if quotes == 1:
        return _("the tag's value has no closing quote")
    if not value.endswith("]"):
        return _("the tag has no closing ']'")
    if quotes > 2:
        return _("the tag's value has a quote inside it")
    return _("there is text after the tag's value")


def _quotes(text: str) -> list[int]:
    """The offsets of those that are not escaped."""
    found = re.finditer(rf"\\.|({common.QUOTE})", text)
    return [each.start() for each in found if each[1]]


def _fixes(text: str, offset: int) -> tuple[Fix, ...]:
    """The safe fix for the tag at an offset, if there is only one way to read it."""
    line, _break, rest = text[offset : offset + 2 * _LONGEST].partition("\n")
    following = rest.partition("\n")[0].strip()
    goes_on = "]" in following and following[0] != "[" and len(_quotes(following)) < 2
    goes_on |= following.startswith("]")
    typed = _one_tag(line)
    if len(line) > _LONGEST or (goes_on and not typed.endswith("]")):
        return ()
    corrected = _corrected(typed)
    if corrected is None or corrected == typed or not re.fullmatch(common.TAG, corrected):
        return ()
    return (fix_replacing((offset, offset + len(typed)), corrected, is_safe=True),)


def _one_tag(line: str) -> str:
    """Without any tag, comment or moves that follow it on its line."""
    if second := re.compile(lookalikes.WORD_TAG_START).search(line, 1):
        line = line[: second.start()]
    follows = rf"(?={common.BLANK}+(?:{lookalikes.FIRST_MOVE}|\{{)(?!.*{common.QUOTE}\]))"
    whole = re.match(rf"[^\]]*?(?:{common.STRAIGHT_VALUE}\]?|\]){follows}", line)
    return (whole[0] if whole else line).rstrip()


def _corrected(typed: str) -> str | None:
    parts = re.fullmatch(slips.LOOSE_TAG, typed)
    if not parts or typed.endswith(']"'):  # Its last two signs may have changed places.
        return None
    name, value = "".join(parts["name"].split()), parts["value"]
    quotes = _quotes(value)
    opens = quotes[:1] == [0]
    closes = quotes[opens:][-1:] == [len(value) - 1]
    if not closes and parts["bracket"] != "]":  # Such as the end of "Final (2)".
        value += parts["bracket"]
    if english_name(name) not in KNOWN_TAGS:
        # Any word of a longer text could be the last of a name.
        if name != parts["name"] or not (opens or re.fullmatch(r"\S+", value)):
            return None
        if not quotes and re.search(lookalikes.LIKE_MOVES, typed):
            return None
    if not quotes and len(value) > 1 and value[0] + value[-1] in _OTHER_QUOTES:
        return f'[{name} "{value[1:-1]}"]'
    inner = value[opens : len(value) - closes]
    if not (opens and closes):
        is_open_ended = not closes and parts["bracket"] != "]"
        runs_on = "]" in inner or (is_open_ended and re.search(lookalikes.LIKE_MOVES, inner))
        if _quotes(inner) or runs_on or not inner or "\\" in inner:
            return None
    elif re.search(slips.TWO_TAGS_IN_ONE, inner) or len(quotes) % 2:
        return None
    inner = re.sub(r'(\\.)|"', lambda found: found[1] or '\\"', inner)
    first, last = value[0] if opens else '"', value[-1] if closes else '"'
    return f"[{name} {first}{inner}{last}]"
