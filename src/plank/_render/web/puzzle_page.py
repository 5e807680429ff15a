"""A web page on which to solve puzzles.

Its script is given every legal move of every turn, with what comes of it. On paper, or without
the script, the page has only the boards and the tasks.
"""

from collections.abc import Iterator, Sequence

from plank._engine.puzzles import Puzzle, TooLarge, Turn, challenge, turns
from plank._messages import Language, Locale, Message, Notice, _, ngettext, warning
from plank._notation import COLOUR_ADJECTIVES, sentence, short_move, square_name, write_position
from plank._records import why_illegal
from plank._rules import (
    COLOURS,
    FACES,
    PASS,
    UNSTATED,
    Move,
    Position,
    Rule,
    seats_of,
    side_of,
    square_at,
)

from ..scene import COLOUR_WORDS, Scene
from ..svg import lay_out_narrow
from .document import Frame, data_element, diagram, line_data, move_data, position_data, safe

_PLACES = {
    name: f"{{{name}}}"
    for name in ("number", "total", "solved", "stars", "most", "seat", "square", "colour", "row")
}
"""The script fills these in."""
_GOAL = _(
    "Make a line: three of your markers side by side, across or down, on three different colours."
)
_WORDS = {
    "goal": _GOAL,
    "place": _("Tap a square to put a marker on it."),
    "placeOrLay": _("Tap a square, or pick a plate from your hand."),
    "move": _("Tap one of your markers, and then the square to move it to."),
    "mustPass": _("You have no move, so you must pass."),
    "picked": _("Now tap an empty square of the same colour."),
    "holding": _("Turn the plate if you like, and lay it above or below."),
    "laid": _("Now tap a square of the new plate, to put your marker there."),
    "laidToMove": _("Now tap one of your markers, and then a square of the new plate."),
    "pickFirst": _("First pick a plate from your hand."),
    "onNewPlate": _("After you lay a plate, your marker must go on it."),
    "refused": _("You cannot play that:"),
    "answers": _("{seat} answers on {square}.", **_PLACES),
    "passes": _("{seat} passes.", **_PLACES),
    "partner": _("Now you play for {seat}.", **_PLACES),
    "right": _("Good move!"),
    "wrong": _("Not this time."),
    "solved": _("Solved!"),
    "perfect": _("Perfect!"),
    "allSolved": _("You have solved them all!"),
    "hint": _("Hint {number} of {total}", **_PLACES),
    "answer": _("The answer"),
    "yourself": _("Now play it yourself, for a star."),
    "you": _("You"),
    "empty": _("empty table"),
    "inList": _("Puzzle {number} of {total}", **_PLACES),
    "movesLeft": _("Moves left: {number}", **_PLACES),
    "tally": _("Solved: {solved} of {total}", **_PLACES),
    "stars": _("Stars: {stars} of {most}", **_PLACES),
    "unsolved": _("not solved"),
    "marked": _("{colour} with {seat}", **_PLACES),
    "plate": _("A plate with a {colour} centre", **_PLACES),
    "slot": _("Lay the plate on row {row}", **_PLACES),
    "layHere": _("Lay it here"),
    "forget": _("Forget my progress"),
    "forgetSure": _("Tap again to forget it all"),
    "noPuzzle": _("This page has no puzzle {number}.", **_PLACES),
}
_BUTTONS = {
    "turn": ("⇄", _("Turn it")),
    "putBack": ("↩", _("Put it back")),
    "pass": ("", _("Pass")),
    "retry": ("↺", _("Try again")),
    "again": ("↺", _("Play it again")),
    "hint": ("?", _("Hint")),
    "answer": ("", _("Show the answer")),
    "skip": ("›", _("Skip")),
    "next": ("›", _("Next puzzle")),
}
_HELP = (
    _GOAL,
    _("Count only your own moves. With four players, you move for both partners."),
    _("A marker goes on an empty square of its own colour."),
    _("You may first lay a plate, above or below. Your marker must then go on that plate."),
    _("Once all six of your markers are down, you move one instead."),
    _(
        "You get three stars with no mistake and no hint, two with some, "
        "and one after seeing the answer."
    ),
)
_KEYS = _(
    "Keys: Tab and the arrows choose, Enter plays, T turns a plate, Esc puts it back, "
    "H gives a hint, N and P go to other puzzles."
)


def puzzle_page(
    puzzles: Sequence[Puzzle], language: Language, locale: Locale, seconds: float
) -> Iterator[Notice | str]:
    """A warning for each puzzle that is left out, and then the page, if it has any.

    `seconds` is the most to spend on one puzzle.
    """
    page = _Page(language, locale)
    for number, puzzle in enumerate(puzzles, 1):
        try:
            page.add(puzzle, seconds)
        except TooLarge:
            message = _(
                "puzzle {number}, a win in {moves}, has too many ways to go on for a web page, "
                "so it is left out; a worksheet can hold it",
                number=number,
                moves=puzzle.moves,
            )
            yield warning(message)
    if len(page):
        yield page.text()


class _Page:
    def __init__(self, language: Language, locale: Locale) -> None:
        self._language, self._locale = language, locale
        self._articles: list[str] = []
        # Puzzles have most of these in common, so the data refers to them by their indexes.
        self._moves: dict[tuple[Move, int], int] = {}
        self._texts: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._articles)

    def add(self, puzzle: Puzzle, seconds: float) -> None:
        """Raises `TooLarge`."""
        position, found = puzzle.position, turns(puzzle, seconds)
        indexes = {each: index for index, each in enumerate(found)}
        data = {
            "key": f"{write_position(position, 'en')} {puzzle.moves}",
            "length": ngettext("{count} move", "{count} moves", puzzle.moves).text(self._locale),
            "team": list(seats_of(side_of(position.seat, position.players), position.players)),
            "turns": [self._turn(turn, indexes) for turn in found.values()],
        }
        scene = self._scene(position)
        name = _("Puzzle {number}", number=len(self) + 1)
        self._articles.append(
            f"<article><h2><small>{self._say(name)}</small> "
            f"<span>{self._say(challenge(puzzle))}</span></h2>\n"
            f"{diagram(lay_out_narrow(scene), scene)}{data_element(data)}</article>\n"
        )

    def text(self) -> str:
        frame, name = Frame("puzzle_page"), self._say(_("Plank puzzles"))
        side = (
            f'<h1>{name}</h1><p class="tally" role="status"></p><progress></progress>'
            '<button type="button" id="forget"></button>'
        )
        buttons = "".join(
            f'<button type="button" data-do="{key}"><span aria-hidden="true">{sign}</span> '
            f"{self._say(label)}</button>"
            for key, (sign, label) in _BUTTONS.items()
        )
        no_script = _("To play these puzzles, open this file in a web browser.")
        rules = "".join(f"<li>{self._say(rule)}</li>" for rule in _HELP)
        footer = (
            f"<details><summary>{self._say(_('How to play'))}</summary><ul>{rules}</ul></details>"
            f'<p class="keys">{self._say(_KEYS)}</p>'
        )
        tables = {
            "language": self._language,
            "colours": [each.text(self._locale) for each in COLOUR_WORDS],
            "kinds": [each.text(self._locale) for each in COLOUR_ADJECTIVES],
            "faces": [[face for face in FACES if face[1] == kind] for kind in COLOURS],
            "moves": [move_data(*each) for each in self._moves],
            "texts": list(self._texts),
        }
        return (
            f"{frame.start(self._locale, name, name, side)}"
            '<section class="play"><header><h2></h2><p></p></header>\n'
            '<div class="board" role="group"></div>\n'
            f'<div class="controls"><nav>{buttons}</nav>'
            '<div class="message" aria-live="polite"></div></div></section>\n'
            f'<section class="sheet"><h1>{name}</h1><p>{self._say(_GOAL)} '
            f"<strong>{self._say(no_script)}</strong></p>\n{''.join(self._articles)}</section>\n"
            + data_element(tables, ' id="tables"')
            + frame.end(footer, {key: each.text(self._locale) for key, each in _WORDS.items()})
        )

    def _say(self, message: Message) -> str:
        return safe(message.text(self._locale))

    def _scene(self, position: Position) -> Scene:
        return Scene(position, self._language, locale=self._locale)

    def _text(self, message: Message) -> int:
        return self._texts.setdefault(message.text(self._locale), len(self._texts))

    def _move(self, move: Move, seat: int) -> int:
        return self._moves.setdefault((move, seat), len(self._moves))

    def _turn(self, turn: Turn, indexes: dict[Position, int]) -> dict[str, object]:
        position = turn.position
        seat, scene = position.seat, self._scene(position)
        options = [
            {
                "moves": [
                    self._move(each, (seat + later) % position.players)
                    for later, each in enumerate([move, *outcome.replies])
                ],
                "wins": outcome.wins,
                "line": line_data(outcome.end),
                "verdict": outcome.verdict and self._text(outcome.verdict),
                "next": None if outcome.verdict else indexes[outcome.end],
            }
            for move, outcome in turn.outcomes.items()
        ]
        best = turn.solution[0]
        line = zip(position.walk(turn.solution), turn.solution, strict=False)
        return {
            "position": position_data(position),
            "seat": seat,
            "left": turn.moves,
            "words": scene.in_words(),
            "moving": position.is_moving(seat),
            "slots": position.open_rows if position.kinds(seat) else [],
            "options": options,
            "refusals": self._refusals(position),
            "hints": list(map(self._text, turn.hints)),
            "best": list(turn.outcomes).index(best),
            "answer": f"{sentence(best, seat, scene.vocabulary())}.",
            "solution": " ".join(
                f"{before.number}.\xa0{short_move(move, self._language)}" for before, move in line
            ),
        }

    def _refusals(self, position: Position) -> dict[str, int]:
        """Why a tap plays no move: by the square, by the marker's colour, or for want of one."""

        def why(rule: Rule, move: Move) -> Message:
            return why_illegal(rule, position, move, self._language)

        reasons = {
            square_name(square): why(
                "must-place" if seat == position.seat else "square-taken",
                Move(None, UNSTATED, None, square),
            )
            for seat in range(position.players)
            if not (seat == position.seat and position.is_moving(seat))
            for square in position.squares_of(seat)
        }
        for colour, count in enumerate(position.stock(position.seat)):
            if position.is_moving(position.seat):
                reasons["unpicked"] = why("must-move", PASS)
                reasons[str(colour)] = _(
                    "a {colour} marker can move only to a {colour} square",
                    colour=COLOUR_ADJECTIVES[colour],
                )
            elif not count:
                on_that_colour = Move(FACES[0], colour, None, square_at(0, colour))
                reasons[str(colour)] = why("no-marker-left", on_that_colour)
        return {key: self._text(reason) for key, reason in reasons.items()}
