"""Reading one game of JSON closely: no value is hidden, and each can be found in the text."""

import json
import re
from typing import Any, TypeVar

from plank._messages import (
    LANGUAGES,
    Edit,
    Fault,
    Fix,
    Message,
    Place,
    Span,
    _,
    character_name,
    pgettext,
    quoted,
)
from plank._notation import MAX_DEPTH, not_a_result, read_result, too_deep
from plank._notation.tokens.common import TAG_NAME
from plank._records import Draft, WrittenBranch, empty_draft, english_name, tag_alphabet

from ..game_text import GameText, with_lf
from ..move_fields import TURN_FIELDS, add_turn, going_on, going_on_after_tag, line_break_in_tag
from .quick import GAME_KEYS, LINE_KEYS, MOVE_KEYS, VERSION, read_quickly
from .splitter import curly_game

__all__ = ["locate", "read", "read_quickly"]

_ROOT: Place = ("$",)


def read(game_text: GameText) -> Draft:
    return _Reader().game(_decode(game_text.text))


class _Reader:
    def __init__(self) -> None:
        self._draft, self._root = empty_draft()
        self._unknown: set[str] = set()

    def _members(self, value: object, known: frozenset[str], path: Place) -> dict[str, Any]:
        """An object's members, without those that are null."""
        members = _expect(value, Object, path)
        if members.repeated is not None:
            raise Fault("syntax", _twice(members.repeated), (*path, members.repeated))
        for key in members if not known.issuperset(members) else ():
            if key not in known and key not in self._unknown:
                self._unknown.add(key)
                message = _(
                    "the key {key} is not part of the format, and is left out", key=quoted(key)
                )
                advice = _("check its spelling; keep data of your own in 'tags'")
                self._draft.warnings.append(Fault("left-out", message, (*path, key), advice))
        return {key: member for key, member in members.items() if member is not None}

    def _comments(self, owner: dict[str, Any], key: str, path: Place) -> list[str]:
        if owner.get(key) in (None, []):
            return []
        path = (*path, key)
        with going_on(self._draft):
            texts = _expect(owner[key], list, path)
            return [_as_text(text, (*path, index)) for index, text in enumerate(texts)]
        return []

    def game(self, value: object) -> Draft:
        draft = self._draft
        data = self._members(value, GAME_KEYS, _ROOT)
        if _as_count(data.get("version", str(VERSION)), ("$", "version")) != str(VERSION):
            message = _(
                "this is format version {version}; plank reads {known}",
                version=data["version"][:20],
                known=VERSION,
            )
            raise Fault("unknown-version", message, ("$", "version"), _("try a newer plank"))
        if "moves" not in data and "tags" not in data:
            raise Fault("syntax", _("this object has neither 'moves' nor 'tags'"), _ROOT)
        self._tags(data)
        self._start(data)
        if "result" in data:
            with going_on(draft):
                draft.result_place = ("$", "result")
                draft.result = read_result(_as_text(data["result"], draft.result_place))
                if draft.result is None:
                    raise not_a_result(data["result"], draft.result_place)
        with going_on(draft, self._root):
            self._line(data, self._root, _ROOT, 0)
        return draft

    def _start(self, data: dict[str, Any]) -> None:
        draft = self._draft
        draft.language = tag_alphabet(draft.tags)
        with going_on_after_tag(draft):
            if data.get("language", "en") not in LANGUAGES:
                raise Fault("syntax", _("the language should be 'en' or 'es'"), ("$", "language"))
            draft.language = draft.language or data.get("language")
        if "players" in data:
            with going_on_after_tag(draft):
                count = _as_count(data["players"], ("$", "players"))
                if count not in ("2", "3", "4"):
                    raise Fault("bad-deal", _("Plank is for 2, 3 or 4 players"), ("$", "players"))
                draft.players = int(count), ("$", "players")

    def _tags(self, data: dict[str, Any]) -> None:
        draft = self._draft
        tags = Object()
        with going_on_after_tag(draft):
            tags = _expect(data.get("tags", tags), Object, ("$", "tags"))
        for name, value in tags.items():
            if value is not None or name == tags.repeated:
                with going_on_after_tag(draft):
                    # A repeated tag is added twice, for the checker to report.
                    self._tag(name, "" if value is None else value, 1 + (name == tags.repeated))
        with going_on(draft):
            self._tag_comments(data.get("tag_comments", Object()))

    def _tag(self, name: str, value: object, times: int) -> None:
        place = ("$", "tags", name)
        if isinstance(value, Number):
            text = _as_count(value, place) if english_name(name) == "Players" else value
        else:
            text = _as_text(value, place)
        if not re.fullmatch(TAG_NAME, name):
            message = _("{name} cannot be a tag's name", name=quoted(name))
            raise Fault("syntax", message, place, _("a name is one word, of letters and digits"))
        if "\n" in text:
            raise line_break_in_tag(place)
        for _time in range(times):
            self._draft.add_tag(name, str(text), place)

    def _tag_comments(self, value: object) -> None:
        draft, path = self._draft, ("$", "tag_comments")
        comments = _expect(value, Object, path)
        if (twice := comments.repeated) is not None:
            draft.warnings.append(Fault("left-out", _twice(twice), (*path, twice)))
        indexes = {name: index for index, (name, _value) in enumerate(draft.tags)}
        for name in comments:
            if name in indexes:
                draft.tag_comments[indexes[name]] = self._comments(comments, name, path)
            else:  # Its tag has been deleted.
                draft.main_line.intro += self._comments(comments, name, path)

    def _line(self, data: dict[str, Any], written: WrittenBranch, path: Place, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise too_deep(path)
        branch = written.branch
        branch.intro += self._comments(data, "intro", path)
        branch.outro = self._comments(data, "outro", path)
        turns = _expect(data.get("moves", []), list, (*path, "moves"))
        if depth and not turns:
            raise Fault("syntax", _("this variation has no moves"), path)
        for index, value in enumerate(turns):
            with going_on(self._draft, written):
                self._turn(value, written, (*path, "moves", index), depth)

    def _turn(self, value: object, written: WrittenBranch, path: Place, depth: int) -> None:
        data = {"move": value} if type(value) is str else self._members(value, MOVE_KEYS, path)
        count = len(written.moves)
        with going_on(self._draft, written):
            fields = {
                name: (_as_count if name == "number" else _as_text)(
                    data[name], (*path, name)
                ).strip()
                for name in TURN_FIELDS
                if data.get(name, "") != ""
            }
            add_turn(self._draft, written, fields, lambda name: (*path, name))
        was_read = len(written.moves) > count
        before, comments = (self._comments(data, key, path) for key in ("before", "comments"))
        if was_read and (before or comments):
            note = written.branch.own_note(count)
            note.before, note.comments = before, comments
        variations = _expect(data.get("variations", []), list, (*path, "variations"))
        for index, each in enumerate(variations):
            inner, variation = (*path, "variations", index), WrittenBranch()
            if was_read:
                written.add_variation(variation)
            with going_on(self._draft, variation):
                self._line(self._members(each, LINE_KEYS, inner), variation, inner, depth + 1)


def _twice(key: str) -> Message:
    return _("the key {key} comes twice", key=quoted(key))


T = TypeVar("T")


class Object(dict[str, Any]):
    """A JSON object that remembers a key which came twice."""

    repeated: str | None = None


class Number(str):
    """A number as it was written, so that no size of it can cause trouble."""


def _object(pairs: list[tuple[str, Any]]) -> Object:
    made = Object(pairs)
    if len(made) < len(pairs):
        seen = set()
        for key, _value in pairs:
            if key in seen:
                made.repeated = made.repeated or key
            seen.add(key)
    return made


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=Number, parse_float=Number, parse_constant=Number
)
_KINDS: dict[type, Message] = {
    Object: pgettext("in JSON", "an object"),
    list: pgettext("in JSON", "an array"),
    str: pgettext("in JSON", "a string"),
    Number: pgettext("in JSON", "a number"),
}
# By the start of what Python's decoder says, which is only in English.
_CAUSES = {
    "Expecting value": _("expecting value"),
    "Expecting property name": _("expecting property name enclosed in double quotes"),
    "Expecting ':'": _("expecting ':' delimiter"),
    "Expecting ','": _("expecting ',' delimiter"),
    "Illegal trailing comma": _("a comma comes after the last item"),
    "Unterminated string": _("unterminated string"),
    "Invalid control character": _("invalid control character"),
    "Invalid \\escape": _("invalid \\escape"),
    "Invalid \\u": _("invalid \\uXXXX escape"),
    "Extra data": _("extra data"),
}


def _decode(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise _curly_quotes_fault(text) or _not_json(text, error) from None
    except RecursionError:
        raise too_deep(()) from None


def _not_json(text: str, error: json.JSONDecodeError) -> Fault:
    at = min(error.pos, len(text.rstrip()))
    cause = next((_CAUSES[start] for start in _CAUSES if error.msg.startswith(start)), error.msg)
    if at == len(text.rstrip()):
        message = _("this is not valid JSON: it stops before the game's closing '}}'")
    elif " " <= text[at] <= "~":
        message = _("this is not valid JSON: {cause}", cause=cause)
    else:
        name = character_name(text[at])
        message = _("this is not valid JSON: {cause} ({character})", cause=cause, character=name)
    return Fault("syntax", message, (at, at + 1))


def locate(text: str, path: Place) -> Span:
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
                key, at = _DECODER.raw_decode(text, at)
                at = skip(at)
            if key == step:
                found = at  # Of a repeated key, the last.
                if text[start] == "[":
                    break
            at, index = skip(_DECODER.raw_decode(text, at)[1]), index + 1
        if found is None:
            break
        start = found
    return start, _DECODER.raw_decode(text, start)[1]


def _expect(value: object, kind: type[T], path: Place) -> T:
    if isinstance(value, kind) and type(value) is kind:
        return value
    kinds = {"wanted": _KINDS[kind], "found": _KINDS.get(type(value)) or json.dumps(value)}
    if len(path) == 1:
        message = _("a game should be {wanted}, not {found}", **kinds)
    elif isinstance(path[-1], int):
        message = _("this should be {wanted}, not {found}", **kinds)
    else:
        message = _("{key} should be {wanted}, not {found}", key=quoted(path[-1]), **kinds)
    raise Fault("syntax", message, path, _("`plank example --schema` prints the format"))


def _as_count(value: object, path: Place) -> str:
    """A number as text. Some tools write 2 as 2.0, as 2e0 or as "2"."""
    if isinstance(value, Number) and not value.isdigit():
        if (number := float(value)).is_integer() and abs(number) < 1e15:
            return str(int(number))
    return (value if isinstance(value, str) else _expect(value, Number, path)).removesuffix(".0")


def _as_text(value: object, path: Place) -> str:
    text = _expect(value, str, path)
    if not text.isascii() and (half := re.search("[\ud800-\udfff]", text)):
        message = _("{character} is only half of a character", character=character_name(half[0]))
        raise Fault("encoding", message, path)
    return with_lf(text)


def _curly_quotes_fault(text: str) -> Fault | None:
    """For a game that is not valid JSON. The fix is safe only if it makes it valid."""
    game = curly_game(text, 0, len(text))
    if game is None:
        return None
    straight = list(text)
    for at in game.quotes:
        straight[at] = '"'
    edits = tuple(Edit((at, at + 1), '"') for at in game.quotes)
    fix = Fix(game.is_certain and _is_json("".join(straight)), _("straighten the quotes"), edits)
    return Fault(
        "syntax",
        _("this JSON has curly quotes, as a word processor or a phone types them"),
        edits[0].place,
        _('JSON needs straight quotes: "'),
        fixes=(fix,),
    )


def _is_json(text: str) -> bool:
    try:
        json.loads(text, parse_int=len)
    except (ValueError, RecursionError):
        return False
    return True
