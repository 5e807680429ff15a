"""A web page that replays games.

Without its script, each game is a numbered diagram and its whole list of moves.
"""

from collections.abc import Iterator

from plank._messages import Language, Locale, Message, _, harmless, ngettext
from plank._notation import SEATS, asks_for_diagram, winning_side, without_diagram_signs
from plank._records import PLAYER_TAGS, Address, At, Game
from plank._rules import PLATES, seats_of

from ..scene import Scene, scene_at
from ..steps import Tree, result_line, steps, tag_label, title
from ..svg import lay_out
from .document import (
    Frame,
    data_element,
    diagram,
    language_tag,
    line_data,
    move_data,
    position_data,
    safe,
)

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
_PLACES = {name: f"{{{name}}}" for name in ("game", "move", "variation", "shown")}
"""The script fills these in."""
_WORDS = {
    "noMatch": _("No game matches."),
    "noGame": _("This page has no game {game}. Here is game {shown}.", **_PLACES),
    "noMove": _("Game {game} has no move {move}. Here is its start.", **_PLACES),
    "noVariation": _("Game {game} has no variation {variation}. Here is its start.", **_PLACES),
    "noMoveThere": _(
        "Variation {variation} of game {game} has no move {move}. Here is the game's start.",
        **_PLACES,
    ),
}


class Page:
    """Gives the page a game at a time, and then its end.

    `language` is that of the letters, and `locale` that of the labels. Without a locale the labels
    follow the letters, and without a language those are each game's own.
    """

    def __init__(
        self, language: Language | None, numbered: bool = False, locale: Locale | None = None
    ) -> None:
        self._language, self._numbered, self._locale = language, numbered, locale
        self._spoken: Locale | Language = locale or language or "en"
        self._started = False
        self._frame = Frame("page")

    def game(self, game: Game, number: int, at: At | None = None) -> str:
        """The game opens at `opening_move`. Raises `no-such-move` if it lacks that."""
        language = self._language or game.language
        spoken = self._locale or language
        tree = Tree(game, language, self._locale)
        data = _game_data(game, tree) | {
            "number": number,
            "shown": tree.index_of(opening_move(game, at)),
            "numbered": self._numbered,
        }
        start = ""
        if not self._started:
            self._spoken = spoken
            start = self._start(game.tag("Event"))
        final = scene_at(game, None, language, numbered=True, locale=self._locale)
        tags = "".join(
            f"<dt>{safe(tag_label(name, spoken))}</dt><dd>{safe(value)}</dd>"
            for name, value in game.tags_in(language).items()
        )
        return (
            f'{start}<article lang="{language_tag(spoken)}">\n'
            f"<header><h2>{safe(title(game, number, spoken))}</h2>"
            f'<p class="outcome">{safe(_outcome(game, final))}</p></header>\n'
            f"{_view(final)}\n"
            f'<div class="record"><h3>{safe(final.say(_("Moves")))}</h3>\n'
            f'<div class="moves">{"".join(_move_list(game, tree, final))}</div>\n'
            f"<dl>{tags}</dl></div>\n"
            f"{data_element(data)}</article>\n"
        )

    def end(self) -> str:
        start = "" if self._started else self._start(None)
        footer = (
            f'<p class="printing"><button type="button" id="print">{self._say(_("Print"))}</button>'
            f'<label><input type="checkbox" id="print-all"> {self._say(_("Print all games"))}'
            f'</label></p><p class="keys">{self._say(_KEYS)}</p>'
        )
        words = {key: message.text(self._spoken) for key, message in _WORDS.items()}
        return start + self._frame.end(footer, words | _search_words(self._spoken))

    def _say(self, message: Message) -> str:
        return safe(message.text(self._spoken))

    def _start(self, event: str | None) -> str:
        self._started = True
        name, search = self._say(_("Plank games")), self._say(_("Name, game or round"))
        side = (
            f'<h1>{name}</h1><input type="search" autocomplete="off" placeholder="{search}" '
            f'aria-label="{self._say(_("Search names and results"))}"><p role="status"></p>'
        )
        heading = safe(event) if event else name
        return self._frame.start(self._spoken, heading, self._say(_("Games")), side)


def opening_move(game: Game, at: At | None) -> At:
    """In the main line, the nearest move that a game has; by default, its start."""
    address = at if isinstance(at, Address) else Address(at or 0)
    if address.variation:
        return address
    number = min(address.number, game.start.number + len(game.main_line.moves) - 1)
    return number if number >= game.start.number else 0


def _search_words(spoken: Locale | Language) -> dict[str, list[str]]:
    """What the search box takes for "game", "round" and "wins": the page's words, and English."""
    locales = spoken, None
    wins = [ngettext("{seats} wins", "{seats} win", count, seats="") for count in (1, 2)]
    return {
        "game": [_("Game {number}", number="").text(each).strip() for each in locales],
        "round": [tag_label("Round", each) for each in locales],
        "wins": [verb.text(each).strip() for verb in wins for each in locales],
    }


def _game_data(game: Game, tree: Tree) -> dict[str, object]:
    opening = tree.steps[0].scene
    signs = {0: opening.say(_("Main line"))}
    for step in tree.steps:
        if step.opens and step.replaces is not None:
            sign = _("Variation: instead of {move}", move=tree.steps[step.replaces].label)
            signs[step.address.variation] = opening.say(sign)
    rows, tops = _room(tree)
    return {
        "language": opening.language,
        "names": list(map(harmless, _names(game))),
        "winners": list(_winners(game)),
        "round": harmless(game.tag("Round") or ""),
        "start": position_data(game.start),
        "empty": opening.say(_("empty table")),
        "rows": rows,
        "signs": signs,
        "steps": [_step_data(tree, index) | {"top": top} for index, top in enumerate(tops)],
    }


def _step_data(tree: Tree, index: int) -> dict[str, object]:
    step = tree.steps[index]
    scene, mover = step.scene, tree.steps[step.previous].scene.position.seat
    return {
        "number": step.address.number,
        "variation": step.address.variation,
        "move": scene.last and move_data(scene.last, mover),
        "line": line_data(scene.position),
        "toMove": scene.to_move(),
        "caption": [harmless(text) for text in (scene.status(), scene.last_move()) if text],
        "words": harmless(scene.in_words()),
        "comments": list(map(harmless, tree.comments(index))),
        "back": step.previous,
        "forward": tree.forward.get(index),
        "into": tree.into.get(index),
        "out": step.replaces,
    }


def _room(tree: Tree) -> tuple[int, list[int]]:
    """How many rows the board has room for, and for each step the number of the top one.

    The first plate stays in its place, unless the lines together need more than a full table.
    """
    anchors: list[int] = []  # A variation of the first move may give that plate another row.
    above, below = 0, 1
    for index, step in enumerate(tree.steps):
        position = step.scene.position
        inherits = index and tree.steps[step.previous].scene.position.faces
        anchors.append(anchors[step.previous] if inherits else position.top)
        above = max(above, anchors[-1] - position.rows.start)
        below = max(below, position.rows.stop - anchors[-1])
    rows = min(above + below, PLATES)
    return rows, [
        max(anchor - above, step.scene.position.rows.stop - rows)
        for step, anchor in zip(tree.steps, anchors, strict=True)
    ]


def _names(game: Game) -> list[str]:
    return [(game.tag(tag) or "").strip() for tag in PLAYER_TAGS[: game.start.players]]


def _winners(game: Game) -> range:
    side = winning_side(game.result)
    return range(0) if side is None else seats_of(side, game.start.players)


def _outcome(game: Game, final: Scene) -> str:
    """Such as "1-0 · Ana wins". A player with no name goes by the seat."""
    seats, names = _winners(game), _names(game)
    if not seats:
        return f"{game.result} · {final.outcome()}"
    who = " & ".join(names[seat] or SEATS[seat] for seat in seats)
    winners = ngettext("{seats} wins", "{seats} win", len(seats), seats=who)
    return f"{game.result} · {final.say(winners)}"


def _view(final: Scene) -> str:
    """The last position's diagram, and the board that the script fills, with its controls."""
    buttons = "".join(
        f'<button type="button" data-go="{name}"><span aria-hidden="true">{sign}</span> '
        f"{safe(final.say(label))}</button>"
        for name, (sign, label) in _BUTTONS.items()
    )
    enter, leave = (safe(final.say(each)) for each in (_("Variation"), _("Back to the main line")))
    return (
        f'<div class="view">{diagram(lay_out(final), final)}'
        '<div class="board" role="img" tabindex="0"></div>\n'
        f'<div class="controls"><nav>{buttons}</nav>\n'
        '<div class="line"><span aria-live="polite"></span>'
        f'<button type="button" data-go="main">{leave}</button>'
        f'<button type="button" data-go="into">{enter} <strong></strong></button></div>\n'
        '<div class="now" aria-live="polite"></div></div></div>'
    )


def _comments(texts: list[str]) -> str:
    shown = without_diagram_signs(texts)
    return "".join(f' <span class="comment">{safe(text)}</span> ' for text in shown)


def _move_list(game: Game, tree: Tree, final: Scene) -> Iterator[str]:
    """The moves and the result, with their comments and the diagrams that those ask for."""

    def figure(comments: list[str], index: int) -> str:
        scene = tree.steps[index].scene
        return diagram(lay_out(scene), scene, "figure") if asks_for_diagram(comments) else ""

    with_signs = steps(game, final.language, locale=final.locale, diagram_signs=True)
    for index, step in enumerate(with_signs):
        yield '<div class="variation">' if step.opens else ""
        yield f'{_comments(step.before)}<a data-step="{index}">{safe(step.label)}</a> '
        yield _comments(step.after) + figure(step.before + step.after, index)
        owner = index  # What follows a variation is about the move that it replaces.
        for comments in step.closing:
            owner = tree.steps[owner].replaces or 0
            yield f"</div>{_comments(comments)}{figure(comments, owner)}"
    yield f'<p class="result">{safe(result_line(game, final))}</p>'
    yield _comments(tree.outro) + figure(game.main_line.outro, tree.last)
