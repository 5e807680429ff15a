"""The letters and words of the notation, as plank writes them in each language."""

from collections.abc import Iterable

from plank._messages import Joined, Language, Message, all_of, pgettext

SEATS = "ABCD"
COLUMNS = "abc"

LETTERS: dict[Language, str] = {"en": "RWB", "es": "RBA"}
COLOUR_NAMES: dict[Language, tuple[str, str, str]] = {
    "en": ("red", "white", "blue"),
    "es": ("rojo", "blanco", "azul"),
}
PASS_WORDS: dict[Language, str] = {"en": "pass", "es": "pasa"}

COLOUR_ADJECTIVES = (
    pgettext("a square, marker or plate", "red"),
    pgettext("a square, marker or plate", "white"),
    pgettext("a square, marker or plate", "blue"),
)
"""For messages, which follow the reader's language and not the record's."""


def seat_list(seats: Iterable[int]) -> Message | Joined:
    """Such as "A and C", as an argument of a message."""
    return all_of(SEATS[seat] for seat in seats)
