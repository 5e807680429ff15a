"""JSON's values as the close reading needs them: nothing hidden, and each one easy to find."""

import json
import re
from typing import Any, TypeVar

from plank._messages.findings import Fault, Place, Span
from plank._messages.safe_text import character_name, quoted
from plank._messages.translation import Message, _, pgettext
from plank._notation.limits import too_deep

from ..game_text import with_lf
from .quotes import curly_quotes_fault

T = TypeVar("T")


class Object(dict[str, Any]):
    """A JSON object that remembers a key which came twice."""

    repeated: str | None = None


class Number(str):
    """A number as it was written, so that no size of it can cause trouble."""


def _object(pairs: list[tuple[str, Any]]) -> Object:
    made = Object(pairs)
    if len(made) < len(pairs):
        seen = set()
        for key, _value in pairs:
            if key in seen:
                made.repeated = made.repeated or key
            seen.add(key)
    return made


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=Number, parse_float=Number, parse_constant=Number
)
_KINDS: dict[type, Message] = {
    Object: pgettext("in JSON", "an object"),
    list: pgettext("in JSON", "an array"),
    str: pgettext("in JSON", "a string"),
    Number: pgettext("in JSON", "a number"),
}
# By the start of what Python's decoder says, which is only in English.
_CAUSES = {
    "Expecting value": _("expecting value"),
    "Expecting property name": _("expecting property name enclosed in double quotes"),
    "Expecting ':'": _("expecting ':' delimiter"),
    "Expecting ','": _("expecting ',' delimiter"),
    "Illegal trailing comma": _("a comma comes after the last item"),
    "Unterminated string": _("unterminated string"),
    "Invalid control character": _("invalid control character"),
    "Invalid \\escape": _("invalid \\escape"),
    "Invalid \\u": _("invalid \\uXXXX escape"),
    "Extra data": _("extra data"),
}


def decode(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise curly_quotes_fault(text) or _not_json(text, error) from None
    except RecursionError:
        raise too_deep(()) from None


def _not_json(text: str, error: json.JSONDecodeError) -> Fault:
    at = min(error.pos, len(text.rstrip()))
    cause = next((_CAUSES[start] for start in _CAUSES if error.msg.startswith(start)), error.msg)
    if at == len(text.rstrip()):
        message = _("this is not valid JSON: it stops before the game's closing '}}'")
    elif " " <= text[at] <= "~":
        message = _("this is not valid JSON: {cause}", cause=cause)
    else:
        name = character_name(text[at])
        message = _("this is not valid JSON: {cause} ({character})", cause=cause, character=name)
    return Fault("syntax", message, (at, at + 1))


def locate(text: str, path: Place) -> Span:
    """The span of the value at a path, or of the nearest one around it that exists."""
    gap = re.compile(r"[\s,:]*")

    def skip(at: int) -> int:
        found = gap.match(text, at)
        return found.end() if found else at

    start = skip(0)
    for step in path[1:]:
        at, index, found = skip(start + 1), 0, None
        while text[start] in "{[" and text[at] not in "}]":
            key: object = index
            if text[start] == "{":
                key, at = _DECODER.raw_decode(text, at)
                at = skip(at)
            if key == step:
                found = at  # Of a repeated key, the last.
                if text[start] == "[":
                    break
            at, index = skip(_DECODER.raw_decode(text, at)[1]), index + 1
        if found is None:
            break
        start = found
    return start, _DECODER.raw_decode(text, start)[1]


def expect(value: object, kind: type[T], path: Place) -> T:
    if isinstance(value, kind) and type(value) is kind:
        return value
    kinds = {"wanted": _KINDS[kind], "found": _KINDS.get(type(value)) or json.dumps(value)}
    if len(path) == 1:
        message = _("a game should be {wanted}, not {found}", **kinds)
    elif isinstance(path[-1], int):
        message = _("this should be {wanted}, not {found}", **kinds)
    else:
        message = _("{key} should be {wanted}, not {found}", key=quoted(path[-1]), **kinds)
    raise Fault("syntax", message, path, _("`plank example --schema` prints the format"))


def as_count(value: object, path: Place) -> str:
    """A number as text. Some tools write 2 as 2.0, as 2e0 or as "2"."""
    if isinstance(value, Number) and not value.isdigit():
        if (number := float(value)).is_integer() and abs(number) < 1e15:
            return str(int(number))
    return (value if isinstance(value, str) else expect(value, Number, path)).removesuffix(".0")


def as_text(value: object, path: Place) -> str:
    text = expect(value, str, path)
    if not text.isascii() and (half := re.search("[\ud800-\udfff]", text)):
        message = _("{character} is only half of a character", character=character_name(half[0]))
        raise Fault("encoding", message, path)
    return with_lf(text)
