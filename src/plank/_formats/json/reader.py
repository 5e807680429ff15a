"""Reading one game of JSON."""

import re
from typing import Any

from plank._messages.findings import Fault, Place
from plank._messages.languages import LANGUAGES
from plank._messages.safe_text import quoted
from plank._messages.translation import Message, _
from plank._notation.limits import MAX_DEPTH, too_deep
from plank._notation.results import not_a_result, read_result
from plank._notation.tokens.common import TAG_NAME
from plank._records.draft import Draft, WrittenBranch, empty_draft
from plank._records.tag_names import english_name
from plank._records.tags import tag_alphabet

from ..game_text import GameText
from ..move_fields import TURN_FIELDS, add_turn, going_on, going_on_after_tag, line_break_in_tag
from .keys import GAME_KEYS, LINE_KEYS, MOVE_KEYS, VERSION
from .quick import read_quickly
from .values import Number, Object, as_count, as_text, decode, expect, locate

__all__ = ["locate", "read", "read_quickly"]

_ROOT: Place = ("$",)


def read(game_text: GameText) -> Draft:
    return _Reader().game(decode(game_text.text))


class _Reader:
    def __init__(self) -> None:
        self._draft, self._root = empty_draft()
        self._unknown: set[str] = set()

    def _members(self, value: object, known: frozenset[str], path: Place) -> dict[str, Any]:
        """An object's members, without those that are null."""
        members = expect(value, Object, path)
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
            texts = expect(owner[key], list, path)
            return [as_text(text, (*path, index)) for index, text in enumerate(texts)]
        return []

    def game(self, value: object) -> Draft:
        draft = self._draft
        data = self._members(value, GAME_KEYS, _ROOT)
        if as_count(data.get("version", str(VERSION)), ("$", "version")) != str(VERSION):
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
                draft.result = read_result(as_text(data["result"], draft.result_place))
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
                count = as_count(data["players"], ("$", "players"))
                if count not in ("2", "3", "4"):
                    raise Fault("bad-deal", _("Plank is for 2, 3 or 4 players"), ("$", "players"))
                draft.players = int(count), ("$", "players")

    def _tags(self, data: dict[str, Any]) -> None:
        draft = self._draft
        tags = Object()
        with going_on_after_tag(draft):
            tags = expect(data.get("tags", tags), Object, ("$", "tags"))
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
            text = as_count(value, place) if english_name(name) == "Players" else value
        else:
            text = as_text(value, place)
        if not re.fullmatch(TAG_NAME, name):
            message = _("{name} cannot be a tag's name", name=quoted(name))
            raise Fault("syntax", message, place, _("a name is one word, of letters and digits"))
        if "\n" in text:
            raise line_break_in_tag(place)
        for _time in range(times):
            self._draft.add_tag(name, str(text), place)

    def _tag_comments(self, value: object) -> None:
        draft, path = self._draft, ("$", "tag_comments")
        comments = expect(value, Object, path)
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
        turns = expect(data.get("moves", []), list, (*path, "moves"))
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
                name: (as_count if name == "number" else as_text)(data[name], (*path, name)).strip()
                for name in TURN_FIELDS
                if data.get(name, "") != ""
            }
            add_turn(self._draft, written, fields, lambda name: (*path, name))
        was_read = len(written.moves) > count
        before, comments = (self._comments(data, key, path) for key in ("before", "comments"))
        if was_read and (before or comments):
            note = written.branch.own_note(count)
            note.before, note.comments = before, comments
        variations = expect(data.get("variations", []), list, (*path, "variations"))
        for index, each in enumerate(variations):
            inner, variation = (*path, "variations", index), WrittenBranch()
            if was_read:
                written.add_variation(variation)
            with going_on(self._draft, variation):
                self._line(self._members(each, LINE_KEYS, inner), variation, inner, depth + 1)


def _twice(key: str) -> Message:
    return _("the key {key} comes twice", key=quoted(key))
