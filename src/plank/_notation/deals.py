"""Deals and hands as text."""

import re
from functools import lru_cache

from plank._messages.faults import Fault
from plank._messages.languages import Language
from plank._messages.safe_text import SPACES, character_name, plural, quoted
from plank._rules.pieces import COLOURS, PLATES, PLATES_OF_A_KIND
from plank._rules.position import UNKNOWN, Hand, Position, dealt

from .letters import COLOUR_NAMES, LETTERS, SEATS
from .moves import alphabet_of

_HELP = "a deal gives each seat's plates by their centre colour, as in rrwbbb/rrwwwb"
MIXED_LETTERS = "mixes English letters (r, w, b) with Spanish ones (r, b, a)"


def hand_letters(hand: Hand | list[int], language: Language) -> str:
    """A letter for each piece counted in `hand`, and `?` for each of an unknown kind."""
    letters = LETTERS[language].lower() + "?"
    return "".join(letter * count for letter, count in zip(letters, hand, strict=False))


def read_hand(letters: str, language: Language) -> Hand:
    return tuple(map(letters.upper().count, LETTERS[language] + "?"))


@lru_cache(1024)
def write_deal(hands: tuple[Hand, ...], language: Language) -> str:
    return "/".join(hand_letters(hand, language) or "-" for hand in hands)


@lru_cache(1024)
def _read_deal(text: str) -> tuple[Position, Language | None]:
    parts = [part for part in re.split(f"[/,{SPACES}]+", text) if part]
    if len(parts) > 4 and "/" in text:  # The spaces are between letters, not hands.
        parts = [re.sub(f"[,{SPACES}]", "", part) for part in text.split("/")]
    if odd := re.search("[^rwbaRWBA?]", "".join(parts)):
        name = quoted(odd[0]) if "!" <= odd[0] <= "~" else character_name(odd[0])
        raise Fault("bad-deal", f"{name} in the deal is not a colour letter", help=_HELP)
    if not 2 <= len(parts) <= 4:
        message = f"the deal has {plural(len(parts), 'hand')}; it needs 2, 3 or 4"
        raise Fault("bad-deal", message, help=_HELP)
    if {"w", "a"} <= set(text.lower()):
        raise Fault("bad-deal", f"the deal {MIXED_LETTERS}", help=_HELP)
    share = PLATES // len(parts)
    for seat, part in zip(SEATS, parts, strict=False):
        if len(part) != share:
            message = (
                f"{seat} is dealt {plural(len(part), 'plate')}; "
                f"with {len(parts)} players each gets {share}"
            )
            raise Fault("bad-deal", message, help=_HELP)
    language = alphabet_of(text)
    start = dealt(tuple(read_hand(part, language or "en") for part in parts))
    if problem := miscounted_plates(start):
        raise Fault("bad-deal", f"the deal has {problem}", help=_HELP)
    return start, language


def read_deal(text: str) -> tuple[Position, Language | None]:
    """The empty table for a deal, and the language of its letters. Raises `bad-deal`."""
    return _read_deal(text) if len(text) < 40 else _read_deal.__wrapped__(text)


def miscounted_plates(position: Position) -> str | None:
    """How the plates on the table and in hand differ from a real set, if they do."""
    hands = position.hands
    if position.hidden and any(any(hand[:UNKNOWN]) for hand in hands):
        return "both known and unknown plates in hand; use ? for all of them or for none"
    counts = [
        PLATES_OF_A_KIND - missing + sum(hand[kind] for hand in hands)
        for kind, missing in zip(COLOURS, position.off_table(), strict=True)
    ]
    wrong = [
        plural(count, f"{name} plate")
        for name, count in zip(COLOUR_NAMES["en"], counts, strict=True)
        if count > PLATES_OF_A_KIND or (count < PLATES_OF_A_KIND and not position.hidden)
    ]
    if wrong:
        return f"{' and '.join(wrong)}; a set has {PLATES_OF_A_KIND} of each kind"
    total = len(position.faces) + sum(map(sum, hands))
    return None if total == PLATES else f"{plural(total, 'plate')}; a set has {PLATES}"
