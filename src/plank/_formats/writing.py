"""A game in any notation."""

from typing import NamedTuple

from plank._messages.faults import MAX_DATA_GAME, MAX_DIGITS, MAX_GAME, Fault
from plank._records.game import Game

from .text.writer import write_short, write_words


class Written(NamedTuple):
    """A game's text, except for what depends on its place in the output."""

    parts: list[str]
    is_csv: bool = False

    def text(self, number: int) -> str:
        """As the game with this number in its output, counting from 1."""
        if not self.is_csv:
            return self.parts[0]
        from .csv.writer import numbered

        return numbered(self.parts, number)


def write_game(game: Game, notation: str, language: str, one_line: bool = False) -> Written:
    """Raises `limit` rather than write what could not be read back."""
    first = game.start.number
    if first > 1 and any(
        first + len(branch.moves) > 10**MAX_DIGITS for branch in game.main_line.branches()
    ):
        raise Fault("limit", f"a move number would have more than {MAX_DIGITS} digits")
    limit = MAX_DATA_GAME
    if notation == "json":
        from .json.writer import write_json

        parts = [write_json(game, language)]
    elif notation == "csv":
        from .csv.writer import write_rows

        parts = write_rows(game, language)
    else:
        write = write_words if notation == "words" else write_short
        parts, limit = [write(game, language, one_line)], MAX_GAME
    if sum(map(len, parts)) > limit + len("\n\n"):
        message = f"as {notation}, this game would be longer than the limit of {limit >> 20} MiB"
        raise Fault("limit", message, help="keep it in its own notation, or drop its comments")
    return Written(parts, notation == "csv")


def losses(game: Game, notation: str) -> list[Fault]:
    """Warnings about what a notation cannot hold."""
    if notation != "csv" or not any(note.variations for note in game.main_line.notes.values()):
        return []
    advice = "use --to json to keep them, or --drop variations to say that they may go"
    return [Fault("variations-dropped", "CSV has no place for this game's variations", help=advice)]
