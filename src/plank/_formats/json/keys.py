"""The keys of format version 1, which `grammar/game.schema.json` describes."""

from ..move_fields import TURN_FIELDS

VERSION = 1

LINE_KEYS = frozenset({"intro", "moves", "outro"})
GAME_KEYS = LINE_KEYS | {"version", "language", "players", "tags", "tag_comments", "result"}
MOVE_KEYS = frozenset({*TURN_FIELDS, "before", "comments", "variations"})
