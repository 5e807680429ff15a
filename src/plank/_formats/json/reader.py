"""Reading one game of JSON."""

import json
import re
from typing import Any, TypeVar

from plank._io.decoding import with_lf
from plank._messages.faults import Fault, Place
from plank._messages.languages import LANGUAGES
from plank._messages.safe_text import character_name, quoted
from plank._notation.limits import MAX_DEPTH, too_deep
from plank._notation.patterns import TAG_NAME
from plank._notation.results import not_a_result, read_result
from plank._records.draft import Draft, empty_draft
from plank._records.syntax import WrittenBranch
from plank._records.tags import tag_alphabet

from ..game_text import GameText
from ..move_fields import TURN_FIELDS, add_turn
from .writer import VERSION

_LINE_KEYS = {"intro", "moves", "outro"}
_GAME_KEYS = _LINE_KEYS | {"version", "language", "players", "tags", "tag_comments", "result"}
_MOVE_KEYS = {*TURN_FIELDS, "before", "comments", "variations"}
_ROOT: Place = ("$",)

T = TypeVar("T")


class _Object(dict[str, Any]):
    """A JSON object that remembers a key which came twice."""

    repeated: str | None = None


class _Number(str):
    """A number as it was written, so that no size of it can cause trouble."""


def _object(pairs: list[tuple[str, Any]]) -> _Object:
    made = _Object(pairs)
    if len(made) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                made.repeated = made.repeated or key
            seen.add(key)
    return made


DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_Number, parse_float=_Number, parse_constant=_Number
)
_KINDS: dict[type, str] = {
    _Object: "an object",
    list: "an array",
    str: "a string",
    _Number: "a number",
}


def skim(game_text: GameText) -> Draft | None:
    return None


def read(game_text: GameText) -> Draft:
    text = game_text.text
    try:
        data = DECODER.decode(text)
    except json.JSONDecodeError as error:
        at = min(error.pos, len(text.rstrip()))
        cause = re.sub(" (starting )?at$", "", error.msg[0].lower() + error.msg[1:])
        if at == len(text.rstrip()):
            cause = "it stops before the game's closing '}'"
        elif not " " <= text[at] <= "~":
            cause += f" ({character_name(text[at])})"
        raise Fault("syntax", f"this is not valid JSON: {cause}", (at, at + 1)) from None
    except RecursionError:
        raise too_deep(()) from None
    return _Reader().game(data)


def locate(text: str, path: Place) -> tuple[int, int]:
    """The span of the value at a path, or of the nearest one around it that exists."""
    gap = re.compile(r"[\s,:]*")

    def skip(at: int) -> int:
        found = gap.match(text, at)
        return found.end() if found else at

    start = skip(0)
    for step in path[1:]:
        at, index, found = skip(start + 1), 0, None
        while text[start] in "{[" and text[at] not in "}]":
            key: object = index
            if text[start] == "{":
                key, at = DECODER.raw_decode(text, at)
                at = skip(at)
            if key == step:
                found = at  # Of a repeated key, the last.
                if text[start] == "[":
                    break
            at, index = skip(DECODER.raw_decode(text, at)[1]), index + 1
        if found is None:
            break
        start = found
    return start, DECODER.raw_decode(text, start)[1]


def _expect(value: object, kind: type[T], path: Place) -> T:
    if isinstance(value, kind) and type(value) is kind:
        return value
    name = "a game" if len(path) == 1 else "this" if isinstance(path[-1], int) else None
    found = _KINDS.get(type(value)) or json.dumps(value)
    message = f"{name or quoted(str(path[-1]))} should be {_KINDS[kind]}, not {found}"
    raise Fault("syntax", message, path, "`plank example --schema` prints the format")


def _count(value: object, path: Place) -> str:
    """A number as text. Some tools write 2 as 2.0 or as "2"."""
    return (value if isinstance(value, str) else _expect(value, _Number, path)).removesuffix(".0")


def _text(value: object, path: Place) -> str:
    text = _expect(value, str, path)
    if not text.isascii() and (half := re.search("[\ud800-\udfff]", text)):
        raise Fault("encoding", f"{character_name(half[0])} is only half of a character", path)
    return with_lf(text)


def _comments(owner: dict[str, Any], key: str, path: Place) -> list[str]:
    if not (key in owner and owner[key] != []):
        return []
    path = (*path, key)
    texts = _expect(owner[key], list, path)
    return [_text(text, (*path, index)) for index, text in enumerate(texts)]


class _Reader:
    def __init__(self) -> None:
        self._draft, self._root = empty_draft()
        self._unknown: set[str] = set()

    def _members(self, value: object, known: set[str], path: Place) -> dict[str, Any]:
        """An object's members, without those that are null."""
        members = _expect(value, _Object, path)
        if members.repeated is not None:
            message = f"the key {quoted(members.repeated)} comes twice"
            raise Fault("syntax", message, (*path, members.repeated))
        if not known.issuperset(members):
            for key in members:
                if key not in known and key not in self._unknown:
                    self._unknown.add(key)
                    message = f"the key {quoted(key)} is not part of the format, and is left out"
                    advice = "check its spelling; keep data of your own in 'tags'"
                    self._draft.warnings.append(Fault("left-out", message, (*path, key), advice))
        return {key: member for key, member in members.items() if member is not None}

    def game(self, value: object) -> Draft:
        draft = self._draft
        data = self._members(value, _GAME_KEYS, _ROOT)
        if _count(data.get("version", str(VERSION)), ("$", "version")) != str(VERSION):
            message = f"this is format version {data['version'][:20]}; plank reads {VERSION}"
            raise Fault("unknown-version", message, ("$", "version"), "try a newer plank")
        if "moves" not in data and "tags" not in data:
            raise Fault("syntax", "this object has neither 'moves' nor 'tags'", _ROOT)
        self._tags(data)
        if data.get("language", "en") not in LANGUAGES:
            raise Fault("syntax", "the language should be 'en' or 'es'", ("$", "language"))
        draft.language = tag_alphabet(draft.tags) or data.get("language")
        if "players" in data:
            count = _count(data["players"], ("$", "players"))
            if count not in ("2", "3", "4"):
                raise Fault("bad-deal", "Plank is for 2, 3 or 4 players", ("$", "players"))
            draft.players = int(count), ("$", "players")
        if "result" in data:
            draft.result_place = ("$", "result")
            draft.result = read_result(_text(data["result"], draft.result_place))
            if draft.result is None:
                raise not_a_result(data["result"], draft.result_place)
        self._line(data, self._root, _ROOT, 0)
        return draft

    def _tags(self, data: dict[str, Any]) -> None:
        draft = self._draft
        tags = _expect(data.get("tags", _Object()), _Object, ("$", "tags"))
        for name, value in tags.items():
            place = ("$", "tags", name)
            value = str(value) if isinstance(value, _Number) else _text(value, place)
            if not re.fullmatch(TAG_NAME, name):
                advice = "a name is one word that starts with a letter"
                raise Fault("syntax", f"{quoted(name)} cannot be a tag's name", place, advice)
            if "\n" in value:
                raise Fault("syntax", "a tag's value cannot have a line break", place)
            for _ in range(2 if name == tags.repeated else 1):  # The checker reports a repeat.
                draft.add_tag(name, value, place)

        path = ("$", "tag_comments")
        comments = _expect(data.get("tag_comments", _Object()), _Object, path)
        indexes = {name: index for index, (name, _) in enumerate(draft.tags)}
        for name in comments:
            if name in indexes:
                draft.tag_comments[indexes[name]] = _comments(comments, name, path)
            else:  # Its tag has been deleted.
                draft.main_line.intro += _comments(comments, name, path)

    def _line(self, data: dict[str, Any], written: WrittenBranch, path: Place, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise too_deep(path)
        branch = written.branch
        branch.intro += _comments(data, "intro", path)
        branch.outro = _comments(data, "outro", path)
        for index, value in enumerate(_expect(data.get("moves", []), list, (*path, "moves"))):
            self._turn(value, written, (*path, "moves", index), depth)
        if depth and not branch.moves:
            raise Fault("syntax", "this variation has no moves", path)

    def _turn(self, value: object, written: WrittenBranch, path: Place, depth: int) -> None:
        data = {"move": value} if type(value) is str else self._members(value, _MOVE_KEYS, path)
        fields = {
            name: (_count if name == "number" else _text)(data[name], (*path, name)).strip()
            for name in TURN_FIELDS
            if data.get(name, "") != ""
        }
        add_turn(self._draft, written, fields, lambda name: (*path, name))
        before, comments = _comments(data, "before", path), _comments(data, "comments", path)
        variations = _expect(data.get("variations", []), list, (*path, "variations"))
        if before or comments or variations:
            note = written.branch.own_note(len(written.moves) - 1)
            note.before, note.comments = before, comments
            for index, each in enumerate(variations):
                inner = (*path, "variations", index)
                written.add_variation(variation := WrittenBranch())
                members = self._members(each, _LINE_KEYS, inner)
                self._line(members, variation, inner, depth + 1)
