"""Changing a game in JSON where it stands."""

import json
import re
from collections.abc import Sequence

from plank._messages import Language, Place, Span
from plank._notation import SEATS
from plank._records import WrittenBranch, WrittenMove

from ..editing import Change, Field, ListEditor, Turn, first_difference
from ..game_text import GameText
from ..move_fields import MOVE_FIELDS, move_fields
from .reader import locate

_DECODER = json.JSONDecoder(parse_int=str, parse_float=str)
_GAP = re.compile(r"[\s,]*")


class JsonEditor(ListEditor):
    def __init__(self, game_text: GameText) -> None:
        super().__init__(game_text)
        self._arrays: dict[Place, list[Span]] = {}

    def span(self, place: Place) -> Span:
        """As `locate` gives it, but each array of moves is gone through only once."""
        if place[:1] != ("$",):
            return super().span(place)
        indexes = [at for at, step in enumerate(place) if isinstance(step, int)]
        if indexes and int(place[at := indexes[-1]]) < len(items := self._items(place[:at])):
            start, end = items[int(place[at])]
            inner = locate(self.text[start:end], ("$", *place[at + 1 :]))
            return start + inner[0], start + inner[1]
        return locate(self.text, place)

    def _items(self, path: Place) -> list[Span]:
        if path not in self._arrays:
            items = self._arrays[path] = []
            start, stop = self.span(path)
            end = start + 1
            while self.text[start] == "[" and (gap := _GAP.match(self.text, end)):
                if gap.end() >= stop - 1:
                    break
                end = _DECODER.raw_decode(self.text, gap.end())[1]
                items.append((gap.end(), end))
        return self._arrays[path]

    def _value(self, path: Place) -> tuple[object, Span]:
        start, end = self.span(path)
        return _DECODER.decode(self.text[start:end]), (start, end)

    def at(self, place: Place) -> Field:
        value, span = (
            self._value(place) if place[:1] == ("$",) and place[1:] else ("", self.span(place))
        )
        return Field(value.strip() if isinstance(value, str) else "", span)

    def of_move(self, place: Place) -> dict[str, Field]:
        move = self._value(place[:-1])[0]
        names = list(move) if isinstance(move, dict) else ["move"]
        return {name: field for name in names if (field := self.at((*place[:-1], name))).text}

    def comment(self, place: Place, text: str) -> list[Change]:
        if place[:1] != ("$",) or len(place) < 2:
            return []
        path, key = (place[:-1], "comments") if place[1] == "moves" else (("$",), "outro")
        owner, (start, end) = self._value(path)
        item = json.dumps(text, ensure_ascii=False)
        if not isinstance(owner, dict):  # A move may be just a string.
            return [
                Change((start, start), '{"move": '),
                Change((end, end), f', "{key}": [{item}]}}'),
            ]
        if key not in owner:
            return [self._appended((start, end), f', "{key}": [{item}]')]
        span = self.span((*path, key))
        return [self._appended(span, f", {item}") if owner[key] else Change(span, f"[{item}]")]

    def _appended(self, span: Span, text: str) -> Change:
        """After the last member of an object or an array."""
        at = span[0] + len(self.text[span[0] : span[1] - 1].rstrip())
        return Change((at, at), text)

    def rearranged(
        self, line: WrittenBranch, turns: Sequence[Turn], language: Language
    ) -> list[Change]:
        loses_variation = (
            len(turns) < len(line.moves) and first_difference(turns) in line.variations
        )
        return [] if loses_variation else super().rearranged(line, turns, language)

    def body(self, claim: WrittenMove) -> Span:
        return self.span(claim.place[:-1])

    def new_body(self, turn: Turn, like: WrittenMove, language: Language) -> str:
        """With those keys of a turn that the move beside it has."""
        model, (start, end) = self._value(like.place[:-1])
        keys = set(model) if isinstance(model, dict) else {"move"}
        values: dict[str, object] = {"number": turn.number, "seat": SEATS[turn.seat]}
        values |= zip(MOVE_FIELDS, move_fields(turn.move, language), strict=True)
        if "move" not in keys:
            keys = {*keys, *(name for name in MOVE_FIELDS if values[name])}
        elif like.number_place == like.place:
            values["move"] = f"{turn.number}. {values['move']}"
        kept = {name: value for name, value in values.items() if name in keys}
        separators = (",", ":") if '","' in self.text[start:end] else None
        return json.dumps(
            kept | {"comments": [turn.comment]}, ensure_ascii=False, separators=separators
        )

    def added(self, claims: list[WrittenMove], index: int, turn: Turn, body: str) -> Change:
        bodies = [self.body(claim) for claim in claims[:2]]
        gap = self.text[bodies[0][1] : bodies[1][0]] if bodies[1:] else ", "
        if index < len(claims):
            start = self.body(claims[index])[0]
            return Change((start, start), body + gap)
        end = self.body(claims[-1])[1]
        return Change((end, end), gap + body)

    def removed(self, claims: list[WrittenMove], index: int) -> Change:
        return Change((self.body(claims[index - 1])[1], self.body(claims[index])[1]), "")


def editor(game_text: GameText) -> JsonEditor:
    return JsonEditor(game_text)
