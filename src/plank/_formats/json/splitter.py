"""Recognising JSON and cutting it into games: one a line, pretty-printed, or in arrays."""

import json
import re
from typing import Literal, NamedTuple

from plank._messages import Edit, Fault, Fix, _
from plank._notation import MAX_DATA_GAME
from plank._notation.tokens.common import BRACE_COMMENT, FENCE, OPEN_COMMENT
from plank._notation.tokens.lookalikes import LIKE_MOVES, TAG_START

from ..game_text import NO_DETAILS, FileStart, Notation, Recognition, SplitDetails
from ..splitting import Cut, InputState, Splitter
from .quick import GAME_KEYS

_QUOTES = '"“”„«»'
_RECORD_START = rf"{TAG_START}|[0-9]+[.)…]|(?i:[rwba]{{3}}(?=\W))"
_KEY = r'\{\s*"[^"\n]*"\s*:'
_CURLY_KEY = rf"\{{\s*[{_QUOTES}‘’](?:{'|'.join(sorted(GAME_KEYS))})[{_QUOTES}‘’]\s*:"


def recognise(start: FileStart) -> Recognition:
    text = "\n".join(start.lines).lstrip() + ("\n" if start.is_whole else "")
    if text.startswith("{"):
        return _after_brace(text, start.is_whole)
    if start.above and not re.search(FENCE, "".join(start.above[-2:]).strip()):
        return "no"
    if not start.is_whole and re.fullmatch(r"\[[\s{\]]*", text):
        return "wait"
    is_array = re.match(rf"\[\s*(?:\{{\s*(?:[{_QUOTES}}}]|$)|\]\s*(?:[\[{{`]|$)|$)", text)
    return "yes" if is_array else "no"


def _after_brace(text: str, is_whole: bool) -> Recognition:
    """A comment can look like JSON, but then a tag or a move comes after it."""
    rest = re.sub(rf"^(?>(?:{BRACE_COMMENT}\s*+|#.*\n\s*+)+)", "", text)
    if re.match(_RECORD_START, rest):
        return "text"
    if not is_whole and re.fullmatch(rf"{OPEN_COMMENT}\\?|#.*|[^{{\n]{{0,200}}", rest):
        return "wait"
    if re.match(_CURLY_KEY, text) and re.match(rf"$|[{{,]|{FENCE}", rest):
        return "yes"
    # The first game may be too broken to tell by.
    if telling := re.search(rf"(?m)^(?:({_KEY})|{TAG_START}|1[.)])", text):
        if telling[1] or re.search(rf"(?m)^{_KEY}", text[: len(text) - len(rest)]):
            return "yes"
        if telling.start() >= len(text) - len(rest):
            return "text"
    return "text" if is_whole else "wait"


_SPACE = re.compile(r"[\s\ufeff]+")
_COMMAS = re.compile(r"[\s\ufeff,]+")
_OWN_START = '{"version"'
_NEXT_GAME = r'(?=\{\s*"version")'
# It only looks for the end, so it builds as little as it can.
_END_FINDER = json.JSONDecoder(object_pairs_hook=len, parse_int=len, strict=False)
_ALL_BUT_QUOTES_AND_BRACES = bytes(set(range(256)) - set(b'"{}'))


class JsonSplitter(Splitter):
    limit = MAX_DATA_GAME
    kind = "json"
    _in_array = False
    _last: Literal["game", "broken game", "punctuation"] = "punctuation"
    _fences = 0

    def cut(self, text: str, start: int, state: InputState) -> Cut | None:
        first = text[start]
        if first != "{":
            if space := _SPACE.match(text, start):
                return Cut(space.end())
            if first == ",":
                return self._commas(text, start, state)
            if first == ("]" if self._in_array else "["):
                self._in_array, self._last = not self._in_array, "punctuation"
                return Cut(start + 1)
            if first in "`~" and (fence := re.compile(FENCE).match(text, start)):
                if fence.end() == len(text) and state < InputState.OVERFLOWING:
                    return None
                self._fences += 1
                return Cut(fence.end())
        if not self._in_array and (end := _end_of_own_line(text, start)):
            return self._game(end)
        end = _end_of_value(text, start, state)
        if end is None:
            return None
        return self._game(end) if end > start else self._broken(text, start, state)

    def _game(self, end: int) -> Cut:
        lacks_comma = self._in_array and self._last == "game"
        self._last = "game"
        if not lacks_comma:
            return Cut(end, self.kind)
        fix = Fix(True, _("add the comma"), (Edit((0, 0), ","),))
        message = _("a comma is missing before this game")
        warning = Fault("loose-json", message, (0, 1), fixes=(fix,))
        return Cut(end, self.kind, SplitDetails(warnings=(warning,)))

    def _commas(self, text: str, start: int, state: InputState) -> Cut | None:
        """One belongs between two games of an array, and none anywhere else."""
        run = found[0] if (found := _COMMAS.match(text, start)) else ","
        end = start + len(run)
        if end == len(text) and state < InputState.OVERFLOWING:
            return None
        last, self._last = self._last, "punctuation"
        wanted = self._in_array and last == "game" and not text.startswith("]", end)
        extra = [at for at, character in enumerate(run) if character == ","][wanted:]
        if not extra or last == "broken game":
            return Cut(end)
        fix = Fix(True, _("remove the comma"), tuple(Edit((at, at + 1), "") for at in extra))
        message = _("JSON has a comma only between two games of an array")
        warning = Fault("loose-json", message, fix.edits[0].place, fixes=(fix,))
        return Cut(end, self.kind, SplitDetails(warnings=(warning,), is_game=False))

    def _broken(self, text: str, start: int, state: InputState) -> Cut | None:
        following = self._next_start(text, start)
        if following is None and state < InputState.ENDED:
            return None
        end = following or len(text)
        if curly := curly_game(text, start, end):
            return self._game(curly.end)
        self._last = "broken game"
        if following is None:
            self._in_array = False  # One error is enough.
        before_fence = bool(re.compile(rf"\s*{FENCE}").match(text, end))
        outside = self._fences % 2 == 0 and bool(self._fences or before_fence)
        return Cut(end, self.kind, _as_prose(text[start:end]) if outside else NO_DETAILS)

    def _next_start(self, text: str, start: int) -> int | None:
        """A broken game ends at a fence, or at the next game, which is indented no further."""
        indent = min(self.column - 1, 100)
        pattern = rf"\n(?= {{0,{indent}}}\{{| *{FENCE}\n)|{_NEXT_GAME}"
        # Or, on the same line, with the same key as this one, unless that may be a variation.
        key = re.compile(r'\{\s*"(\w{1,20})"').match(text, start)
        if key and (again := text.find(key[0], start + 1)) > 0:
            if text.find('"variations"', start, again) < 0:
                pattern += f"|(?={re.escape(key[0])})"
        following = re.compile(pattern).search(text, start + 1)
        return following.end() if following else None

    def resumption(self) -> re.Pattern[str]:
        return re.compile(rf"\n(?=\{{)|{_NEXT_GAME}")

    def unfinished(self) -> Fault | None:
        if not self._in_array:
            return None
        message = _("the array of games has no closing ']'")
        return Fault("syntax", message, help=_("is it cut short?"))


def _as_prose(text: str) -> SplitDetails:
    """For text around a fenced block. It stays an error if it may be a game."""
    if "{" in text or re.search(LIKE_MOVES, text, re.MULTILINE):
        return NO_DETAILS
    place = 0, len(text.partition("\n")[0])
    warning = Fault("left-out", _("the text around the JSON is left out"), place)
    return SplitDetails(warnings=(warning,), is_game=False)


def _end_of_own_line(text: str, start: int) -> int | None:
    """The end of a game on a line as plank writes it, if the next starts at once.

    Its braces show that it is one object, several times faster than decoding it would.
    """
    if not text.startswith(_OWN_START, start):
        return None
    end = text.find("\n", start)
    if end < 0 or text[end - 1] != "}" or text.find(_OWN_START, start + 1) != end + 1:
        return None
    inside = text[start + 1 : end - 1].encode("utf-8", "replace")
    if b"\\" in inside:
        inside = inside.replace(b"\\\\", b"").replace(b'\\"', b"")
    braces = inside.translate(None, _ALL_BUT_QUOTES_AND_BRACES).replace(b'""', b"")
    for _depth in range(8):
        if not (braces := braces.replace(b"{}", b"")):
            return end
    return None


def _end_of_value(text: str, start: int, state: InputState) -> int | None:
    """`start` itself if what starts there is broken; None if more text may change the answer."""
    more = state < InputState.ENDED
    try:
        end: int = _END_FINDER.raw_decode(text, start)[1]
    except json.JSONDecodeError as error:
        cut_short = error.pos > len(text) - 10 or error.msg.startswith("Unterminated")
        return None if cut_short and more else start
    except RecursionError:
        return start
    if text[start] == "{":
        return end
    if more and len(text) - end < 3:  # A number may go on.
        return None
    # A sentence may start with a number or a quotation.
    return start if re.compile(r"[.)]? [^\W\d]").match(text, end) else end


def splitter(file: str, notation: Notation | None) -> Splitter:
    return JsonSplitter(file)


# A string ends at the first quote after which JSON can go on. Any other is part of its text.
_GOES_ON = rf"\s*+(?:[:\]}}]|,\s*+(?:[{_QUOTES}{{\[0-9-]|null|true|false))"
_STRING_OR_BRACE = (
    rf'"(?:[^{_QUOTES}\\\n]++|\\.|[{_QUOTES[1:]}](?!\s*+:|{_GOES_ON}(?![^"\n]{{0,999}}+"{_GOES_ON})))*+"'
    rf"(?={_GOES_ON})"
    rf"|[{_QUOTES}](?:[^{_QUOTES}\\\n]++|\\.|[{_QUOTES}](?!{_GOES_ON}))*+[{_QUOTES}]"
    rf"|[{{}}{_QUOTES}]"
)


class CurlyGame(NamedTuple):
    end: int
    """One past its closing brace."""
    quotes: list[int]
    """The offsets of those that should be straight."""
    is_certain: bool
    """False if a quote that seems to end a string might instead end a quotation inside it."""


def curly_game(text: str, start: int, stop: int) -> CurlyGame | None:
    """The object that starts here, if it has curly quotes where JSON has straight ones."""
    if not text.startswith("{", start):
        return None
    depth, quotes, is_certain = 0, [], True
    for found in re.compile(_STRING_OR_BRACE).finditer(text, start, stop):
        token = found[0]
        if len(token) > 1:
            ends = [at for at in (found.start(), found.end() - 1) if text[at] != '"']
            quotes += ends
            is_certain &= not ends or sum(map(token.count, _QUOTES)) % 2 == 0
        elif token in _QUOTES:
            return None
        elif not (depth := depth + (1 if token == "{" else -1)):
            return CurlyGame(found.end(), quotes, is_certain) if quotes else None
    return None
