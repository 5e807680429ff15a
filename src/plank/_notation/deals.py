"""Deals and hands as text."""

import re
from functools import lru_cache

from plank._messages import Fault, Language, Message, _, all_of, character_name, ngettext, quoted
from plank._rules import COLOURS, PLATES, PLATES_OF_A_KIND, UNKNOWN, Hand, Position, dealt

from .letters import COLOUR_ADJECTIVES, LETTERS, SEATS
from .moves import alphabet_of
from .tokens import position as tokens

_HELP = _("a deal gives each seat's plates by their centre colour, as in rrwbbb/rrwwwb")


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
    parts = [part for part in re.split(f"/|{tokens.DEAL_GAP}", text) if part]
    if len(parts) > 4 and "/" in text:  # The spaces are between letters, not hands.
        parts = [re.sub(tokens.DEAL_GAP, "", part) for part in text.split("/")]
    if odd := re.sub(tokens.PLATE_KIND, "", "".join(parts))[:1]:
        name = quoted(odd) if "!" <= odd <= "~" else character_name(odd)
        raise _refuse(_("{character} in the deal is not a colour letter", character=name))
    if not 2 <= len(parts) <= 4:
        raise _refuse(
            ngettext(
                "the deal has {count} hand; it needs 2, 3 or 4",
                "the deal has {count} hands; it needs 2, 3 or 4",
                len(parts),
            )
        )
    if {"w", "a"} <= set(text.lower()):
        raise _refuse(_("the deal mixes English letters (r, w, b) with Spanish ones (r, b, a)"))
    share = PLATES // len(parts)
    for seat, part in zip(SEATS, parts, strict=False):
        if len(part) != share:
            raise _refuse(
                ngettext(
                    "{seat} is dealt {count} plate; with {players} players each gets {share}",
                    "{seat} is dealt {count} plates; with {players} players each gets {share}",
                    len(part),
                    seat=seat,
                    players=len(parts),
                    share=share,
                )
            )
    language = alphabet_of(text)
    start = dealt(tuple(read_hand(part, language or "en") for part in parts))
    if problem := miscounted_plates(start):
        raise _refuse(_("the deal has {plates}", plates=problem))
    return start, language


def _refuse(message: Message) -> Fault:
    return Fault("bad-deal", message, help=_HELP)


def read_deal(text: str) -> tuple[Position, Language | None]:
    """The empty table for a deal, and the language of its letters. Raises `bad-deal`."""
    return _read_deal(text) if len(text) < 40 else _read_deal.__wrapped__(text)


def miscounted_plates(position: Position) -> Message | None:
    """How the plates on the table and in hand differ from a real set, if they do."""
    hands = position.hands
    if position.hidden and any(any(hand[:UNKNOWN]) for hand in hands):
        return _("both known and unknown plates in hand; use ? for all of them or for none")
    counts = [
        PLATES_OF_A_KIND - missing + sum(hand[kind] for hand in hands)
        for kind, missing in zip(COLOURS, position.off_table(), strict=True)
    ]
    wrong = [
        ngettext("{count} {colour} plate", "{count} {colour} plates", count, colour=name)
        for name, count in zip(COLOUR_ADJECTIVES, counts, strict=True)
        if count > PLATES_OF_A_KIND or (count < PLATES_OF_A_KIND and not position.hidden)
    ]
    if wrong:
        return _("{plates}; a set has 4 of each kind", plates=all_of(wrong))
    total = len(position.faces) + sum(map(sum, hands))
    if total == PLATES:
        return None
    return ngettext("{count} plate; a set has 12", "{count} plates; a set has 12", total)
