"""Writing JSON, one game a line. `grammar/game.schema.json` describes it."""

import json
from functools import lru_cache
from itertools import repeat

from plank._messages import Language, harmless_json
from plank._notation import CACHED_MOVES, SEATS
from plank._records import NO_NOTE, Branch, Game, Note
from plank._rules import Move

from ..game_text import Notation
from ..move_fields import MOVE_FIELDS, move_fields
from .quick import VERSION

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_FIELDS = ",".join(f'"{name}":"%s"' for name in MOVE_FIELDS)


def write_json(game: Game, language: Language) -> str:
    # Joined from cached parts, which is several times faster than encoding a dict for each move.
    branch, start = game.main_line, game.start
    before_tags = {name: texts for name, texts in game.tag_comments.items() if texts}
    return harmless_json(
        f'{{"version":{VERSION},"language":"{language}","players":{start.players},'
        f'"tags":{_encode(game.tags_in(language))},'
        + (f'"tag_comments":{_encode(before_tags)},' if before_tags else "")
        + f'"result":"{game.result}",{_line(branch, start.number, start.players, language)}}}\n'
    )


@lru_cache(CACHED_MOVES)
def _move(move: Move, language: Language) -> str:
    # None of these values has anything to escape.
    return (_FIELDS % move_fields(move, language)).replace('"None"', "null")


@lru_cache(64)
def _openings(first: int, count: int, players: int) -> list[str]:
    numbers = range(first, first + count)
    return [f'{{"number":{n},"seat":"{SEATS[(n - 1) % players]}",' for n in numbers]


def _texts(texts: list[str]) -> str:
    return _encode(texts) if texts else "[]"


def _line(branch: Branch, first: int, players: int, language: Language) -> str:
    def notes(mark: str, note: Note, number: int) -> str:
        variations = [f"{{{_line(each, number, players, language)}}}" for each in note.variations]
        return (
            f'"mark":{_encode(mark or None)},"glyph":{_encode(note.glyph or None)},'
            + (f'"before":{_encode(note.before)},' if note.before else "")
            + f'"comments":{_texts(note.comments)},"variations":[{",".join(variations)}]'
        )

    tails = ['"mark":null,"glyph":null,"comments":[],"variations":[]'] * len(branch.moves)
    for index, note in branch.notes.items():
        tails[index] = notes(branch.mark(index), note, first + index)
    if branch.won and len(tails) - 1 not in branch.notes:
        tails[-1] = notes("#", NO_NOTE, 0)
    openings = _openings if len(tails) <= 64 else _openings.__wrapped__
    fields = map(_move, branch.moves, repeat(language))
    parts = zip(openings(first, max(64, len(tails)), players), fields, tails, strict=False)
    moves = [f"{opening}{move},{tail}}}" for opening, move, tail in parts]
    return (
        f'"intro":{_texts(branch.intro)},"moves":[{",".join(moves)}],"outro":{_texts(branch.outro)}'
    )


def write(game: Game, notation: Notation, language: Language, one_line: bool) -> list[str]:
    return [write_json(game, language)]


def placed(parts: list[str], number: int) -> str:
    return parts[0]
