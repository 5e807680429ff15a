"""Cutting JSON into games: one a line, pretty-printed, or in arrays."""

import json
import re

from plank._messages.faults import Fault
from plank._notation.limits import MAX_DATA_GAME

from ..game_text import Notation
from ..splitting import Cut, InputState, Splitter

_BETWEEN = re.compile(r"[\s\ufeff,]+")
_NEXT_GAME = r'(?=\{\s*"version")'
# It only looks for the end, so it builds as little as it can.
_SKIMMER = json.JSONDecoder(object_pairs_hook=len, parse_int=len, strict=False)


class JsonSplitter(Splitter):
    limit = MAX_DATA_GAME
    kind = "json"
    _in_array = False

    def cut(self, text: str, start: int, state: InputState) -> Cut | None:
        if between := _BETWEEN.match(text, start):
            return Cut(between.end())
        if text[start] == ("]" if self._in_array else "["):
            self._in_array = not self._in_array
            return Cut(start + 1)
        try:
            end = _SKIMMER.raw_decode(text, start)[1]
            if text[start] == "{" or end < len(text):
                return Cut(end, self.kind)
        except json.JSONDecodeError as error:
            cut_short = error.pos > len(text) - 10 or error.msg.startswith("Unterminated")
            if cut_short and state < InputState.ENDED and '\n{"version"' not in text[start:]:
                return None
        except RecursionError:
            pass
        # A broken game ends where the next starts: on a line that is indented no further.
        indent = min(self.column - 1, 100)
        pattern = rf"\n(?= {{0,{indent}}}\{{)|{_NEXT_GAME}"
        # Or, on the same line, with the same key as this one, unless that may be a variation.
        key = re.compile(r'\{\s*"(\w{1,20})"').match(text, start)
        if key and (again := text.find(key[0], start + 1)) > 0:
            if text.find('"variations"', start, again) < 0:
                pattern += f"|(?={re.escape(key[0])})"
        following = re.compile(pattern).search(text, start + 1)
        if following:
            return Cut(following.end(), self.kind)
        if state < InputState.ENDED:
            return None
        self._in_array = False  # One error is enough.
        return Cut(len(text), self.kind)

    def resumption(self) -> re.Pattern[str]:
        return re.compile(rf"\n(?=\{{)|{_NEXT_GAME}")

    def unfinished(self) -> Fault | None:
        if not self._in_array:
            return None
        return Fault("syntax", "the array of games has no closing ']'", help="is it cut short?")


def splitter(file: str, notation: Notation | None) -> Splitter:
    return JsonSplitter(file)
