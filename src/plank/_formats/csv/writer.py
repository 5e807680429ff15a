"""Writing CSV, one move a row.

A user's text always stands inside braces or brackets, so no spreadsheet takes it for a formula,
a number or a date, and it comes back exactly.
"""

from plank._messages import Language
from plank._notation import SEATS, write_comment
from plank._records import Game

from ..game_text import Notation
from ..move_fields import MARK_WORDS, MOVE_FIELDS, move_fields
from ..text.writer import write_head
from .cells import guarded, result_in_words
from .headings import COLUMNS

HEADER = ",".join(COLUMNS) + "\n"


def _comments(texts: list[str]) -> str:
    return " ".join(map(write_comment, texts))


def rows_of(game: Game, language: Language) -> list[dict[str, object]]:
    """A game's cells by column, without its variations and without its number in the output."""
    branch, start = game.main_line, game.start
    rows: list[dict[str, object]] = []
    for index, move in enumerate(branch.moves):
        note, mark, number = branch.note(index), branch.mark(index), start.number + index
        rows.append(
            {
                "number": number,
                "seat": SEATS[(number - 1) % start.players],
                **dict(zip(MOVE_FIELDS, move_fields(move, language), strict=True)),
                "mark": mark and MARK_WORDS["en"][mark],
                "glyph": note.glyph,
                "comment": _comments(note.main_line_comments()),
                "before": _comments(note.before),
            }
        )
    rows = rows or [{}]
    rows[0] |= {"tags": " ".join(write_head(game, language)), "intro": _comments(branch.intro)}
    rows[-1] |= {
        "result": result_in_words(game.result, start.players),
        "outro": _comments(branch.outro),
    }
    return rows


def write(game: Game, notation: Notation, language: Language, one_line: bool) -> list[str]:
    """A game's rows, each still lacking its first cell."""
    rows = rows_of(game, language)
    return [",".join(_cell(row.get(name)) for name in COLUMNS) + "\n" for row in rows]


def _cell(value: object) -> str:
    # Not the csv module, which cannot quote just a user's text.
    text = "" if value is None else str(value)
    return '"' + guarded(text).replace('"', '""') + '"' if text.startswith(("{", "[")) else text


def placed(parts: list[str], number: int) -> str:
    """A game's rows under its number in the output, after the header if it is the first."""
    return (HEADER if number == 1 else "") + "".join(f"{number}{row}" for row in parts)
