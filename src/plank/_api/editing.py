"""The methods of `Game` that give a changed copy of it."""

from collections.abc import Callable, Mapping
from typing import Self

from plank._collection.changes import append_text, moves_in, renamed_tags
from plank._collection.people import person
from plank._engine.teaching.annotation import DEFAULT_HORIZON, annotate
from plank._messages.languages import LANGUAGES, Language
from plank._notation.moves import GLYPHS, as_glyph
from plank._records import requests
from plank._records.draft import Draft
from plank._records.game import Game, copy_of
from plank._records.rearranging import rearrange
from plank._rules.position import Position

from .errors import public_errors, require
from .positions import Axis, mirror_of, public_position
from .turns import Moves, line_of


class Editable:
    """Each method is like an option of `plank edit`, and raises a `PlankError` to refuse.

    `at` is the number of a move in the main line, and 0 is the start. Moves are either one text in
    short notation and the game's own letters, or a list such as `Game` takes.
    """

    __slots__ = ("_game",)
    _game: Game

    @classmethod
    def _of(cls, game: Game) -> Self:
        made = cls.__new__(cls)
        made._game = game
        return made

    def _changed(self, change: Callable[[Game], object]) -> Self:
        game = copy_of(self._game)
        with public_errors():
            change(game)
        return self._of(game)

    def with_tags(self, tags: Mapping[str, str | None]) -> Self:
        """With these tags set, or removed if None. The other tags and all the notes stay."""
        return self._changed(lambda game: requests.change_tags(game, tags))

    def with_result(self, result: str) -> Self:
        """With a resignation or a draw, or with "*" to let the game go on."""
        return self._changed(lambda game: requests.set_result(game, result))

    def renamed(self, old: str, new: str) -> Self:
        """With a player renamed, in any seat. Capitals and extra spaces in `old` do not count."""
        return self.with_tags(renamed_tags(self._game, {person(old): new}))

    def with_comment(self, at: int, text: str) -> Self:
        """With one more comment after a move."""
        return self._changed(lambda game: requests.add_comment(game, at, text))

    def with_glyph(self, at: int, glyph: str) -> Self:
        """With one of ! ? !! ?? !? ?! on a move, or with none if `glyph` is empty."""
        require("glyph", glyph or "!", GLYPHS)
        return self._changed(lambda game: requests.set_glyph(game, at, as_glyph(glyph)))

    def with_variation(self, at: int, moves: str | Moves) -> Self:
        """With one more line that could replace a move."""

        def add(game: Game) -> None:
            before = game.start.after(game.main_line.moves[: requests.move_index(game, at)])
            requests.add_variation(game, at, _as_written(moves, before))

        return self._changed(add)

    def promoted(self, at: int) -> Self:
        """With a move's first variation as the main line, and the old line as a variation."""
        return self._changed(lambda game: requests.promote(game, at))

    def truncated(self, at: int) -> Self:
        """Without what follows a move, and with the result corrected."""
        return self._changed(lambda game: requests.truncate(game, at))

    def extended(self, moves: str | Moves) -> Self:
        """An unfinished game, with more moves. As text, they may end with a result."""
        if isinstance(moves, str):
            return self._changed(lambda game: append_text(game, moves))
        return self._changed(lambda game: requests.append(game, _as_written(moves, game.end())))

    def mirrored(self, axis: Axis = "left-right") -> Self:
        """As `plank convert --mirror` gives it. Comments keep their text."""
        return self._changed(lambda game: rearrange(game, mirror_of(axis), None))

    def annotated(
        self, horizon: int = DEFAULT_HORIZON, *, language: Language | None = None
    ) -> Self:
        """As `plank annotate` gives it. `language` is that of the new comments."""
        require("language", language or "en", LANGUAGES)
        if not 1 <= horizon <= 20:
            raise ValueError("horizon must be from 1 to 20")
        return self._changed(lambda game: annotate(game, horizon, language or game.language))


def _as_written(moves: str | Moves, start: Position) -> requests.Moves:
    if isinstance(moves, str):
        return moves_in(moves)
    return lambda language: Draft([], line_of(moves, public_position(start)), None, language)
