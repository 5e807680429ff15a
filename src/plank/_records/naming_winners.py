"""A result that gives the winner by name, as in "Gana Lucía"."""

import re
import unicodedata

from plank._messages.faults import Edit, Fault, Fix, Place
from plank._messages.safe_text import quoted
from plank._messages.translation import _
from plank._notation.lookalikes import is_one_slip
from plank._notation.results import WordedResult
from plank._notation.tokens import common, words

from .tag_names import PLAYER_TAGS, english_name


def named_winner(line: str, tags: list[tuple[str, str]], place: Place) -> WordedResult | None:
    """None unless a line says that one of the players wins. Raises `syntax` if it nearly does."""
    players = {
        PLAYER_TAGS.index(english_name(tag)): name.strip()
        for tag, name in tags
        if english_name(tag) in PLAYER_TAGS and name.strip()
    }
    if not players or len(line) > 120:
        return None
    typed = _folded(line)
    if re.fullmatch(words.NAMED_WINNER, line):
        verb = rf"^{words.WINS_FIRST}{common.BLANKS}|{common.BLANK}+{words.WINS_LAST}$"
        name = _folded(re.sub(verb, "", line.strip("¡.!"), count=1))
        seats = [seat for seat, each in players.items() if _folded(each) == name]
        seats = seats or [seat for seat, each in players.items() if name in _folded(each).split()]
        if len(seats) == 1:
            return WordedResult((seats[0],))
        if seats:
            message = _("{text} could mean more than one of the players", text=quoted(line))
            raise Fault("syntax", message, place, _("name the seat instead, as in 'A wins'"))
    for name in players.values():
        for meant in f"Gana {name}", f"{name} gana", f"{name} wins":
            if is_one_slip(typed, _folded(meant)):
                advice = _("write {text}", text=quoted(meant))
                fix = Fix(False, advice, (Edit(place, meant),), is_guess=True)
                message = _("{text} is not a result", text=quoted(line))
                raise Fault("syntax", message, place, advice, fixes=(fix,))
    return None


def _folded(text: str) -> str:
    """Without case, accents or extra spaces."""
    letters = unicodedata.normalize("NFD", " ".join(text.casefold().strip("¡.!").split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
