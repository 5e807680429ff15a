"""Converting games: another notation or language, with parts left out or the table mirrored."""

from dataclasses import dataclass
from typing import Literal

from plank._formats import Notation, Written, losses, write_game
from plank._messages import Language
from plank._records import Game, editing
from plank._records.editing import Renumbering, rearrange
from plank._rules import Symmetry

from .reading import Context

Droppable = Literal["comments", "variations", "tags"]
Mirror = Literal["left-right", "top-bottom"]


@dataclass(frozen=True)
class Conversion:
    """The task of `plank convert`."""

    notation: Notation
    language: Language
    drop: tuple[Droppable, ...]
    one_line: bool
    mirrors: tuple[Mirror, ...]
    rows: Renumbering | None

    def __call__(self, game: Game, context: Context) -> Written:
        if "variations" in self.drop:
            editing.drop_variations(game)
        if "tags" in self.drop:
            editing.drop_tags(game)
        if "comments" in self.drop:
            editing.drop_comments(game)
        if self.one_line:
            editing.join_comment_lines(game)
        if self.mirrors or self.rows:
            mirror = Symmetry("left-right" in self.mirrors, "top-bottom" in self.mirrors)
            context.warnings.extend(rearrange(game, mirror, self.rows))
        context.warnings.extend(losses(game, self.notation))
        return write_game(game, self.notation, self.language, self.one_line)
