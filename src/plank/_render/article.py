"""A game as an article, with text and diagrams in turn, and that article in Markdown.

The PDF and Markdown both show this.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple
from urllib.parse import quote

from plank._engine.teaching import unsigned
from plank._messages import Language, Locale, _, harmless_line
from plank._notation import DIAGRAM_SIGN, SEATS, asks_for_diagram
from plank._records import PLAYER_TAGS, Address, At, Game

from .ascii import draw_ascii
from .scene import Scene, scene_at
from .steps import Step, result_line, steps, tag_label

_SHOWN_ELSEWHERE = ("Event", "Result", "Players")
_WRAPPED = r"(?<=.{50})\n(?=\S)"
"""A line break that is there only because the author's line was full."""


class Paragraph(NamedTuple):
    depth: int
    """0 for the main line, 1 for its variations, and so on."""
    parts: list[tuple[Literal["move", "comment"], str]]


class Diagram(NamedTuple):
    depth: int
    scene: Scene
    address: Address
    caption: str
    """Such as "After 4. Wa11??"."""


Block = Paragraph | Diagram


class Article(NamedTuple):
    """The users' text in it is as they wrote it, and not yet harmless."""

    number: int
    title: str
    """Such as "Game 2"."""
    event: str
    players: list[tuple[str, str]]
    """Each seat that has a name, and the name."""
    tags: list[tuple[str, str]]
    body: list[Block]
    result: str
    closing: list[Block]
    """What follows the result."""
    final: Scene

    def diagrams(self) -> list[Diagram]:
        return [block for block in self.body + self.closing if isinstance(block, Diagram)]


def has_diagram_signs(game: Game) -> bool:
    return any(map(asks_for_diagram, game.comment_lists()))


def article_of(
    game: Game,
    number: int,
    at: Sequence[At],
    language: Language,
    numbered: bool,
    locale: Locale | None,
) -> Article:
    """It has a diagram at each `[#]` and after each move in `at`, or else at the end."""
    unasked = [] if has_diagram_signs(game) else [None]
    spots = [game.find(each) for each in at or unasked]
    wanted = {spot.address if spot.ply >= 0 else Address(0) for spot in spots}
    text = _Text(game, list(steps(game, language, locale=locale, diagram_signs=True)), numbered)
    final = scene_at(game, None, language, locale=locale)
    seats = PLAYER_TAGS[: game.start.players]
    elsewhere = set(map(game.tag_name, (*_SHOWN_ELSEWHERE, *seats)))
    return Article(
        number,
        final.say(_("Game {number}", number=number)),
        " ".join((game.tag("Event") or "").split()),
        [(seat, name) for seat, name in zip(SEATS, map(game.tag, seats), strict=False) if name],
        [
            (tag_label(name, locale or language), value)
            for name, value in game.tags_in(language).items()
            if name not in elsewhere
        ],
        text.body(wanted),
        result_line(game, final),
        text.closing(),
        final,
    )


class _Text:
    """A variation has paragraphs of its own, and the main line starts one after each comment."""

    def __init__(self, game: Game, steps: list[Step], numbered: bool) -> None:
        self._game, self._steps, self._numbered = game, steps, numbered
        self._blocks: list[Block] = []
        self._drawn: set[Address] = set()

    def body(self, wanted: set[Address]) -> list[Block]:
        """A `[#]` shows the position where it stands: after a variation, that is back outside."""
        for index, step in enumerate(self._steps):
            parts = self._paragraph(step.depth).parts
            if step.opens or (parts and parts[-1][0] == "comment" and not step.depth):
                self._blocks.append(Paragraph(step.depth, []))
            self._comments(step.before, self._steps[step.previous], step.depth)
            if index:
                self._paragraph(step.depth).parts.append(("move", step.label))
            self._comments(step.after, step, step.depth)
            if step.address in wanted and step.address not in self._drawn:
                self._diagram(step, step.depth)
            outer = step
            for texts in step.closing:
                outer = self._steps[outer.replaces or 0]
                self._comments(texts, outer, outer.depth)
        return self._taken()

    def closing(self) -> list[Block]:
        last = next(step for step in reversed(self._steps) if not step.depth)
        self._comments(self._game.main_line.outro, last, 0)
        return self._taken()

    def _taken(self) -> list[Block]:
        blocks, self._blocks = self._blocks, []
        return [block for block in blocks if isinstance(block, Diagram) or block.parts]

    def _paragraph(self, depth: int) -> Paragraph:
        """The last one, if it can go on."""
        last = self._blocks[-1] if self._blocks else None
        if not isinstance(last, Paragraph) or last.depth != depth:
            self._blocks.append(last := Paragraph(depth, []))
        return last

    def _comments(self, comments: list[str], shown: Step, depth: int) -> None:
        for comment in comments:
            pieces = unsigned(comment, self._game.start.players).split(DIAGRAM_SIGN)
            for signs, piece in enumerate(pieces):
                if signs:
                    self._diagram(shown, depth)
                for breaks, line in enumerate(re.sub(_WRAPPED, " ", piece).split("\n")):
                    if line.strip():
                        self._blocks += [Paragraph(depth, [])] if breaks else []
                        self._paragraph(depth).parts.append(("comment", line.strip()))

    def _diagram(self, step: Step, depth: int) -> None:
        self._drawn.add(step.address)
        scene = step.scene
        if self._numbered:
            numbers = scene_at(self._game, step.address, scene.language, numbered=True).numbers
            scene = scene._replace(numbers=numbers)
        if scene.last is None:
            caption = step.label
        elif step.depth:
            caption = scene.say(_("Variation, after {move}", move=step.label))
        else:
            caption = scene.say(_("After {move}", move=step.label))
        if (diagram := Diagram(depth, scene, step.address, caption)) not in self._blocks[-1:]:
            self._blocks.append(diagram)


_DEEPEST_QUOTE = 8
_MARKUP = r"[\\`*_\[\]<>&|~#${}@]|(?<={)%|:(?=\S)|(?<=www)\.|^[-+=:]|^[0-9]+[.)]"
"""What CommonMark, GitHub or a blog's templates could take for more than text."""


def heading(level: int, text: str) -> str:
    return f"{'#' * level} {_escaped(text)}\n"


def markdown(article: Article, pictures: Mapping[Address, str]) -> str:
    """Under a heading of the second level. `pictures` names the diagrams' files, if any."""
    names = " – ".join(f"{name.strip()} ({seat})" for seat, name in article.players)
    tags = " · ".join(f"{name}: {value}" for name, value in article.tags)
    parts = [
        heading(2, f"{article.title}: {names}" if names else article.title),
        *([f"{_escaped(tags)}\n"] if tags else []),
        *(_block(block, pictures) for block in article.body),
        f"**{_escaped(article.result)}**\n",
        *(_block(block, pictures) for block in article.closing),
    ]
    return "\n".join(parts)


def _escaped(text: str) -> str:
    """Text that stays text, at the start of a line or within one."""
    return re.sub(
        _MARKUP, lambda found: f"{found[0][:-1]}\\{found[0][-1]}", harmless_line(text).strip()
    )


def _block(block: Block, pictures: Mapping[Address, str]) -> str:
    """A variation is a quotation, with its moves in italics where the main line's are bold."""
    if isinstance(block, Diagram):
        lines = list(_diagram(block, pictures))
    else:
        stars = "*" if block.depth else "**"
        parts = (
            f"{stars}{text}{stars}" if kind == "move" else _escaped(text)
            for kind, text in block.parts
        )
        lines = [" ".join(parts)]
    margin = "> " * min(block.depth, _DEEPEST_QUOTE)
    return "".join(f"{margin}{line}".rstrip() + "\n" for line in lines)


def _diagram(diagram: Diagram, pictures: Mapping[Address, str]) -> Iterator[str]:
    if pictures:
        link = quote(pictures[diagram.address], safe="", errors="surrogateescape")
        yield f"![{_escaped(diagram.scene.in_words())}]({link})"
    else:  # No line of a board can start with a user's text, and so end the fence.
        yield from ("```text", *draw_ascii(diagram.scene).splitlines(), "```")
    yield from ("", f"*{diagram.caption}*")
