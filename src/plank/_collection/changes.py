"""All that one run of `plank edit` asks for, in the order in which it is done."""

from dataclasses import dataclass, field

from plank._messages.findings import Fault
from plank._notation.moves import Glyph
from plank._notation.results import UNFINISHED
from plank._records import editing, requests
from plank._records.addresses import At
from plank._records.game import Game, Spot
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
    at: At | None = None
    """The move that the fields after this one change, all but `append`."""
    comments: tuple[str, ...] = ()
    glyph: Glyph | None = None
    variations: tuple[str, ...] = ()
    promote: bool = False
    truncate: bool = False
    append: str | None = None
    replacement: str | None = None
    drop_comments: bool = False
    drop_variation: bool = False

    def make(self, game: Game) -> list[Fault]:
        """Change a game in place, and return warnings. Raises a `Fault` to refuse."""
        warnings = []
        if self.append is not None and not self.truncate:
            if self._reopens():
                requests.set_result(game, UNFINISHED)
            warnings += append_text(game, self.append)
        if self.at is not None:
            warnings += self._change_move(game, game.find(self.at))
        tags = self.tags
        if self.append is not None and self._reopens():  # The new moves decide the result.
            tags = {name: game.result if _is_result(name) else tags[name] for name in tags}
        return warnings + requests.change_tags(game, {**renamed_tags(game, self.renames), **tags})

    def _change_move(self, game: Game, spot: Spot) -> list[Fault]:
        warnings = []
        if self.drop_comments:
            requests.replace_comments(game, spot, ())
        if self.drop_variation:
            requests.drop_variation(game, spot)
        if self.replacement is not None:
            if self.truncate:  # The moves that are to go need not stay legal.
                requests.truncate(game, spot)
            warnings += requests.replace_move(game, spot, moves_in(self.replacement))
        added = [requests.add_variation(game, spot, moves_in(text)) for text in self.variations]
        warnings += [each for _last, found in added for each in found]
        if self.promote:
            spot = _promoted(game, added[0][0], spot) if added else requests.promote(game, spot)
        for text in self.comments:
            requests.add_comment(spot, text)
        if self.glyph is not None:
            requests.set_glyph(spot, self.glyph)
        if self.truncate:
            requests.truncate(game, spot)
            if self.append is not None and spot.replaces:
                warnings += requests.extend_variation(game, spot, moves_in(self.append))
            elif self.append is not None:
                editing.reopen(game)
                warnings += append_text(game, self.append)
        return warnings

    def _reopens(self) -> bool:
        return any(_is_result(name) and value == UNFINISHED for name, value in self.tags.items())


def _promoted(game: Game, last: Spot, spot: Spot) -> Spot:
    """Promote the line that ends at `last` until it takes a move's place, and return that place."""
    place = spot.fork()
    while last.replaces and last.branch is not place.branch:
        last = requests.promote(game, last)
    return last.moved(place.address.number - last.address.number)


def _is_result(name: str) -> bool:
    return english_name(name) == "Result"
