"""What the tokens of a turn mean. Each terminal of a turn has a method, named after it."""

import re
from collections.abc import Callable
from functools import lru_cache

from lark import Token

from plank._messages import Fault, Language, Span, _, quoted
from plank._notation import (
    FACES_BY_LETTERS,
    GLYPHS,
    LETTERS,
    SEATS,
    Glyph,
    Mark,
    alphabet_of,
    as_glyph,
    as_mark,
    read_square,
    whole_number,
)
from plank._notation.parsers import span_of
from plank._notation.tokens import common, short, words
from plank._records import WrittenMove
from plank._rules import PASS, UNSTATED, Face, Move


class Letters:
    """The language of a game's colour letters, once something has shown it."""

    def __init__(self, language: Language | None) -> None:
        self.language = language

    def fitting(self, letters: str, place: Span) -> Language:
        """That language, which some letters must fit."""
        self.language = self.language or alphabet_of(letters)
        language = self.language or "en"
        odd = sorted(set(letters) - set(LETTERS[language]))
        if not odd:
            return language
        if language == "en":
            message = _("{letter} is not a colour in this game's English letters", letter=odd[0])
        else:
            message = _("{letter} is not a colour in this game's Spanish letters", letter=odd[0])
        advice = _("keep to R W B (red, white, blue) or to R B A (rojo, blanco, azul)")
        raise Fault("syntax", message, place, advice)


class TurnReader:
    """Takes a turn's tokens, other than comments, in order."""

    def __init__(self, letters: Letters, in_variation: bool) -> None:
        self._letters = letters
        self._in_variation = in_variation
        self._face: Face | None = None
        self._colour = UNSTATED
        self._squares: list[int] = []
        self._spans: list[Span] = []
        """Those of the tokens that make the move itself."""
        self._claims = WrittenMove(())
        self._is_bare_seat = False
        self.language: Language | None = None
        """That of the words, if the move is a sentence."""
        self.mark: Mark = ""
        self.glyph: Glyph = ""
        self.is_skip = False
        """Whether the move is a pass written as dashes."""

    def take(self, token: Token) -> None:
        if token.type not in ("NUMBER", "SEAT", "MARK", "GLYPH", "NUMBERED_GLYPH", "STOP"):
            self._spans.append(span_of(token))
        if token.type not in FILLERS:
            method: Callable[[Token], None] = getattr(self, f"_{token.type.lower()}")
            method(token)

    def move(self) -> Move:
        if not self._squares:
            return PASS
        origin = self._squares[0] if len(self._squares) > 1 else None
        return Move(self._face, self._colour, origin, self._squares[-1])

    def written(self) -> WrittenMove:
        """A sentence's place includes its seat."""
        claims, in_words = self._claims, self.language is not None
        start = claims.seat_place[0] if in_words and self._is_bare_seat else self._spans[0][0]
        return claims._replace(place=(start, self._spans[-1][1]), in_words=in_words)

    def _number(self, token: Token) -> None:
        place = span_of(token)
        digits = re.findall(common.DIGITS, token)[0]
        if token[-1] == ")" and self._in_variation:
            message = _("inside a variation, {number} could be its end", number=quoted(token))
            raise Fault("syntax", message, place, _("write '{number}.'", number=digits))
        is_ellipsis = len(token) > len(digits) + 1 or token[-1] != "."
        self._claims = WrittenMove(
            (),
            whole_number(digits, place),
            place,
            is_ellipsis and bool(re.search(common.ELLIPSIS, token)),
        )

    def _seat(self, token: Token) -> None:
        at = max(found.start() for found in re.finditer(words.SEAT_LETTER, token))
        start = span_of(token)[0] + at
        self._is_bare_seat = len(token) == 1
        self._claims = self._claims._replace(
            seat=SEATS.index(token[at].upper()), seat_place=(start, start + 1)
        )

    def _plate(self, token: Token) -> None:
        letters = "".join(re.findall(short.COLOUR, token)).upper()
        if len(set(letters)) < 3:
            raise _repeated_colour(token)
        self._face = FACES_BY_LETTERS[self._letters.fitting(letters, span_of(token))][letters]

    def _plate_names(self, token: Token) -> None:
        names = re.findall(words.COLOUR_WORD, token)
        left, middle, right = (_named_colour(name)[0] for name in names)
        if len({left, middle, right}) < 3:
            raise _repeated_colour(token)
        self._face, self.language = (left, middle, right), _named_colour(names[0])[1]

    def _plate_row(self, token: Token) -> None:
        self._claims = self._claims._replace(row=whole_number(token, span_of(token)))

    def _marker(self, token: Token) -> None:
        square = re.findall(common.SQUARE, token)[-1]
        if len(square) < len(token):
            letter = token[0].upper()
            self._colour = LETTERS[self._letters.fitting(letter, span_of(token))].index(letter)
        self._squares.append(read_square(square, span_of(token)))

    def _square(self, token: Token) -> None:
        self._squares.append(read_square(token, span_of(token)))

    def _colour_name(self, token: Token) -> None:
        self._colour, language = _named_colour(str(token))
        self.language = self.language or language

    def _puts(self, token: Token) -> None:
        self.language = self.language or ("en" if re.match(words.ENGLISH_PUTS, token) else "es")

    def _moves(self, token: Token) -> None:
        self.language = self.language or ("en" if re.match(words.ENGLISH_MOVES, token) else "es")

    def _pass(self, token: Token) -> None:
        self.is_skip = bool(re.match(short.SKIP, token))

    def _passes(self, token: Token) -> None:
        if self._is_bare_seat:
            self.language = "en" if re.match(words.ENGLISH_PASSES, token) else "es"

    def _mark(self, token: Token) -> None:
        self.mark = as_mark(token)
        if self.mark == "#":
            self._claims = self._claims._replace(wins=span_of(token))

    def _glyph(self, token: Token) -> None:
        self.glyph = as_glyph(token)

    def _numbered_glyph(self, token: Token) -> None:
        self.glyph = GLYPHS[int(token[1:]) - 1]


FILLERS = frozenset(("TO", "JOINT", "ON", "FROM", "TO_WORD", "ROW_WORD", "STOP"))
"""The terminals that say nothing of their own."""


@lru_cache(64)
def _named_colour(name: str) -> tuple[int, Language]:
    names = words.RED, words.WHITE, words.BLUE
    colour = next(colour for colour, each in enumerate(names) if re.search(each, name))
    return colour, "en" if re.search(words.ENGLISH_COLOUR, name) else "es"


def _repeated_colour(plate: Token) -> Fault:
    message = _("the plate {plate} repeats a colour", plate=quoted(plate))
    return Fault("syntax", message, span_of(plate), _("a plate has one square of each colour"))
