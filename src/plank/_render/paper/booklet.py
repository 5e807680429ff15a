"""Games as a booklet: what goes on its pages. `booklet.typ` lays them out."""

from typing import Literal, TypedDict

from plank._messages.languages import ENGLISH, Language, Locale
from plank._messages.translation import _
from plank._notation.letters import SEATS
from plank._records.game import Game
from plank._records.tag_names import PLAYER_TAGS

from ..scene import Scene, scene_at
from ..steps import result_line, steps, tag_label
from ..svg import lay_out_narrow, lay_out_table
from .typesetting import Document, Paper, figure, printable, typeset

MOST_GAMES = 1000
"""typst lays out a whole document in memory, at a megabyte or more for each game."""

_SHOWN_ELSEWHERE = ("Event", "Result", "Players")


class _Paragraph(TypedDict):
    depth: int
    """0 for the main line, 1 for its variations, and so on."""
    runs: list[tuple[Literal["move", "comment"], str]]


class Booklet:
    """Takes the games one at a time. Without a `language` or a `locale`, each keeps its own."""

    def __init__(self, language: Language | None, locale: Locale | None) -> None:
        self._language = language
        self._locale = locale
        self._entries: list[dict[str, object]] = []
        self._languages: set[Language] = set()

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, game: Game, number: int, at: int | None) -> None:
        """`at` is the move after which the diagram is drawn."""
        language = self._language or game.language
        final = scene_at(game, None, language, locale=self._locale)
        scene = scene_at(game, at, language, numbered=True, locale=self._locale)
        tags = game.tags_in(language)
        elsewhere = set(map(game.tag_name, (*_SHOWN_ELSEWHERE, *PLAYER_TAGS[: game.start.players])))
        names = zip(SEATS, map(game.tag, PLAYER_TAGS[: game.start.players]), strict=False)
        self._languages.add(language)
        self._entries.append(
            {
                "title": scene.say(_("Game {number}", number=number)),
                "event": printable(tags.get("Event", "")),
                "players": [(seat, printable(name)) for seat, name in names if name],
                "tags": [
                    (printable(tag_label(name, self._locale or language)), printable(value))
                    for name, value in tags.items()
                    if name not in elsewhere
                ],
                "paragraphs": _paragraphs(game, language),
                "result": result_line(game, final),
                "closing": list(map(printable, game.main_line.outro)),
                **_diagram(scene),
            }
        )

    def document(self, paper: Paper) -> Document:
        locale = self._locale or (Locale("es") if self._languages == {"es"} else ENGLISH)
        title = _("Plank games").text(locale)
        return typeset("booklet", title, {"games": self._entries}, paper, locale)


def _diagram(scene: Scene) -> dict[str, object]:
    """The hands, and whose move it is, matter only while the game goes on."""
    goes_on = scene.to_move() is not None
    drawing = lay_out_narrow(scene) if goes_on else lay_out_table(scene)
    caption = [scene.last_move(), scene.status() if goes_on else ""]
    return {"diagram": figure(drawing, scene.in_words()), "caption": list(filter(None, caption))}


def _paragraphs(game: Game, language: Language) -> list[_Paragraph]:
    """A variation has paragraphs of its own, and the main line starts one after each comment."""
    paragraphs: list[_Paragraph] = []

    def comments(texts: list[str], depth: int) -> None:
        if texts and paragraphs[-1]["depth"] != depth:
            paragraphs.append({"depth": depth, "runs": []})
        paragraphs[-1]["runs"] += [("comment", printable(text)) for text in texts]

    start, *moves = steps(game, language)
    paragraphs.append({"depth": 0, "runs": []})
    comments(start.after, 0)
    for step in moves:
        last = paragraphs[-1]
        after_comment = not step.depth and any(kind == "comment" for kind, _ in last["runs"][-1:])
        if step.opens or after_comment or step.depth != last["depth"]:
            paragraphs.append({"depth": step.depth, "runs": []})
        comments(step.before, step.depth)
        paragraphs[-1]["runs"].append(("move", step.label))
        comments(step.after, step.depth)
        for closed, texts in enumerate(step.closing, 1):
            comments(texts, step.depth - closed)
    return [paragraph for paragraph in paragraphs if paragraph["runs"]]
