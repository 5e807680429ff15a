"""Games as a booklet: what goes on its pages. `booklet.typ` lays them out."""

from collections.abc import Sequence

from plank._messages import ENGLISH, Locale, _

from ..article import Article, Block, Diagram
from ..svg import lay_out_narrow, lay_out_table
from . import Paper
from .typesetting import Document, figure, printable, typeset

MOST_GAMES = 1000
"""typst lays out a whole document in memory, at a megabyte or more for each game."""


def booklet(
    articles: Sequence[Article], is_book: bool, subtitle: str, paper: Paper, locale: Locale | None
) -> Document:
    """A book has two columns, with the diagrams among the text.

    Otherwise each game has one diagram, beside its moves.
    """
    languages = {article.final.language for article in articles}
    locale = locale or (Locale("es") if languages == {"es"} else ENGLISH)
    events = {article.event for article in articles} - {""}
    event = events.pop() if len(events) == 1 else ""
    general = _("Plank games").text(locale)
    content = {
        "subtitle": printable(subtitle) or (general if event else ""),
        "is-book": is_book,
        "games": [_game(article, names_event=not event) for article in articles],
    }
    return typeset("booklet", printable(event) or general, content, paper, locale)


def _game(article: Article, names_event: bool) -> dict[str, object]:
    return {
        "title": article.title,
        "event": printable(article.event) if names_event else "",
        "players": [(seat, printable(name)) for seat, name in article.players],
        "tags": [(printable(name), printable(value)) for name, value in article.tags],
        "body": list(map(_block, article.body)),
        "result": printable(article.result),
        "closing": list(map(_block, article.closing)),
    }


def _block(block: Block) -> dict[str, object]:
    if not isinstance(block, Diagram):
        parts = [(kind, printable(text)) for kind, text in block.parts]
        return {"depth": block.depth, "parts": parts}
    # The hands, and whose move it is, matter only while the game goes on.
    scene, goes_on = block.scene, block.scene.to_move() is not None
    drawing = lay_out_narrow(scene) if goes_on else lay_out_table(scene)
    return {
        "depth": block.depth,
        "diagram": figure(drawing, scene.in_words()),
        "caption": block.caption,
        "status": scene.status() if goes_on else "",
    }
