"""Writing a game in any notation, and an invalid one as it was typed."""

import re
from collections.abc import Collection, Iterable
from typing import BinaryIO, NamedTuple

from plank._messages import Fault, Language, _
from plank._notation import check_digits
from plank._notation.lookalikes import bare
from plank._notation.tokens import common
from plank._records import Game, in_spanish

from .game_text import GameText, Notation
from .table import FORMATS, document_writer_of, writer_of


class Written(NamedTuple):
    """A game's text, except for what depends on its place in the output."""

    parts: list[str]
    notation: Notation = "short"

    def text(self, number: int) -> str:
        """As the game with this number in its output, counting from 1."""
        return writer_of(self.notation).placed(self.parts, number)


def write_game(
    game: Game, notation: Notation, language: Language, one_line: bool = False
) -> Written:
    """Raises `limit` rather than write what could not be read back."""
    for branch in game.main_line.branches():
        check_digits(game.start, branch.moves)
    parts = writer_of(notation).write(game, notation, language, one_line)
    limit = FORMATS[notation].limit
    if sum(map(len, parts)) > limit + len("\n\n"):
        message = _(
            "as {notation}, this game would be longer than the limit of {limit} MiB",
            notation=notation,
            limit=limit >> 20,
        )
        raise Fault("limit", message, help=_("keep it in its own notation, or drop its comments"))
    return Written(parts, notation)


def translate_tags(game: Game, notation: Notation, keep: Collection[str] = ()) -> None:
    """Give the tags that plank made up their Spanish names, unless scripts will look for them."""
    if not FORMATS[notation].is_for_scripts:
        game.tags = in_spanish(game.tags, keep)


def pack(games: Iterable[Written], notation: Notation, file: BinaryIO) -> None:
    """Make one file of games in a format that is not text. Raises `limit` if they do not fit."""
    document_writer_of(notation).pack((game.parts for game in games), file)


def losses(game: Game, notation: Notation) -> list[Fault]:
    """Warnings about what a notation cannot hold."""
    notes = game.main_line.notes.values()
    if FORMATS[notation].holds_variations or not any(note.variations for note in notes):
        return []
    name = FORMATS[notation].title or notation
    message = _("{notation} has no place for this game's variations", notation=name)
    advice = _(
        "write a .plank or .json file to keep them; "
        "`plank convert --drop variations` leaves them out with no warning"
    )
    return [Fault("variations-dropped", message, help=advice)]


class Rejects:
    """Invalid games as they were written, set out so that they can be fixed and read again."""

    def __init__(self) -> None:
        self._header = ""
        self._open = False
        self.kinds: set[str] = set()
        """More than one cannot be read back from one file."""

    def text(self, game_text: GameText) -> str:
        text = game_text.text.strip("\n")
        if not text:
            return ""
        row = FORMATS[game_text.format]
        self.kinds.add("sheet" if row.is_sheet else row.folder)
        if self._open and not text.startswith(("[", "1.")):
            text = f"*\n\n{text}"  # Or it would go on with the game before, which has no result.
        has_result = re.search(rf"{common.RESULT}\s*$", bare(text)[-99:])
        self._open = row.is_notation and len(self.kinds) == 1 and not has_result
        if header := game_text.details.header:
            text = ("" if header == self._header else header) + text.replace("\r", "\n")
            self._header = header
        return text + ("\n\n" if row.is_notation or row.is_drawn else "\n")
