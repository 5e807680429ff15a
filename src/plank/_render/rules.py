"""The rules and the notation for a newcomer: as sections for any medium, and as text."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from plank._messages import Language, Locale, Message, _
from plank._notation import LETTERS, PASS_WORDS, read_square, short_move, write_deal
from plank._rules import Move, dealt

from .ascii import BOLD, beside, styled, table
from .scene import Scene

_WIDTH = 78
_RED, _WHITE, _BLUE = range(3)

SAMPLE_START = dealt(((2, 1, 3, 0), (2, 3, 1, 0)))
SAMPLE_MOVES = (
    Move((_RED, _BLUE, _WHITE), _BLUE, None, read_square("b12")),
    Move((_WHITE, _BLUE, _RED), _RED, None, read_square("c11")),
    Move(None, _RED, None, read_square("a12")),
    Move(None, _WHITE, None, read_square("a11")),
    Move(None, _WHITE, None, read_square("c12")),
)
"""The shortest kind of win, which the boards and the sample record show."""


class Section(NamedTuple):
    heading: Message
    paragraphs: tuple[Message, ...]


GAME = (
    Section(
        _("The pieces"),
        (
            _(
                "Plank is for 2, 3 or 4 players, called A, B, C and D. Each has six markers: two "
                "red, two white and two blue. Twelve plates are dealt face up, in equal shares. "
                "A plate is a strip of three squares, one of each colour."
            ),
        ),
    ),
    Section(
        _("A turn"),
        (
            _(
                "You may first lay one of your plates, either way round, as a new row at the top "
                "or the bottom of the table. A starts the game, and must lay one."
            ),
            _(
                "Then put a marker on an empty square of its own colour. If you have just laid a "
                "plate, the square must be on that plate."
            ),
            _(
                "Once all six of your markers are down, move one instead, to any empty square of "
                "its colour. You pass only if you have no move."
            ),
        ),
    ),
    Section(
        _("Winning"),
        (
            _(
                "You win with a line: three of your markers, one of each colour, next to each "
                "other in a row or a column. Diagonals do not count."
            ),
            _(
                "Four play as two teams, A and C against B and D, but a line must be all one "
                "player's markers. Players may also resign, or agree a draw."
            ),
        ),
    ),
)
"""How to play. It does not depend on a set of letters."""


def notation(language: Language) -> Section:
    """How to write a game down in one set of letters."""
    red, white, blue = tuple(LETTERS[language])
    moved = Move(None, _RED, read_square("a12"), read_square("c14"))
    return Section(
        _("Writing a game down"),
        (
            _(
                "The columns are a, b and c. The first plate is row 12, and the numbers grow "
                "downwards. {red} is red, {white} is white and {blue} is blue.",
                red=red,
                white=white,
                blue=blue,
            ),
            _(
                "{lay} lays red-blue-white, from the left, as row 12, and puts a blue marker on "
                "b12. {put} only puts a red marker on a12. {move} moves that marker to c14. "
                "If you cannot move, write '{skip}'.",
                lay=short_move(SAMPLE_MOVES[0], language),
                put=short_move(SAMPLE_MOVES[2], language),
                move=short_move(moved, language),
                skip=PASS_WORDS[language],
            ),
            _(
                "The deal lists each player's plates by their centre colour, as in {deal}. Number "
                "every move. With two players or two teams, end with 1-0 if A wins, 0-1 if B wins, "
                "1/2-1/2 for a draw, or * if the game is unfinished. Comments go {{in braces}}.",
                deal=write_deal(SAMPLE_START.hands, language),
            ),
        ),
    )


def _sample_record(language: Language) -> str:
    """The game on the boards, as a player would write it."""
    moves = (
        f"{number}. {short_move(move, language)}" for number, move in enumerate(SAMPLE_MOVES, 1)
    )
    return f'[Deal "{write_deal(SAMPLE_START.hands, language)}"]\n{" ".join(moves)} 1-0'


def rules_text(language: Language, locale: Locale | None, colour: bool) -> str:
    def written(section: Section) -> Iterator[str]:
        yield styled(section.heading.text(locale), BOLD, colour)
        for paragraph in section.paragraphs:
            yield from _wrapped(paragraph.text(locale))

    def board(played: int, caption: Message) -> Iterator[str]:
        scene = Scene(
            SAMPLE_START.after(SAMPLE_MOVES[:played]),
            language,
            SAMPLE_MOVES[played - 1],
            locale=locale,
        )
        lines, width = table(scene, colour, compact=True)
        words = textwrap.wrap(caption.text(locale), _WIDTH - width - 4)
        yield from beside(lines, width, ["", *words], 4)

    red, white, blue = tuple(LETTERS[language].lower())
    opening = _(
        "A laid row 12 and put a marker on its blue square. B laid row 11 and chose red. Small "
        "letters are the colours: {red} red, {white} white, {blue} blue. A capital letter is "
        "that player's marker.",
        red=red,
        white=white,
        blue=blue,
    )
    ending = _("B did not block row 12, so A wins there with a red, a blue and a white marker.")
    next_steps = _(
        "That is the game on the boards. Save it in a file, and 'plank validate FILE' checks it. "
        "To play now, type 'plank play'."
    )
    pieces, turn, winning = map(written, GAME)
    blocks = (
        pieces,
        turn,
        board(2, opening),
        winning,
        board(len(SAMPLE_MOVES), ending),
        written(notation(language)),
        (f"      {line}" for line in _sample_record(language).splitlines()),
        _wrapped(next_steps.text(locale)),
    )
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )
