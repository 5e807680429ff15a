"""Warnings about tags that are allowed, but are probably not what was meant."""

from collections.abc import Callable, Iterator

from plank._messages.faults import Fault
from plank._messages.safe_text import quoted
from plank._messages.translation import _
from plank._notation.deals import read_deal
from plank._notation.lookalikes import is_one_slip
from plank._notation.positions import read_position
from plank._notation.results import read_result, read_worded_result

from .draft import Draft
from .tag_names import KNOWN_TAGS, SPANISH_TAGS, english_name

_READERS: dict[str, Callable[[str], object]] = {
    "Result": lambda value: read_result(value) or read_worded_result(value),
    "Deal": read_deal,
    "Position": read_position,
    "Players": lambda value: value.strip() in ("2", "3", "4"),
}
_SPELLINGS = {name: name for name in _READERS} | {
    name.capitalize(): english for name, english in SPANISH_TAGS.items() if english in _READERS
}


def misspelt_tags(draft: Draft, tags: dict[str, str]) -> Iterator[Fault]:
    """For each name that is one slip from a tag which the game lacks, and whose value fits it."""
    present = set(map(english_name, tags))
    for name, value in tags.items():
        if english_name(name) in KNOWN_TAGS:
            continue
        for meant, english in _SPELLINGS.items():
            if english not in present and is_one_slip(name.lower(), meant.lower()):
                if _fits(english, value):
                    message = _(
                        "the tag {name} is not known, so it is only text", name=quoted(name)
                    )
                    advice = _("did you mean {text}?", text=meant)
                    yield Fault("misspelt-tag", message, draft.tag_place(name), advice)
                    break


def _fits(tag: str, value: str) -> bool:
    try:
        return bool(_READERS[tag](value))
    except Fault:
        return False
