"""What a word that is not in the notation may have been meant as, judged by its spelling."""

import re
from collections.abc import Iterator
from string import ascii_lowercase, digits
from typing import Literal, NamedTuple

from plank._messages import LANGUAGES, Language
from plank._notation import COLOUR_NAMES, DRAW, FACES_BY_LETTERS, LETTERS, RESULTS, UNFINISHED
from plank._notation.lookalikes import one_slip_from
from plank._notation.tokens import common, short, slips, words

Wanted = Literal["move", "square", "anything"]
"""What the words before a place leave room for."""

SIGNS = "+#!?."
"""Those that may follow a move."""

_LONGEST = 30
_MOST = 12
_LIKE_DIGITS = str.maketrans("lI|iOo", "111100")
_KEYS = ascii_lowercase + digits + ":-"

_MOVE = re.compile(slips.WHOLE_MOVE)
_PLATE = re.compile(slips.WHOLE_PLATE)
_KEYWORD = re.compile(slips.KEYWORD)
_ROWS = re.compile(f"{common.COLUMN}(-?[0-9]{{1,9}})")
_COLOUR_LETTER = re.compile(f"(?<![^:]){short.COLOUR}(?={slips.BARE_SQUARE})")
_COLOUR_WORD = re.compile(words.COLOUR_WORD)


class Respelling(NamedTuple):
    text: str
    is_safe: bool
    """Whether the word can only have meant this."""


def respellings(word: str, context: str, wanted: Wanted = "anything") -> list[Respelling]:
    """The likeliest first. `context` is the text nearby, which shows the rows in use."""
    if len(word) > _LONGEST:
        return []
    if certain := _certain(word):
        # By itself, 3a could be a move number.
        is_square = word[0].isdigit() and word.islower()
        is_safe = wanted != ("anything" if is_square else "square")
        return [Respelling(certain, is_safe and (is_square or not word[0].isdigit()))]
    if wanted == "anything" and word[:1].isdigit() and re.fullmatch(r"\w+\.", word):
        return []  # A spoilt move number must not become a move.
    core = word.rstrip(SIGNS)
    near = list(dict.fromkeys(_near(core, context)))
    # Rb12 says all that b12 does, so the two are not rivals.
    needless = {
        core,
        *(_COLOUR_LETTER.sub("", each) for each in near if _COLOUR_LETTER.search(each)),
    }
    kept = [each for each in near if each not in needless]
    return [Respelling(each + word[len(core) :], False) for each in kept[:_MOST]]


def is_plausible(word: str, context: str) -> bool:
    """Whether a word is in the notation and, if it is a move, keeps near the rows in use."""
    if _MOVE.fullmatch(word):
        used = {int(row) for row in _ROWS.findall(context)}
        rows = map(int, _ROWS.findall(word))
        is_near = not used or all(used & {row - 1, row, row + 1} for row in rows)
        return is_near and _is_well_formed(word)
    return _is_well_formed(word)


def _is_well_formed(word: str) -> bool:
    if _MOVE.fullmatch(word) or _PLATE.fullmatch(word):
        if re.search("(?<![0-9])0[0-9]", word):
            return False
        plate = word[:3].upper() if ":" in word or word.isalpha() else ""
        return not plate or any(plate in FACES_BY_LETTERS[each] for each in LANGUAGES)
    return bool(_KEYWORD.fullmatch(word)) or (word in RESULTS and word != UNFINISHED)


def _certain(word: str) -> str | None:
    """The one reading of a word that has all its parts, but in the wrong order or ill joined."""
    corrected = None
    if "_" in word:  # The line that it was written on, or a chat's italics.
        corrected = word.strip("_") if _MOVE.fullmatch(word.strip("_").rstrip(SIGNS)) else None
    elif re.fullmatch(slips.ROW_BEFORE_COLUMN, word):
        # In b12A the last letter may as well be the colour.
        if not re.search("(?<![^:])[abc][0-9]+[AB]", word):
            corrected = re.sub(f"([0-9]+)({common.COLUMN})", r"\2\1", word)
            if re.fullmatch(slips.SECOND_COLOUR, corrected):
                return _certain(corrected)
    elif re.fullmatch(slips.NO_COLON, word):
        corrected = f"{word[:3]}:{word[3:]}"
    elif signs := re.fullmatch(rf"(.*[0-9])({common.GLYPH})({common.MARK})(\.?)", word):
        corrected = signs.expand(r"\1\3\2\4")
    elif found := re.fullmatch(slips.SECOND_COLOUR, word):
        at = found.start("second")
        if re.match(f"(?i){slips.LAID}{word[at]}{slips.BARE_SQUARE}", word):
            corrected = word[:at] + word[at + 1 :]
    return corrected if corrected and _is_well_formed(corrected.rstrip(SIGNS)) else None


def _near(word: str, context: str) -> Iterator[str]:
    if _MOVE.fullmatch(word) or _PLATE.fullmatch(word):
        yield from filter(_is_well_formed, (_in_style(each, word) for each in _other_letters(word)))
    elif len(names := _COLOUR_WORD.findall(word)) == 3 and _KEYWORD.fullmatch(word):
        yield from _without_repeat(word, names)
    elif re.fullmatch(slips.NO_SUCH_RESULT, word):
        near = [each for each in one_slip_from(word, _KEYS) if each in RESULTS]
        any_score = (each for each in RESULTS if each != UNFINISHED and not word.isdigit())
        yield from near or ([DRAW] if re.search(common.HALF, word) else any_score)
    elif found := re.fullmatch(slips.RUN_TOGETHER, word):
        at = found.start("second")
        yield f"{word[:at]} {word[at:]}"
        yield from filter(_is_well_formed, [f"{word[:at]}-{word[at:]}"])
    else:
        yield from _by_look(word) or _by_keys(word, context)


def _other_letters(word: str) -> Iterator[str]:
    """For a word of the right shape, with a colour that is repeated or of the other language."""
    for at in range(len(re.sub(f"{slips.BARE_SQUARE}.*", "", word))):
        yield from (word[:at] + letter + word[at + 1 :] for letter in "".join(LETTERS.values()))
        yield word[:at] + word[at : at + 2][::-1] + word[at + 2 :]


def _by_look(word: str) -> list[str]:
    """With digits in place of the letters that look like them, as in Wcl2."""
    plain = word.translate(_LIKE_DIGITS)
    has_digit = re.search("[0-9]", word) or re.fullmatch(f"{short.COLOUR}{common.COLUMN}..", word)
    # In Rl12 the letter stands where the column should.
    return [plain] if has_digit and _is_well_formed(plain) and not _lacks_column(word) else []


def _lacks_column(word: str) -> bool:
    return bool(re.search(r"(?<![^:])[abAB][^\W\d][0-9]{2}", word))


def _by_keys(word: str, context: str) -> Iterator[str]:
    typed_rows = "".join(f" a{row}" for row in re.findall("[0-9]{1,9}", word))
    for each in one_slip_from(word.lower(), _KEYS) if len(word) > 2 - bool(typed_rows) else ():
        if _is_well_formed(each):
            # A word with no digit is no move, and a short one is one key from too many others.
            is_move = bool(_MOVE.fullmatch(each) or _PLATE.fullmatch(each))
            if (typed_rows or ":" in word) if is_move else len(each) > 2:
                if not is_move or is_plausible(each, context + typed_rows):
                    yield _in_style(each, word)


def _without_repeat(word: str, names: list[str]) -> Iterator[str]:
    language: Language = "en" if re.fullmatch(words.ENGLISH_COLOUR, names[0]) else "es"
    stems = [name.lower()[:3] for name in names]
    missing = [name for name in COLOUR_NAMES[language] if name[:3] not in stems]
    for found, stem in zip(_COLOUR_WORD.finditer(word), stems, strict=True):
        if stems.count(stem) == 2:
            yield word[: found.start()] + missing[0] + word[found.end() :]


def _in_style(text: str, typed: str) -> str:
    """A move in small letters if it was typed so, and otherwise in the standard form."""
    if not (_MOVE.fullmatch(text) or _PLATE.fullmatch(text)):
        return text.upper() if typed.isupper() else text.title() if typed.istitle() else text
    if typed.islower():
        return text.lower()
    return re.sub(slips.BARE_SQUARE, lambda square: square[0].lower(), text.upper())
