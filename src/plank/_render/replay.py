"""A game as text to read from top to bottom: each move, its board and its comments."""

import textwrap
from collections.abc import Iterator

from plank._messages.languages import Language
from plank._messages.safe_text import harmless, harmless_line
from plank._messages.translation import _
from plank._notation.moves import sentence
from plank._records.game import Game

from .ascii import BOLD, DIM, draw_ascii, styled
from .scene import scene_at
from .steps import Step, steps

_WIDTH = 79
_DEEPEST_INDENT = 8


def paragraphs(comments: list[str], width: int) -> list[str]:
    lines = (line for text in comments for line in harmless(text).split("\n"))
    return [part for line in lines for part in textwrap.wrap(line, width) or [""]]


def heading(step: Step) -> str:
    """The move in short notation, then in words."""
    position, language, move = step.scene[:3]
    if move is None:
        return step.label
    return f"{step.label}   {sentence(move, (position.number - 2) % position.players, language)}"


def replay(
    game: Game, number: int, language: Language, variations: bool, colour: bool
) -> Iterator[str]:
    """One frame for the start and for each move; then the result."""
    head = [styled(_("Game {number}", number=number).text(language), BOLD, colour)]
    head += [harmless_line(f"{name}: {value}") for name, value in game.tags_in(language).items()]
    labels: dict[int, str] = {}
    for index, step in enumerate(steps(game, language, variations)):
        lines = [*head, ""] if index == 0 else []
        if variations:
            labels[index] = step.label
        if step.opens and step.replaces is not None:
            lines += [
                styled(
                    _("Variation: instead of {move}", move=labels[step.replaces]).text(language),
                    DIM,
                    colour,
                ),
                "",
            ]
        lines += _remarks(step.before)
        lines += [styled(heading(step), BOLD, colour), ""]
        lines += [*draw_ascii(step.scene, colour, with_last_move=False).splitlines(), ""]
        frame = _indented(lines + _remarks(step.after), step.depth)
        for level, comments in enumerate(step.closing):
            ending = [styled(_("End of variation").text(language), DIM, colour)]
            frame += _indented(ending, step.depth - level)
            frame += _indented(["", *_remarks(comments)], step.depth - level - 1)
        yield frame
    result = (
        f"{_('Result').text(language)}: {game.result} ({scene_at(game, None, language).outcome()})"
    )
    yield _indented([styled(result, BOLD, colour), "", *_remarks(game.main_line.outro)], 0)


def _remarks(comments: list[str]) -> list[str]:
    return [*(f"  {line}" for line in paragraphs(comments, _WIDTH - 2)), ""] if comments else []


def _indented(lines: list[str], depth: int) -> str:
    bars = "  | " * min(depth, _DEEPEST_INDENT)
    return "".join(f"{bars}{line}".rstrip() + "\n" for line in lines)
