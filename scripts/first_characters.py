"""The ASCII characters that a regular expression can start with, so that a lexer may skip it."""

import re
from importlib import import_module
from typing import Any

_PARSER: Any = import_module("re._parser")
_COMPILER: Any = import_module("re._compiler")
_ASCII = "".join(map(chr, range(128)))


def first_characters(expression: str) -> str:
    """There may be too many, since looks ahead and behind are ignored, but never too few."""
    return "".join(sorted(_of_sequence(_PARSER.parse(expression), 0)[0]))


def _of_sequence(items: Any, flags: int) -> tuple[set[str], bool]:
    """The characters, and whether the sequence can match no text."""
    found: set[str] = set()
    for kind, value in items:
        characters, can_be_empty = _of_item(kind, value, flags)
        found |= characters
        if not can_be_empty:
            return found, False
    return found, True


def _of_item(kind: Any, value: Any, flags: int) -> tuple[set[str], bool]:
    match str(kind):
        case "AT" | "ASSERT" | "ASSERT_NOT":
            return set(), True
        case "SUBPATTERN":
            return _of_sequence(value[3], flags | value[1])
        case "ATOMIC_GROUP":
            return _of_sequence(value, flags)
        case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
            characters, can_be_empty = _of_sequence(value[2], flags)
            return characters, can_be_empty or value[0] == 0
        case "BRANCH":
            sets, empties = zip(*(_of_sequence(each, flags) for each in value[1]), strict=True)
            return set().union(*sets), any(empties)
        case "LITERAL" | "NOT_LITERAL" | "IN" | "ANY":
            alone = _PARSER.SubPattern(_PARSER.State(), [(kind, value)])
            return set(_COMPILER.compile(alone, flags | re.UNICODE).findall(_ASCII)), False
    return set(_ASCII), True
