"""A self-contained web page that replays games.

Every board is drawn here. The script in `page.js` only shows drawings, and knows no rules.
"""

import base64
import hashlib
import json
from html import escape
from importlib.resources import files

from plank._messages.languages import Language, Locale
from plank._messages.safe_text import harmless
from plank._messages.translation import _
from plank._records.game import Game

from .steps import Tree, title
from .svg import lay_out

_BUTTONS = {
    "first": ("«", _("First")),
    "back": ("‹", _("Back")),
    "forward": ("›", _("Next")),
    "last": ("»", _("Last")),
}


def _safe(text: str) -> str:
    return escape(harmless(text))


def _asset(name: str) -> tuple[str, str]:
    """A file's text, and how a content security policy names it."""
    text = files(__package__).joinpath(name).read_text("utf-8")
    return text, f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


class Page:
    """Gives the page a game at a time, and then its end."""

    def __init__(
        self, language: Language | None, numbered: bool = False, locale: Locale | None = None
    ) -> None:
        self._locale = locale
        self._chosen = language
        self._language: Language = language or "en"
        self._numbered = numbered
        self._started = False
        self._fragments: dict[str, int] = {}

    def game(self, game: Game, number: int, at: int = 0) -> str:
        """`at` is how many main-line moves have been played when the page opens."""
        language = self._chosen or game.language
        head = ""
        if not self._started:
            self._language = language
            head = self._head(game.tags.get("Event"))
        tree = Tree(game, language, self._locale)
        shown = 0
        for _move in range(at):
            shown = tree.forward[shown]
        final = tree.steps[tree.last].scene
        drawing = lay_out(final)
        tags = "".join(
            f"<dt>{_safe(name)}</dt><dd>{_safe(value)}</dd>"
            for name, value in game.tags_in(language).items()
        )
        buttons = "".join(
            f'<button type="button" data-go="{name}"><span aria-hidden="true">{sign}</span> '
            f"{label.text(language)}</button>"
            for name, (sign, label) in _BUTTONS.items()
        )
        result = f"{_('Result').text(language)}: {game.result} ({final.outcome()})"
        label = f'class="board" aria-label="{_safe(final.in_words())}"'
        return (
            f'{head}<article lang="{language}">\n<h2>{_safe(title(game, number, language))}</h2>\n'
            f'<div class="view">{drawing.opening_tag(label)}{"".join(drawing.parts)}</svg>\n'
            f'<nav>{buttons}</nav>\n<div class="now" aria-live="polite"></div></div>\n'
            f'<div class="record"><h3>{_("Moves").text(language)}</h3>\n'
            f'<div class="moves">{_move_list(tree)}<p class="result">{_safe(result)}</p>'
            f"{_comments(game.main_line.outro)}</div>\n<dl>{tags}</dl></div>\n"
            f'<script type="application/json">{self._data(tree, shown)}</script>\n</article>\n'
        )

    def end(self) -> str:
        head = "" if self._started else self._head(None)
        keys = _(
            "Keys: ← → step, ↓ into a variation, ↑ out of it, "
            "Home and End, N and P for other games."
        ).text(self._language)
        script = _asset("page.js")[0]
        return (
            f"{head}</main>\n<footer>{keys}</footer>\n<script>{script}</script>\n</body>\n</html>\n"
        )

    def _head(self, event: str | None) -> str:
        self._started = True
        language = self._language
        (style, style_hash), script_hash = _asset("page.css"), _asset("page.js")[1]
        policy = (
            f"default-src 'none'; img-src data:; style-src {style_hash}; script-src {script_hash}"
        )
        return (
            f'<!doctype html>\n<html lang="{language}">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
            f'<link rel="icon" href="data:,">\n'
            f"<title>{_safe(event or _('Plank games').text(language))}</title>\n"
            f"<style>{style}</style>\n</head>\n<body>\n"
            f"<header><h1>{_('Plank games').text(language)}</h1>"
            f'<select hidden aria-label="{_("Game").text(language)}"></select>'
            "</header>\n<main>\n"
        )

    def _data(self, tree: Tree, shown: int) -> str:
        """The steps, and the fragments of drawing that no earlier game has given."""
        frame = tree.steps[tree.last].scene.position.rows
        fresh, steps = [], []
        numbers: list[dict[int, int]] = []
        for index, step in enumerate(tree.steps):
            scene = step.scene
            if self._numbered:
                placed = {scene.last.target: scene.position.number - 1} if scene.last else {}
                numbers.append((numbers[step.previous] if index else {}) | placed)
                scene = scene._replace(numbers=numbers[index])
            drawing = lay_out(scene, frame)
            for part in drawing.parts:
                if part not in self._fragments:
                    self._fragments[part] = len(self._fragments)
                    fresh.append(part)
            steps.append(
                {
                    "box": f"0 0 {drawing.width} {drawing.height}",
                    "parts": [self._fragments[part] for part in drawing.parts],
                    "words": scene.in_words(),
                    "comments": list(map(harmless, tree.comments(index))),
                    "back": step.previous,
                    "forward": tree.forward.get(index),
                    "into": tree.into.get(index),
                    "out": step.replaces,
                }
            )
        data = {"fragments": fresh, "steps": steps, "shown": shown}
        return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _comments(texts: list[str]) -> str:
    return "".join(f' <span class="comment">{_safe(text)}</span> ' for text in texts)


def _move_list(tree: Tree) -> str:
    parts = []
    for index, step in enumerate(tree.steps):
        parts.append('<div class="variation">' if step.opens else "")
        parts.append(_comments(step.before))
        parts.append(f'<button type="button" data-step="{index}">{_safe(step.label)}</button> ')
        parts.append(_comments(step.after))
        parts += [f"</div>{_comments(texts)}" for texts in step.closing]
    return "".join(parts)
