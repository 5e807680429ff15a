"""JSON whose quotes a word processor or a phone has curled."""

import json
import re
from typing import NamedTuple

from plank._messages.findings import Edit, Fault, Fix
from plank._messages.translation import _

QUOTES = '"“”„«»'

# A string ends at the first quote after which JSON can go on. Any other is part of its text.
_GOES_ON = rf"\s*+(?:[:\]}}]|,\s*+(?:[{QUOTES}{{\[0-9-]|null|true|false))"
_STRING_OR_BRACE = (
    rf'"(?:[^{QUOTES}\\\n]++|\\.|[{QUOTES[1:]}](?!\s*+:|{_GOES_ON}(?![^"\n]{{0,999}}+"{_GOES_ON})))*+"'
    rf"(?={_GOES_ON})"
    rf"|[{QUOTES}](?:[^{QUOTES}\\\n]++|\\.|[{QUOTES}](?!{_GOES_ON}))*+[{QUOTES}]"
    rf"|[{{}}{QUOTES}]"
)


class CurlyGame(NamedTuple):
    end: int
    """One past its closing brace."""
    quotes: list[int]
    """The offsets of those that should be straight."""
    is_certain: bool
    """False if a quote that seems to end a string might instead end a quotation inside it."""


def curly_game(text: str, start: int, stop: int) -> CurlyGame | None:
    """The object that starts here, if it has curly quotes where JSON has straight ones."""
    if not text.startswith("{", start):
        return None
    depth, quotes, is_certain = 0, [], True
    for found in re.compile(_STRING_OR_BRACE).finditer(text, start, stop):
        token = found[0]
        if len(token) > 1:
            ends = [at for at in (found.start(), found.end() - 1) if text[at] != '"']
            quotes += ends
            is_certain &= not ends or sum(map(token.count, QUOTES)) % 2 == 0
        elif token in QUOTES:
            return None
        elif not (depth := depth + (1 if token == "{" else -1)):
            return CurlyGame(found.end(), quotes, is_certain) if quotes else None
    return None


def curly_quotes_fault(text: str) -> Fault | None:
    """For a game that is not valid JSON. The fix is safe only if it makes it valid."""
    game = curly_game(text, 0, len(text))
    if game is None:
        return None
    straight = list(text)
    for at in game.quotes:
        straight[at] = '"'
    edits = tuple(Edit((at, at + 1), '"') for at in game.quotes)
    fix = Fix(game.is_certain and _is_json("".join(straight)), _("straighten the quotes"), edits)
    return Fault(
        "syntax",
        _("this JSON has curly quotes, as a word processor or a phone types them"),
        edits[0].place,
        _('JSON needs straight quotes: "'),
        fixes=(fix,),
    )


def _is_json(text: str) -> bool:
    try:
        json.loads(text, parse_int=len)
    except (ValueError, RecursionError):
        return False
    return True
