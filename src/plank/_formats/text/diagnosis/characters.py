"""Single characters at fault: signs from other notations, lookalikes, and unseen ones."""

import re
import unicodedata

from plank._messages.findings import Edit, Fault, Fix
from plank._messages.safe_text import character_name, quoted
from plank._messages.translation import _
from plank._notation.tokens import common, slips

from .fixes import replacing
from .tags import TAG_HELP
from .words import fixes_of_word, word_around

_SIGNS = {
    "}": (
        _("this '}}' closes no comment"),
        _("remove it, or add the '{{' that starts the comment"),
    ),
    "]": (_("this ']' closes no tag"), TAG_HELP),
    "$": (_("a '$' needs a move before it and a number after it"), _("write ! ? !! ?? !? or ?!")),
    "%": (_("'%' does not start a comment"), _("start the line with '#', or use {{braces}}")),
}
_UP_TO_A_SPACE = re.compile(rf"(?:(?!{common.BLANK})[^\n{{])*")
_ODD = re.compile("[^!-~–—…→½ºª°À-ÖØ-öø-ÿ]")
_OTHER_DASHES = "\u2010\u2011\u2012\u2015\u2212"
_NEARBY = 40
_LONGEST_BOLD = 410
"""A little more than `IN_STARS` in `grammar/slips.lark` can match."""


def odd_character(text: str, offset: int) -> Fault | None:
    """A sign from another notation, or a character that is easily taken for another."""
    if text[offset : offset + 1] in _SIGNS:
        message, advice = _SIGNS[text[offset]]
        return Fault("syntax", message, (offset, offset + 1), advice)
    word = _UP_TO_A_SPACE.match(text, offset, offset + _NEARBY)
    odd = word and _ODD.search(text, *word.span())
    if not odd:
        return None
    return Fault(
        "syntax",
        _("{character} is not part of the notation", character=character_name(odd[0])),
        odd.span(),
        _("remove it, or type the plain character that it looks like"),
        fixes=_plain_form(odd) or fixes_of_word(text, word_around(text, odd.start())),
    )


def _plain_form(odd: re.Match[str]) -> tuple[Fix, ...]:
    """For a character that is only a plain one in another shape, or that has no shape."""
    plain = "-" if odd[0] in _OTHER_DASHES else unicodedata.normalize("NFKC", odd[0])
    if unicodedata.category(odd[0]) == "Cf":
        return (Fix(True, _("remove the unseen character"), (Edit(odd.span(), ""),)),)
    # A raised digit, as in a12², may well be a footnote.
    is_plain = len(plain) == 1 and " " <= plain <= "~" and unicodedata.category(odd[0]) != "No"
    return (replacing(odd.span(), plain, is_safe=True),) if is_plain else ()


def stars_of_bold_type(moves: str, offset: int) -> Fault | None:
    """The parser takes the first star for the end of the game."""
    nearby = max(0, offset - _LONGEST_BOLD), offset + _LONGEST_BOLD
    for found in re.compile(slips.IN_STARS).finditer(moves, *nearby):
        if found.start() <= offset < found.end():
            stars = (found.start(), found.start("part")), (found.end("part"), found.end())
            fix = Fix(True, _("remove the stars"), tuple(Edit(span, "") for span in stars))
            return Fault(
                "syntax",
                _("stars for bold type are not part of the notation, where '*' ends a game"),
                found.span(),
                _("remove the stars"),
                # A single star on each side could be the ends of two games.
                fixes=(fix,) if len(found["stars"]) > 1 else (),
            )
    return None


def split_token(moves: str, offset: int) -> Fault | None:
    """A space inside a number, square or word. One of no width leaves the text looking right."""
    words = re.compile(rf"(?:\w|{slips.UNSEEN})+\.?")
    for found in words.finditer(moves, max(0, offset - _NEARBY), offset + _NEARBY):
        inside = re.search(rf"(?<=\w){slips.UNSEEN}+(?=[\w.])", found[0])
        whole = re.sub(slips.UNSEEN, "", found[0])
        if inside and found.start() <= offset <= found.end():
            if re.fullmatch(slips.ONE_TOKEN, whole):
                at = found.start() + inside.start()
                names = {"character": character_name(moves[at]), "word": quoted(whole)}
                return Fault(
                    "syntax",
                    _("an unseen {character} splits {word}", **names),
                    (at, at + 1),
                    _("type {word} again", word=quoted(whole)),
                    fixes=(replacing(found.span(), whole, is_safe=True),),
                )
    if number := re.compile(slips.SPACE_BEFORE_DOT).match(moves, offset):
        digits = number["digits"]
        return Fault(
            "syntax",
            _(
                "there is a space between the move number {number} and its dot",
                number=quoted(digits),
            ),
            number.span(),
            _("write '{number}.'", number=digits),
            fixes=(replacing(number.span(), f"{digits}.", is_safe=True),),
        )
    return None
