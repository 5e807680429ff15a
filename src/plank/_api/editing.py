"""The methods of `Game` that give a changed copy of it."""

from collections.abc import Callable, Mapping
from typing import Self

from plank._collection import person
from plank._collection.editing import append_text, moves_in, renamed_tags
from plank._engine.teaching import DEFAULT_HORIZON, MOST_HORIZON, annotate
from plank._messages import LANGUAGES, Language
from plank._notation import GLYPHS, as_glyph
from plank._records import Address, Draft, Game, Spot, copy_of, read_address, requests
from plank._records.editing import rearrange
from plank._rules import Position

from .errors import public_errors, require
from .positions import Axis, Move, mirror_of, public_position
from .turns import Moves, line_of


class Editable:
    """Each method is like an option of `plank edit`, and raises a `PlankError` to refuse.

    `at` is the number of a move in the main line, and 0 is the start; or it is an address such as
    "8v1", for move 8 in variation 1. Moves are either one text in short notation and the game's own
    letters, or a list such as `Game` takes.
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

    def _changed_at(self, at: int | str, change: Callable[[Game, Spot], object]) -> Self:
        return self._changed(lambda game: change(game, game.find(address_of(at))))

    def with_tags(self, tags: Mapping[str, str | None]) -> Self:
        """With these tags set, or removed if None. The other tags and all the notes stay."""
        return self._changed(lambda game: requests.change_tags(game, tags))

    def with_result(self, result: str) -> Self:
        """With a resignation or a draw, or with "*" to let the game go on."""
        return self._changed(lambda game: requests.set_result(game, result))

    def renamed(self, old: str, new: str) -> Self:
        """With a player renamed, in any seat. Capitals and extra spaces in `old` do not count."""
        return self.with_tags(renamed_tags(self._game, {person(old): new}))

    def with_comment(self, at: int | str, text: str) -> Self:
        """With one more comment after a move."""
        return self._changed_at(at, lambda game, spot: requests.add_comment(spot, text))

    def without_comments(self, at: int | str) -> Self:
        """Without the comments on one move."""
        return self._changed_at(at, lambda game, spot: requests.replace_comments(game, spot, ()))

    def with_glyph(self, at: int | str, glyph: str) -> Self:
        """With one of ! ? !! ?? !? ?! on a move, or with none if `glyph` is empty."""
        require("glyph", glyph or "!", GLYPHS)
        return self._changed_at(at, lambda game, spot: requests.set_glyph(spot, as_glyph(glyph)))

    def with_move(self, at: int | str, move: str | Move) -> Self:
        """With one move replaced by another. The later moves stay, and must still be legal."""
        moves = move if isinstance(move, str) else [move]
        return self._with_moves(at, moves, requests.replace_move)

    def with_variation(self, at: int | str, moves: str | Moves) -> Self:
        """With one more line that could replace a move, unless the game already has that line."""
        return self._with_moves(at, moves, requests.add_variation)

    def _with_moves(
        self,
        at: int | str,
        moves: str | Moves,
        request: Callable[[Game, Spot, requests.Moves], object],
    ) -> Self:
        def change(game: Game, spot: Spot) -> None:
            request(game, spot, _as_written(moves, game.start.after(spot.moves_before())))

        return self._changed_at(at, change)

    def without_variation(self, at: int | str) -> Self:
        """Without a variation from this move on, or without a main-line move's only variation."""
        return self._changed_at(at, requests.drop_variation)

    def promoted(self, at: int | str) -> Self:
        """With a variation and the line that it branches from swapped.

        `at` is a move in the variation or, for a main-line move's first variation, that move.
        """
        return self._changed_at(at, requests.promote)

    def truncated(self, at: int | str) -> Self:
        """Without what follows a move in its line, and with the result corrected."""
        return self._changed_at(at, requests.truncate)

    def extended(self, moves: str | Moves) -> Self:
        """An unfinished game, with more moves. As text, they may end with a result."""
        if isinstance(moves, str):
            return self._changed(lambda game: append_text(game, moves))
        return self._changed(lambda game: requests.append(game, _as_written(moves, game.end())))

    def mirrored(self, axis: Axis = "left-right") -> Self:
        """As `plank convert --mirror` gives it. Comments keep their text."""
        return self._changed(lambda game: rearrange(game, mirror_of(axis), None))

    def annotated(
        self,
        horizon: int = DEFAULT_HORIZON,
        *,
        language: Language | None = None,
        diagrams: bool = False,
    ) -> Self:
        """As `plank annotate` gives it. `language` is that of the new comments."""
        require("language", language or "en", LANGUAGES)
        if not 1 <= horizon <= MOST_HORIZON:
            raise ValueError(f"horizon must be from 1 to {MOST_HORIZON}")
        return self._changed(
            lambda game: annotate(game, horizon, language or game.language, diagrams)
        )


def address_of(at: int | str) -> Address:
    return read_address(at) if isinstance(at, str) else Address(at)


def _as_written(moves: str | Moves, start: Position) -> requests.Moves:
    if isinstance(moves, str):
        return moves_in(moves)
    return lambda language: Draft([], line_of(moves, public_position(start)), None, language)
