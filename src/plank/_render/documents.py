"""Making documents: games in each format of `plank render`, puzzles, the kit and a wall chart.

A format loads its own modules, so that drawing a board as text starts quickly.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, get_args

from plank._files import Context, Event, Progress
from plank._formats import split_name
from plank._messages import (
    Failure,
    Language,
    Locale,
    Message,
    Notice,
    _,
    letters_of,
    pgettext,
    remark,
)
from plank._records import At, Game, Spot

from .ascii import draw_ascii
from .paper import Paper
from .scene import Scene, scene_at
from .svg import draw_svg

if TYPE_CHECKING:
    from plank._engine.puzzles import Puzzle

    from .article import Article
    from .reports.standings import Table

Form = Literal["ascii", "svg", "html", "png", "gif", "pdf", "markdown"]
Picture = Literal["svg", "png"]
FORMS: tuple[Form, ...] = get_args(Form)
PICTURES: tuple[Picture, ...] = get_args(Picture)
"""The formats that hold one position."""

PNG_WIDTH, GIF_WIDTH, DELAY = 1000, 600, 1.0

Piece = str | bytes | Notice
"""A part of a document, or something to say about it."""


class Chosen(NamedTuple):
    game: Game
    number: int


class Attachment(NamedTuple):
    """A picture that belongs beside the output."""

    path: str
    data: bytes


class Rendering(NamedTuple):
    form: Form
    at: tuple[At, ...]
    language: Language | None
    """Of the letters. None is each game's own."""
    numbers: bool
    width: int | None
    delay: float | None
    paper: Paper | None
    pictures: Picture | None
    """What the diagrams of Markdown are, if not text."""
    show: Callable[[Event], object]
    """Takes remarks and progress."""
    locale: Locale | None = None
    colours: bool = False
    path: str = ""
    subtitle: str = ""

    @property
    def first_at(self) -> At | None:
        return self.at[0] if self.at else None

    @property
    def is_numbered(self) -> bool:
        """Whether each position needs a file of its own."""
        return self.form in PICTURES and len(self.at) > 1

    def choose(self, game: Game, context: Context) -> Chosen:
        """A task. Raises `no-such-move` if the game lacks a position that is asked for."""
        if self.form == "html":
            from .web.page import opening_move

            game.find(opening_move(game, self.first_at))
        else:
            for at in self.at:
                game.find(at)
        return Chosen(game, context.number)

    def pieces(self, games: Iterable[Chosen]) -> Iterator[Piece | Attachment]:
        """The output, as it becomes ready. There is none if there is no game."""
        if self.form == "ascii":
            boards = (
                draw_ascii(self._scene(game, at), self.colours)
                for game, _number in games
                for at in self.at or [None]
            )
            yield from (f"\n{board}" if index else board for index, board in enumerate(boards))
        elif self.form == "html":
            yield from self._page(games)
        elif self.form == "markdown":
            yield from self._markdown(games)
        elif self.form == "pdf":
            yield from self._booklet(games)
        else:
            for game, _number in self.first(games):
                if self.form == "gif":
                    yield self._gif(game)
                else:
                    yield self._picture(self.form, self._scene(game, self.first_at))

    def first(self, games: Iterable[Chosen]) -> list[Chosen]:
        """For a picture, which holds only one game. The others are still checked."""
        games = iter(games)
        first = next(games, None)
        if others := sum(1 for _game in games):
            message = _("drew the first of {total} games; --game N picks another", total=others + 1)
            self.show(remark(message))
        return [first] if first else []

    def empty_page(self) -> str:
        from .web.page import Page

        return Page(self.language, self.numbers, self.locale).end()

    def _scene(self, game: Game, at: At | None) -> Scene:
        return scene_at(game, at, self.language or game.language, self.numbers, self.locale)

    def _picture(self, form: Picture, scene: Scene) -> bytes:
        if form == "svg":
            return draw_svg(scene).encode()
        from .paper.pictures import draw_png

        return draw_png(scene, self.width or PNG_WIDTH)

    def _gif(self, game: Game) -> bytes:
        """Every move up to one position, or else just the positions that are asked for."""
        from .paper.pictures import draw_gif, most_frames

        width, frames = self.width or GIF_WIDTH, list(self.at)
        if len(frames) < 2:
            frames = [0, *_addresses(game.find(self.first_at))]
        if len(frames) - 1 > most_frames(width):
            raise Failure(
                _(
                    "a gif of this width can have at most {most} moves; stop it sooner with --at",
                    most=most_frames(width),
                )
            )

        def progress(done: int) -> None:
            self.show(Progress(done, len(frames), pgettext("progress", "frames")))

        progress(0)
        return draw_gif(
            [self._scene(game, at) for at in frames], width, self.delay or DELAY, progress
        )

    def _page(self, games: Iterable[Chosen]) -> Iterator[str]:
        from .web.page import Page

        page, is_empty = Page(self.language, self.numbers, self.locale), True
        for game, number in games:
            yield page.game(game, number, self.first_at)
            is_empty = False
        if not is_empty:
            yield page.end()

    def _article(self, chosen: Chosen, numbered: bool) -> "Article":
        from .article import article_of

        letters = self.language or chosen.game.language
        return article_of(*chosen, self.at, letters, numbered, self.locale)

    def _markdown(self, games: Iterable[Chosen]) -> Iterator[str | Attachment]:
        """Each new event has a title of its own."""
        from .article import heading, markdown

        event = None
        for chosen in games:
            article, paths = self._article(chosen, self.numbers), {}
            if self.pictures:
                stem = f"{split_name(self.path)[0]}-{chosen.number}"
                scenes = {diagram.address: diagram.scene for diagram in article.diagrams()}
                for address, scene in scenes.items():
                    paths[address] = os.path.basename(path := f"{stem}-{address}.{self.pictures}")
                    yield Attachment(path, self._picture(self.pictures, scene))
            if event is not None:
                yield "\n"
            if article.event != event:
                event = article.event
                title = event or article.final.say(_("Plank games"))
                yield heading(1, f"{title}: {self.subtitle}" if self.subtitle else title) + "\n"
            yield markdown(article, paths)

    def _booklet(self, games: Iterable[Chosen]) -> Iterator[Piece]:
        from .article import has_diagram_signs
        from .paper.booklet import MOST_GAMES, booklet

        articles: list[Article] = []
        is_book = len(self.at) > 1
        for chosen in games:
            if len(articles) == MOST_GAMES:
                raise Failure(
                    _(
                        "a booklet can have at most {most} games; choose some with `plank filter`",
                        most=MOST_GAMES,
                    )
                )
            articles.append(self._article(chosen, numbered=True))
            is_book = is_book or has_diagram_signs(chosen.game)
        if articles:
            paper = self.paper or "a4"
            yield from booklet(articles, is_book, self.subtitle, paper, self.locale).pieces()


def _addresses(spot: Spot) -> list[At]:
    """Of every move from the start of the game to this one."""
    earlier = _addresses(spot.replaces)[:-1] if spot.replaces else []
    return [*earlier, *(spot.moved(by).address for by in range(-spot.ply, 1))]


def game_page(game: Game, at: At | None, language: Language | None, numbers: bool) -> str:
    """A web page of one game."""
    from .web.page import Page

    page = Page(language, numbers)
    return page.game(game, 1, at) + page.end()


def puzzle_document(
    puzzles: "Sequence[Puzzle]",
    paper: Paper | None,
    locale: Locale | None,
    seed: int | None,
    seconds: float,
) -> Iterator[Piece]:
    """A worksheet or, with no paper, a web page. It keeps to one set of letters."""
    if not puzzles:
        return
    locale = locale or Locale(puzzles[0].language)
    language = letters_of(locale) or "en"
    if paper:
        from .paper.worksheet import worksheet

        yield from worksheet(puzzles, seed, language, locale, paper).pieces()
    else:
        from .web.puzzle_page import puzzle_page

        yield from puzzle_page(puzzles, language, locale, seconds)


def kit_document(paper: Paper, locale: Locale) -> Iterator[Piece]:
    from .paper.kit import kit

    return kit(letters_of(locale) or "en", locale, paper).pieces()


def wall_document(
    table: "Table", event: str, notes: Iterable[Message], paper: Paper | None, locale: Locale | None
) -> Iterable[Piece]:
    """A tournament's table as a PDF or, with no paper, a web page."""
    from .wall import wall_of, wall_page, wall_pdf

    wall = wall_of(table, event, notes, locale)
    return wall_pdf(wall, paper).pieces() if paper else [wall_page(wall)]
