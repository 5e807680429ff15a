"""All that one run of `plank edit` asks for, in the order in which it is done."""

from dataclasses import dataclass, field

from plank._messages.findings import Fault
from plank._notation.moves import Glyph
from plank._notation.results import UNFINISHED
from plank._records import editing, requests
from plank._records.game import Game
from plank._records.tag_names import PLAYER_TAGS, english_name

from .people import names_in, person


def renamed_tags(game: Game, renames: dict[str, str]) -> dict[str, str]:
    """The player tags that change, given the new name of each person who gets one."""
    seats = zip(PLAYER_TAGS, map(person, names_in(game)), strict=False)
    return {tag: renames[who] for tag, who in seats if who and who in renames}


def append_text(game: Game, text: str) -> list[Fault]:
    """Go on with moves in short notation, a result, or both. Returns warnings."""
    if requests.stated_result(text):
        requests.require_unfinished(game)
        requests.set_result(game, text)
        return []
    return requests.append(game, moves_in(text))


def moves_in(text: str) -> requests.Moves:
    from plank._formats.text.parsing import read_moves  # Lark is slow to load.

    return lambda language: read_moves(requests.comment_text(text), language)


@dataclass(frozen=True)
class Changes:
    tags: dict[str, str | None] = field(default_factory=dict)
    """None removes a tag."""
    renames: dict[str, str] = field(default_factory=dict)
    """By person."""
    at: int = 0
    comments: tuple[str, ...] = ()
    glyph: Glyph | None = None
    variations: tuple[str, ...] = ()
    promote: bool = False
    truncate: bool = False
    append: str | None = None

    def make(self, game: Game) -> list[Fault]:
        """Change a game in place, and return warnings. Raises a `Fault` to refuse."""
        warnings = []
        if self.append is not None and not self.truncate:
            if self._reopens():
                requests.set_result(game, UNFINISHED)
            warnings += append_text(game, self.append)
        for text in self.variations:
            warnings += requests.add_variation(game, self.at, moves_in(text))
        if self.promote:
            requests.promote(game, self.at, -len(self.variations))
        for text in self.comments:
            requests.add_comment(game, self.at, text)
        if self.glyph is not None:
            requests.set_glyph(game, self.at, self.glyph)
        if self.truncate:
            requests.truncate(game, self.at)
            if self.append is not None:
                editing.reopen(game)
                warnings += append_text(game, self.append)
        tags = self.tags
        if self.append is not None and self._reopens():  # The new moves decide the result.
            tags = {name: game.result if _is_result(name) else tags[name] for name in tags}
        return warnings + requests.change_tags(game, {**renamed_tags(game, self.renames), **tags})

    def _reopens(self) -> bool:
        return any(_is_result(name) and value == UNFINISHED for name, value in self.tags.items())


def _is_result(name: str) -> bool:
    return english_name(name) == "Result"
