"""The library's games."""

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Literal

from plank._collection import fingerprint, names_in
from plank._formats import NOTATIONS, TextNotation, write_game
from plank._messages import LANGUAGES, Fault, Language, _
from plank._notation import SEATS, is_tag, read_result, winning_side
from plank._records import Branch, Draft, check, english_name, is_same_record, new_game, proper_name
from plank._render import scene_at
from plank._render.documents import game_page
from plank._rules import seats_of

from .editing import Editable, address_of
from .errors import public_errors, require
from .positions import Move, Position, draw_scene, public_position
from .turns import Moves, Turn, comments_of, line_of, turns_of


class Game(Editable):
    """A valid game, which cannot be changed: each edit gives a new one.

    `str` gives it in short notation. `==` is true only of the same object; see `same_as`.
    """

    __slots__ = ()

    def __init__(
        self,
        start: Position,
        moves: Moves = (),
        *,
        tags: Mapping[str, str] | None = None,
        result: str | None = None,
        comments: Iterable[str] = (),
    ) -> None:
        """A record of some moves. A `Turn` among them brings its notes and variations.

        Without `result`, it comes from the board or is "*". `comments` go before the first move.
        """
        pairs = list((tags or {}).items())
        with public_errors():
            for name, value in pairs:
                if not is_tag(name, value):
                    message = _("{name} with this value cannot be a tag", name=repr(name))
                    raise Fault("syntax", message)
            if result is not None and not read_result(result):
                raise Fault("syntax", _("{text} is not a result", text=repr(result)))
            line = line_of(moves, start)
            line.intro = comments_of(comments)
            if not {"Deal", "Position"} & {proper_name(name) for name, _value in pairs}:
                needed = new_game(start._position, {}).tags.items()
                pairs += [pair for pair in needed if pair not in pairs]
            starts = [pair for pair in pairs if english_name(pair[0]) != "Result"]
            if check(Draft(starts, Branch())).start != start._position:
                raise Fault("bad-position", _("the tags give another start than `start`"))
            self._game = check(Draft(pairs, line, read_result(result or "")))

    @property
    def tags(self) -> Mapping[str, str]:
        """In order. Known tags have their usual names, such as "PlayerA"."""
        return MappingProxyType(self._game.tags)

    @property
    def result(self) -> str:
        """Such as "1-0", "1/2-1/2" or "*"."""
        return self._game.result

    @property
    def winners(self) -> tuple[str, ...]:
        """The seats that won, by a line or by resignation: none, one, or a team of two."""
        side = winning_side(self._game.result)
        seats = () if side is None else seats_of(side, self._game.start.players)
        return tuple(SEATS[seat] for seat in seats)

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat. A seat without one has an empty name."""
        return names_in(self._game)

    @property
    def comments(self) -> tuple[str, ...]:
        """Those on the game as a whole: before its first move, and after its result."""
        return (*self._game.opening_comments(), *self._game.main_line.outro)

    @property
    def start(self) -> Position:
        return public_position(self._game.start)

    @property
    def end(self) -> Position:
        return public_position(self._game.end())

    @property
    def moves(self) -> tuple[Move, ...]:
        """The main line."""
        return tuple(map(Move, self._game.main_line.moves))

    def positions(self) -> Iterator[Position]:
        """The start, then the position after each move of the main line."""
        return map(public_position, self._game.start.walk(self._game.main_line.moves))

    def turns(self) -> Iterator[Turn]:
        """The main line, with its notes and variations."""
        return turns_of(self._game.main_line, self._game.start, [])

    def write(self, notation: TextNotation = "short", *, language: Language | None = None) -> str:
        """As `plank convert` gives it, by default in the game's own language.

        CSV has a header, and no variations.
        """
        require("notation", notation, NOTATIONS)
        require("language", language or "en", LANGUAGES)
        with public_errors():
            return write_game(self._game, notation, language or self._game.language).text(1)

    def draw(
        self,
        format: Literal["ascii", "svg", "html"] = "ascii",
        *,
        at: int | str | None = None,
        numbers: bool = False,
        language: Language | None = None,
    ) -> str:
        """As `plank render` gives it. `at` is a move's number or address; 0 is the start."""
        require("format", format, ("ascii", "svg", "html"))
        require("language", language or "en", LANGUAGES)
        with public_errors():
            address = None if at is None else address_of(at)
            scene = scene_at(self._game, address, language or self._game.language, numbers)
        if format != "html":
            return draw_scene(scene, format)
        return game_page(self._game, address, language, numbers)

    def same_as(self, other: "Game", *, moves_only: bool = False) -> bool:
        """Whether two games have the same tags, moves, notes and result, in whatever letters.

        With `moves_only`, as `plank filter --unique` compares them: the same start and main line,
        in any mirror image and on any rows.
        """
        if moves_only:
            return fingerprint(self._game, False) == fingerprint(other._game, False)
        return is_same_record(self._game, other._game)

    def __str__(self) -> str:
        return self.write()

    def __repr__(self) -> str:
        return f"<Game of {len(self._game.main_line.moves)} moves, {self.result}>"
