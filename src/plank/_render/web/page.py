"""A self-contained web page that replays games.

Every board is drawn in advance. The script in `page.js` only shows drawings, and knows no rules.
On paper, or without the script, each game is a numbered diagram and its whole list of moves.
"""

import base64
import hashlib
import json
from html import escape
from importlib.resources import files

from plank._messages.languages import Language, Locale
from plank._messages.safe_text import harmless
from plank._messages.translation import Message, _, ngettext
from plank._notation.letters import SEATS
from plank._notation.results import winning_side
from plank._records.game import Game
from plank._records.tag_names import PLAYER_TAGS
from plank._rules.pieces import seats_of

from ..scene import Scene, scene_at
from ..steps import Tree, result_line, tag_label, title
from ..svg import Drawing, lay_out


class PageData:
    """Remembers the fragments of drawing that it has given, since games share most of them."""

    def __init__(self, numbered: bool) -> None:
        self._numbered = numbered
        self._fragments: dict[str, int] = {}

    def game(self, tree: Tree, number: int, shown: int) -> str:
        """JSON that is safe inside a `script` element. `shown` is the step to open at."""
        drawings = _drawings(tree, self._numbered)
        parts = dict.fromkeys(part for drawing in drawings for part in drawing.parts)
        fresh = [part for part in parts if part not in self._fragments]
        for part in fresh:
            self._fragments[part] = len(self._fragments)
        width = max(drawing.width for drawing in drawings)
        height = max(drawing.height for drawing in drawings)
        lines, signs = _lines(tree)
        steps = [
            {
                "move": step.scene.position.number - 1 if index else 0,
                "line": line,
                "box": f"{(drawing.width - width) // 2} 0 {width} {height}",
                "parts": [self._fragments[part] for part in drawing.parts],
                "words": step.scene.in_words(),
                "comments": list(map(harmless, tree.comments(index))),
                "back": step.previous,
                "forward": tree.forward.get(index),
                "into": tree.into.get(index),
                "out": step.replaces,
            }
            for index, (step, line, drawing) in enumerate(
                zip(tree.steps, lines, drawings, strict=True)
            )
        ]
        data = {
            "number": number,
            "fragments": fresh,
            "signs": signs,
            "steps": steps,
            "shown": shown,
        }
        return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _lines(tree: Tree) -> tuple[list[int], list[str]]:
    """Each step's line, and each line's sign. The main line is 0, and the variations follow."""
    say = tree.steps[0].scene.say
    lines, signs = [0], [say(_("Main line"))]
    for step in tree.steps[1:]:
        if step.opens and step.replaces is not None:
            lines.append(len(signs))
            replaced = tree.steps[step.replaces].label
            signs.append(say(_("Variation: instead of {move}", move=replaced)))
        else:
            lines.append(lines[step.previous])
    return lines, signs


def _drawings(tree: Tree, numbered: bool) -> list[Drawing]:
    """Each step, with room for the rows of every line, so that the first plate never moves."""
    anchors: list[int] = []  # A variation of the first move may give that plate another row.
    above, below = 0, 1
    for index, step in enumerate(tree.steps):
        position = step.scene.position
        inherits = index and tree.steps[step.previous].scene.position.faces
        anchors.append(anchors[step.previous] if inherits else position.top)
        above = max(above, anchors[-1] - position.rows.start)
        below = max(below, position.rows.stop - anchors[-1])

    drawings = []
    numbers: list[dict[int, int]] = []
    for index, (step, anchor) in enumerate(zip(tree.steps, anchors, strict=True)):
        scene = step.scene
        if numbered:
            placed = {scene.last.target: scene.position.number - 1} if scene.last else {}
            numbers.append((numbers[step.previous] if index else {}) | placed)
            scene = scene._replace(numbers=numbers[index])
        drawings.append(lay_out(scene, range(anchor - above, anchor + below)))
    return drawings


_BUTTONS = {
    "first": ("«", _("First")),
    "back": ("‹", _("Back")),
    "forward": ("›", _("Next")),
    "last": ("»", _("Last")),
}
_KEYS = _(
    "Keys: ← → step, ↓ into a variation, ↑ out of it, Esc to the main line, "
    "Home and End, N and P for other games, / to search."
)


def _safe(text: str) -> str:
    return escape(harmless(text))


def _asset(name: str) -> tuple[str, str]:
    """A file's text, and how a content security policy names it."""
    text = files(__package__).joinpath(name).read_text("utf-8")
    return text, f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


class Page:
    """Gives the page a game at a time, and then its end.

    `language` is that of the letters, and `locale` that of the labels. Without a locale the labels
    follow the letters, and without a language those are each game's own.
    """

    def __init__(
        self, language: Language | None, numbered: bool = False, locale: Locale | None = None
    ) -> None:
        self._language, self._locale = language, locale
        self._spoken: Locale | Language = locale or language or "en"
        self._started = False
        self._data = PageData(numbered)

    def game(self, game: Game, number: int, at: int = 0) -> str:
        """`at` is how many main-line moves have been played when the page opens."""
        language = self._language or game.language
        spoken = self._locale or language
        head = ""
        if not self._started:
            self._spoken = spoken
            head = self._head(game.tag("Event"))
        tree = Tree(game, language, self._locale)
        shown = 0
        for _move in range(at):
            shown = tree.forward[shown]
        final = scene_at(game, None, language, numbered=True, locale=self._locale)
        tags = "".join(
            f"<dt>{_safe(tag_label(name, spoken))}</dt><dd>{_safe(value)}</dd>"
            for name, value in game.tags_in(language).items()
        )
        return (
            f'{head}<article lang="{_language_tag(spoken)}">\n'
            f"<header><h2>{_safe(title(game, number, spoken))}</h2>"
            f'<p class="outcome">{_safe(_outcome(game, final))}</p></header>\n'
            f"{_view(final)}\n"
            f'<div class="record"><h3>{_safe(final.say(_("Moves")))}</h3>\n'
            f'<div class="moves">{_move_list(tree)}'
            f'<p class="result">{_safe(result_line(game, final))}</p>'
            f"{_comments(game.main_line.outro)}</div>\n<dl>{tags}</dl></div>\n"
            f'<script type="application/json">{self._data.game(tree, number, shown)}</script>\n'
            "</article>\n"
        )

    def end(self) -> str:
        head = "" if self._started else self._head(None)
        return (
            f"{head}<footer>{self._say(_KEYS)}</footer>\n</main>\n"
            f"<script>{_asset('page.js')[0]}</script>\n</body>\n</html>\n"
        )

    def _say(self, message: Message) -> str:
        return _safe(message.text(self._spoken))

    def _head(self, event: str | None) -> str:
        self._started = True
        (style, style_hash), script_hash = _asset("page.css"), _asset("page.js")[1]
        policy = (
            f"default-src 'none'; img-src data:; style-src {style_hash}; script-src {script_hash}"
        )
        name, search = self._say(_("Plank games")), self._say(_("Search names and results"))
        return (
            f'<!doctype html>\n<html lang="{_language_tag(self._spoken)}">\n<head>\n'
            '<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
            '<link rel="icon" href="data:,">\n'
            f"<title>{_safe(event) if event else name}</title>\n"
            f"<style>{style}</style>\n</head>\n<body>\n"
            '<button type="button" class="opener" aria-controls="games" aria-expanded="false">'
            f"{self._say(_('Games'))}</button>\n"
            f'<aside id="games"><h1>{name}</h1>'
            f'<input type="search" autocomplete="off" placeholder="{search}" aria-label="{search}">'
            f'<p role="status" data-none="{self._say(_("No game matches."))}"></p>'
            "<ol></ol></aside>\n<main>\n"
        )


def _language_tag(locale: Locale | Language) -> str:
    """As HTML spells it: pt-BR for pt_BR."""
    return locale.replace("_", "-")


def _outcome(game: Game, final: Scene) -> str:
    """Such as "1-0 · Ana wins". A player with no name goes by the seat."""
    side = winning_side(game.result)
    if side is None:
        return f"{game.result} · {final.outcome()}"
    seats = seats_of(side, game.start.players)
    names = " & ".join((game.tag(PLAYER_TAGS[seat]) or "").strip() or SEATS[seat] for seat in seats)
    winners = ngettext("{seats} wins", "{seats} win", len(seats), seats=names)
    return f"{game.result} · {final.say(winners)}"


def _view(final: Scene) -> str:
    """The diagram for paper, and the board that the script fills, with its controls."""
    drawing = lay_out(final)
    diagram = drawing.opening_tag(f'class="diagram" aria-label="{_safe(final.in_words())}"')
    board = Drawing(drawing.width, drawing.height, []).opening_tag('class="board" tabindex="-1"')
    buttons = "".join(
        f'<button type="button" data-go="{name}"><span aria-hidden="true">{sign}</span> '
        f"{_safe(final.say(label))}</button>"
        for name, (sign, label) in _BUTTONS.items()
    )
    leave = _safe(final.say(_("Back to the main line")))
    return (
        f'<div class="view">{diagram}{"".join(drawing.parts)}</svg>\n{board}</svg>\n'
        f'<div class="controls"><nav>{buttons}</nav>\n'
        '<div class="line"><span aria-live="polite"></span>'
        f'<button type="button" data-go="main">{leave}</button></div>\n'
        '<div class="now" aria-live="polite"></div></div></div>'
    )


def _comments(texts: list[str]) -> str:
    return "".join(f' <span class="comment">{_safe(text)}</span> ' for text in texts)


def _move_list(tree: Tree) -> str:
    parts = []
    for index, step in enumerate(tree.steps):
        parts.append('<div class="variation">' if step.opens else "")
        parts.append(_comments(step.before))
        parts.append(f'<a data-step="{index}">{_safe(step.label)}</a> ')
        parts.append(_comments(step.after))
        parts += [f"</div>{_comments(texts)}" for texts in step.closing]
    return "".join(parts)
