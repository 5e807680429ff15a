"""The quick reading of JSON: moves with every field, as plank writes them, or moves as strings.

It compares whole columns of fields at a time, and gives up at anything else.
"""

import json
import re
from operator import itemgetter
from typing import Any

from plank._messages import LANGUAGES, Language
from plank._notation import MAX_DEPTH, RESULTS
from plank._records import Branch, Draft, tag_alphabet

from ..game_text import GameText
from ..move_columns import (
    Unusual,
    are_tag_names,
    check_fields,
    check_numbers,
    filled,
    language_of,
    moves_of,
    seats_from,
    set_signs,
)
from ..move_fields import TURN_FIELDS

VERSION = 1
"""Of the format. `grammar/game.schema.json` describes it, and the keys below."""

LINE_KEYS = frozenset({"intro", "moves", "outro"})
GAME_KEYS = LINE_KEYS | {"version", "language", "players", "tags", "tag_comments", "result"}
MOVE_KEYS = frozenset({*TURN_FIELDS, "before", "comments", "variations"})

_USUAL_KEYS = (*TURN_FIELDS, "comments", "variations")
_usual_values = itemgetter(*_USUAL_KEYS)
# Escapes for a carriage return or half a character, which the close reading deals with.
_AWKWARD_ESCAPE = re.compile(r"\\(?:r|u000[dD]|u[dD][89a-fA-F])")
_decode = json.JSONDecoder().decode


def read_quickly(game_text: GameText) -> Draft | None:
    text = game_text.text
    if "\\" in text and _AWKWARD_ESCAPE.search(text):
        return None
    try:
        reader = _QuickReader()
        draft = reader.game(_decode(text))
    except (Unusual, ValueError, RecursionError, LookupError, TypeError):
        return None  # A value of the wrong type ends in one of the last two.
    # The decoder hides a key that comes twice, so the keys are counted in the text.
    if text.count('":') != reader.keys or " :" in text:
        return None
    if any(space in text and f"{space}:" in text for space in "\n\t"):  # The first test is quicker.
        return None
    return draft


def _texts(value: Any) -> list[str]:
    if type(value) is not list:
        raise Unusual
    "".join(value)  # The quickest test that all are strings.
    return value


class _QuickReader:
    def __init__(self) -> None:
        self.keys = 0
        self._players = 0
        self._language: Language | None = None

    def _object(self, value: Any, known: frozenset[str] | None = None) -> dict[str, Any]:
        if type(value) is not dict or (known and not known.issuperset(value)):
            raise Unusual
        self.keys += len(value)
        return value

    def game(self, value: object) -> Draft:
        data = self._object(value, GAME_KEYS)
        version, result = data.get("version", VERSION), data.get("result")
        language, players = data.get("language"), data.get("players")
        if version != VERSION or version is True or players not in (2, 3, 4, None):
            raise Unusual
        if result not in (*RESULTS, None) or language not in (*LANGUAGES, None):
            raise Unusual
        values = self._object(data.get("tags", {}))
        if not are_tag_names(tuple(values)) or "\n" in "".join(values.values()):
            raise Unusual

        tags = list(values.items())
        self._language = tag_alphabet(tags) or language
        self._players = int(players or 0)
        turns = data["moves"]
        first = None if type(turns[0]) is str else turns[0]["number"]
        draft = Draft(tags, self._line(data, first, 0), result, self._language, first_number=first)
        draft.players = (self._players, ()) if players else None
        for name, texts in self._object(data.get("tag_comments", {})).items():
            draft.tag_comments[list(values).index(name)] = _texts(texts)
        return draft

    def _moves(self, written: Any) -> Branch:
        self._language = self._language or language_of(written[0])
        return Branch(moves_of(written, self._language))

    def _line(self, data: dict[str, Any], first: int | None, depth: int) -> Branch:
        turns = data["moves"]
        if type(turns) is not list or not turns or depth > MAX_DEPTH:
            raise Unusual
        branch = self._moves(turns) if first is None else self._full_turns(turns, first, depth)
        branch.intro, branch.outro = _texts(data.get("intro", [])), _texts(data.get("outro", []))
        return branch

    def _full_turns(self, turns: list[Any], first: int, depth: int) -> Branch:
        numbers, seats, written, *rest = zip(*map(_usual_values, turns), strict=True)
        *fields, marks, glyphs, comments, variations = rest
        size, branch = len(turns), self._moves(written)
        check_numbers(numbers, first)
        check_fields(branch.moves, fields, None)
        if not self._players or seats != seats_from(first, size, self._players):
            raise Unusual
        set_signs(branch, marks, glyphs, None)
        for index in filled(comments, []):
            branch.own_note(index).comments = _texts(comments[index])
        for index in filled(variations, []):
            branch.own_note(index).variations = [
                self._line(self._object(each, LINE_KEYS), first + index, depth + 1)
                for each in variations[index]
            ]
        self.keys += (keys := sum(map(len, turns)))
        if keys > size * len(_USUAL_KEYS):
            for index, turn in enumerate(turns):
                if before := _texts(turn.get("before", [])):
                    branch.own_note(index).before = before
                if len(turn) != len(_USUAL_KEYS) + bool(before):
                    raise Unusual
        return branch
