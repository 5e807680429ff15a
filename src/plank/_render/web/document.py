"""What the replay page and the puzzle page share: the frame of the file, and the board's data.

A page is one file that loads nothing else. `board.js` draws a position from the data given here.
It can move a piece as it is told, and knows no rules.
"""

import base64
import hashlib
import json
from html import escape
from importlib.resources import files

from plank._messages import LANGUAGES, Language, Locale, harmless
from plank._notation import LETTERS, SEATS, square_name
from plank._rules import COLOURS, PASS, UNKNOWN, Move, Position

from .. import svg
from ..scene import Scene
from ..svg import Drawing


def safe(text: str) -> str:
    """A user's text as HTML."""
    return escape(harmless(text))


def language_tag(locale: Locale | Language) -> str:
    """As HTML spells it: pt-BR for pt_BR."""
    return locale.replace("_", "-")


def data_element(data: object, attributes: str = "") -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json"{attributes}>{text}</script>\n'


def diagram(drawing: Drawing, scene: Scene, kind: str = "diagram") -> str:
    """A picture that needs no script, for paper and for previews of attachments."""
    opening = drawing.opening_tag(f'class="{kind}" aria-label="{safe(scene.in_words())}"')
    return f"{opening}{''.join(drawing.parts)}</svg>\n"


def position_data(position: Position) -> dict[str, object]:
    seats = range(position.players)
    return {
        "top": position.top,
        "faces": position.faces,
        "markers": {square_name(at): seat for seat in seats for at in position.squares_of(seat)},
        "plates": position.hands,
        "stock": [position.stock(seat) for seat in seats],
    }


def move_data(move: Move, seat: int) -> dict[str, object]:
    """A pass has only its seat."""
    if move == PASS:
        return {"seat": seat}
    data: dict[str, object] = {"seat": seat, "colour": move.colour, "to": square_name(move.target)}
    if move.face:
        data["face"] = move.face
    if move.origin is not None:
        data["from"] = square_name(move.origin)
    return data


def line_data(position: Position) -> list[str]:
    """The squares of the winning line, if there is one."""
    winner = position.winner()
    return [] if winner is None else list(map(square_name, position.winning_line(winner)))


class Frame:
    """The start and the end of a page. `name` is that of its own style sheet and script."""

    def __init__(self, name: str) -> None:
        self._style = _colours() + _asset("board.css") + _asset(f"{name}.css")
        self._script = _asset("board.js") + _asset(f"{name}.js")

    def start(self, locale: Locale | Language, title: str, opener: str, side: str) -> str:
        """`side` stands above the page's list, which a button called `opener` shows on a phone."""
        policy = (
            "default-src 'none'; img-src data:; "
            f"style-src {_digest(self._style)}; script-src {_digest(self._script)}"
        )
        return (
            f'<!doctype html>\n<html lang="{language_tag(locale)}">\n<head>\n'
            '<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
            '<link rel="icon" href="data:,">\n'
            f"<title>{title}</title>\n<style>{self._style}</style>\n</head>\n<body>\n"
            '<button type="button" class="opener" aria-controls="list" aria-expanded="false">'
            f"{opener}</button>\n"
            f'<aside id="list">{side}<ol></ol></aside>\n'
            '<main>\n<p class="notice" role="alert"></p>\n'
        )

    def end(self, footer: str, words: object) -> str:
        """`words` are those that the page's script shows."""
        shared = data_element({"pieces": _pieces(), "words": words}, ' id="shared"')
        return (
            f"<footer>{footer}</footer>\n</main>\n{shared}"
            f"<script>{self._script}</script>\n</body>\n</html>\n"
        )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _digest(text: str) -> str:
    """How a content security policy names a text."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _colours() -> str:
    """The squares have the colours of every other picture."""
    paints = zip(svg.FILLS, svg.LETTER_FILLS, strict=True)
    return "".join(
        f".colour-{colour} {{ background: {fill}; color: {ink}; }}\n"
        for colour, (fill, ink) in enumerate(paints)
    )


def _pieces() -> dict[str, object]:
    """Fragments of SVG, each centred on the origin. The script fills in a marker's number."""
    seats = range(len(SEATS))
    return {
        "marker": [svg.marker(0, 0, seat) for seat in seats],
        "numbered": [svg.marker(0, 0, seat, 0) for seat in seats],
        "vacated": [[svg.vacated(0, 0, seat, each) for each in COLOURS] for seat in seats],
    } | {
        language: {
            "letters": LETTERS[language].lower(),
            "plate": [svg.small_plate(0, 0, kind, language) for kind in (*COLOURS, UNKNOWN)],
            "stock": [
                [svg.small_marker(0, 0, seat, colour, language) for colour in COLOURS]
                for seat in seats
            ],
        }
        for language in LANGUAGES
    }
