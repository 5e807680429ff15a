"""A game as the series of things to look at, in the order of its record."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from plank._files import Context
from plank._messages import Language, Locale, _, harmless_line, pgettext
from plank._notation import UNFINISHED, short_move, without_diagram_signs
from plank._records import PLAYER_TAGS, Address, At, Branch, Game
from plank._rules import Move, Position

from .scene import Scene

_TAG_LABELS = {
    label.template: label
    for label in (
        pgettext("the name of a tag", "Deal"),
        pgettext("the name of a tag", "Position"),
        pgettext("the name of a tag", "Players"),
        pgettext("the name of a tag", "PlayerA"),
        pgettext("the name of a tag", "PlayerB"),
        pgettext("the name of a tag", "PlayerC"),
        pgettext("the name of a tag", "PlayerD"),
        pgettext("the name of a tag", "Event"),
        pgettext("the name of a tag", "Site"),
        pgettext("the name of a tag", "Date"),
        pgettext("the name of a tag", "Round"),
        pgettext("the name of a tag", "Annotator"),
        pgettext("the name of a tag", "Termination"),
        pgettext("the name of a tag", "Result"),
    )
}


class Step(NamedTuple):
    """The start of the game, or one move. Steps refer to each other by their indexes."""

    scene: Scene
    label: str
    """Such as `3. Ra12+`."""
    before: list[str]
    after: list[str]
    previous: int = 0
    depth: int = 0
    replaces: int | None = None
    """In a variation, the move that it branches from."""
    opens: bool = False
    """Whether it is the first move of a variation."""
    closing: tuple[list[str], ...] = ()
    """For each variation that ends here, innermost first, the comments after it."""
    address: Address = Address(0)


def steps(
    game: Game,
    language: Language,
    variations: bool = True,
    locale: Locale | None = None,
    diagram_signs: bool = False,
) -> Iterator[Step]:
    """`language` gives the letters, and the labels too unless there is a `locale`.

    The comments lose their `[#]`, unless `diagram_signs` is true.
    """
    indexes, lines, termination = count(1), count(), game.tag("Termination")
    shown = list[str] if diagram_signs else without_diagram_signs

    def scene(position: Position, move: Move | None, ends_game: bool) -> Scene:
        result = game.result if ends_game else UNFINISHED
        return Scene(position, language, move, result, locale=locale, termination=termination)

    def walk(
        branch: Branch, position: Position, previous: int, owner: int | None, depth: int
    ) -> Iterator[Step]:
        line = next(lines)
        for index, move in enumerate(branch.moves):
            note, own = branch.note(index), next(indexes)
            after, opens = position.play(move), depth > 0 and index == 0
            ends_game = depth == 0 and index == len(branch.moves) - 1
            yield Step(
                scene(after, move, ends_game),
                f"{position.number}. {short_move(move, language)}{branch.suffix(index)}",
                shown((branch.intro if opens else []) + note.before),
                shown(note.comments if variations else note.main_line_comments()),
                previous,
                depth,
                owner,
                opens,
                address=Address(position.number, line),
            )
            for variation in note.variations if variations else ():
                *inner, last = walk(variation, position, previous, own, depth + 1)
                yield from inner
                yield last._replace(closing=(*last.closing, shown(variation.outro)))
            position, previous = after, own

    opening = shown(game.opening_comments())
    start = scene(game.start, None, not game.main_line.moves)
    yield Step(start, start.say(_("Start")), [], opening)
    yield from walk(game.main_line, game.start, 0, None, 0)


class Tree:
    """All of a game's steps, and the ways between them."""

    def __init__(self, game: Game, language: Language, locale: Locale | None = None) -> None:
        self.steps = list(steps(game, language, locale=locale))
        self._game = game
        self.forward: dict[int, int] = {}
        self.into: dict[int, int] = {}
        """From a move to its first variation, and from each variation to the next."""
        latest: dict[int, int] = {}
        for index, step in enumerate(self.steps[1:], 1):
            if step.opens and step.replaces is not None:
                tail = latest.get(step.replaces, step.replaces)
                while tail in self.into:  # Past the variations of a variation's first move.
                    tail = self.into[tail]
                self.into[tail] = latest[step.replaces] = index
            else:
                self.forward[step.previous] = index
        self.last = self.end_of(0)
        self.outro = without_diagram_signs(game.main_line.outro)
        """The comments after the result."""

    def index_of(self, at: At | None) -> int:
        """The step of a move, as `Game.find` takes it. Raises `no-such-move`."""
        address = self._game.find(at).address
        return next((index for index, step in enumerate(self.steps) if step.address == address), 0)

    def end_of(self, index: int) -> int:
        while index in self.forward:
            index = self.forward[index]
        return index

    def comments(self, index: int) -> list[str]:
        step = self.steps[index]
        closing = [text for texts in step.closing for text in texts]
        return step.before + step.after + closing + (self.outro if index == self.last else [])


def title(game: Game, number: int, locale: Locale | Language | None) -> str:
    """Such as "Game 2: Club night, Ana - Luis". Partners are named together."""
    step = 2 if game.start.players == 4 else 4
    teams = ([game.tag(tag) for tag in PLAYER_TAGS[seat::step]] for seat in range(step))
    names = " - ".join(filter(None, (" & ".join(filter(None, team)) for team in teams)))
    details = ", ".join(filter(None, [game.tag("Event"), names]))
    return _("Game {number}", number=number).text(locale) + (f": {details}" if details else "")


def file_and_title(locale: Locale | None, game: Game, context: Context) -> str:
    """Such as "club.plank, Game 2: Ana - Luis"."""
    return f"{harmless_line(context.file)}, {title(game, context.number, locale or game.language)}"


def tag_label(name: str, locale: Locale | Language | None) -> str:
    """What a reader calls a tag. A user's own tag keeps its name."""
    return _TAG_LABELS[name].text(locale) if name in _TAG_LABELS else name


def result_line(game: Game, final: Scene) -> str:
    """Such as "Result: 1-0 (A wins by resignation)"."""
    return final.say(_("Result: {result} ({outcome})", result=game.result, outcome=final.outcome()))
