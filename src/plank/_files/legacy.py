"""Whether a file that is not UTF-8 is believable as Windows-1252.

Almost any bytes can be decoded as Windows-1252, so the test is whether the words that come out
look like those of a language that uses it: `Málaga` does, and `Èâàí` and `ŽR“c` do not.
"""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, NamedTuple

from plank._formats.splitting import DamagedArchive

from .compression import unpacked
from .decoding import LEGACY, is_legacy, line_encoding
from .patching import byte_lines
from .saving import blocks_of

_LOWER, _UPPER = "a-zß-öø-ÿœšž", "A-ZÀ-ÖØ-ÞŒŠŽŸ"
_CAPITALISED = rf"(?:Ma?c)?[{_UPPER}]?[{_LOWER}]+(?:[A-Z][{_LOWER}]+)*|[{_UPPER}][{_UPPER}ß]+"
_WORD = rf"(?=.*[A-Za-z])(?!.*[À-ÿ]{{3}})(?:{_CAPITALISED}|[A-Z])[0-9]*"
_NUMBER = r"[0-9]*[½¼¾]|[0-9]+[ºª°][A-Za-z]*|[ºª°]|(?:[NnMD]|Sr|Dr|Prof)[ºª°][0-9]*"
_AMOUNT = r"[€£][0-9]*|[0-9]+[€£²³]|[a-cA-C]?[0-9]*×[a-cA-C]?[0-9]*"
_PART = rf"{_WORD}|[àáåèéíóøúÀÁÉÈÍÓÚÑ]|{_NUMBER}|{_AMOUNT}|[§©®±÷•·]"
_BETWEEN_PARTS = r"[!-/:-@\[-`{-~‘’´–—…]|(?<=[lL])·(?=[lL])"
_OPENING, _CLOSING = "[¡¿«“„‚‘]", "[»”“’®™]"


class Doubt(NamedTuple):
    line: int
    word: str


def doubtful_word(file: IO[bytes]) -> Doubt | None:
    """The first word, if any, that was guessed to be Windows-1252 and does not look like it."""
    with suppress(DamagedArchive):
        if is_legacy(unpacked(blocks_of(file)), None):
            return _first_doubt(byte_lines(unpacked(blocks_of(file))))
    return None


def _first_doubt(lines: Iterator[bytes]) -> Doubt | None:
    for number, line in enumerate(lines, 1):
        if line.isascii() or line_encoding(line) != LEGACY:
            continue
        text = line.removeprefix(codecs.BOM_UTF8).decode(LEGACY, "replace")
        for word in re.split(r'[\s"{}()\[\],;]+', text):
            if not word.isascii() and not _is_believable(word):
                return Doubt(number, word)
    return None


def _is_believable(word: str) -> bool:
    if re.fullmatch("[‘’“”–—…][^0-9AYOayo]", word):  # One character in Shift-JIS.
        return False
    for part in re.split(_BETWEEN_PARTS, word):
        bare = re.sub(f"^{_OPENING}+|(?<!{_CLOSING}){_CLOSING}+$", "", part)
        if not bare.isascii() and not re.fullmatch(_PART, bare):
            return False
    return True
