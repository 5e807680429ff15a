"""Showing a user's text without letting it act on the terminal or page."""

import re
import unicodedata

# Controls, direction overrides, line separators, and what is not a character at all.
_HARMFUL = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def _escaped(match: re.Match[str]) -> str:
    code = ord(match[0])
    if 0xDC00 <= code <= 0xDCFF:  # A byte that could not be decoded.
        code -= 0xDC00
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"


def harmless(text: str) -> str:
    """The text with control characters spelt out, as in `\\x1b`. Tabs and line feeds stay."""
    return _HARMFUL.sub(_escaped, text)


def harmless_line(text: str) -> str:
    return harmless(text).replace("\n", "\\n").replace("\t", " ")


def harmless_json(text: str) -> str:
    """JSON with the same meaning, and escapes for what `json.dumps` lets through."""
    if text.isascii() and "\x7f" not in text:
        return text
    return _HARMFUL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def quoted(text: str) -> str:
    """A piece of input, cut short, for use in a message."""
    return "'" + harmless_line(text if len(text) <= 40 else text[:37] + "...") + "'"


def character_name(character: str) -> str:
    """Such as "U+2212 MINUS SIGN"."""
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".rstrip()


def width(text: str) -> int:
    """How many terminal cells a harmless line takes."""
    if text.isascii():
        return len(text)
    from wcwidth import wcwidth

    return sum(max(0, wcwidth(character)) for character in text)
