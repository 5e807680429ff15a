"""A game as text to read from top to bottom: each move, its board and its comments."""

import textwrap
from collections.abc import Iterator

from plank._messages import Language, Locale, _, harmless, harmless_line
from plank._notation import sentence, without_diagram_signs
from plank._records import At, Game

from .ascii import BOLD, DIM, draw_ascii, styled
from .scene import scene_at
from .steps import Step, result_line, steps, tag_label

_WIDTH = 79
_DEEPEST_INDENT = 8


def paragraphs(comments: list[str], width: int) -> list[str]:
    lines = (line for text in comments for line in harmless(text).split("\n"))
    return [part for line in lines for part in textwrap.wrap(line, width) or [""]]


def heading(step: Step) -> str:
    """The move in short notation, then in words."""
    position, move = step.scene.position, step.scene.last
    if move is None:
        return step.label
    seat = (position.number - 2) % position.players
    return f"{step.label}   {sentence(move, seat, step.scene.vocabulary())}"


def replay_frames(
    game: Game,
    number: int,
    language: Language,
    variations: bool,
    colour: bool,
    locale: Locale | None = None,
    at: At = 0,
) -> Iterator[str]:
    """One frame for the start and for each move, or for those from `at` on; then the result."""
    first = game.find(at)
    variations, has_begun = variations or bool(first.replaces), first.ply < 0
    final = scene_at(game, None, language, locale=locale)
    head = [styled(final.say(_("Game {number}", number=number)), BOLD, colour)]
    for name, value in game.tags_in(language).items():
        head.append(harmless_line(f"{tag_label(name, locale)}: {value}"))
    opening = _indented([*head, ""], 0)
    labels: dict[int, str] = {}
    for index, step in enumerate(steps(game, language, variations, locale)):
        if variations:
            labels[index] = step.label
        if not (has_begun := has_begun or step.address == first.address):
            continue
        lines = []
        if (step.opens or opening) and step.replaces is not None:
            sign = _("Variation: instead of {move}", move=labels[step.replaces])
            lines += [styled(final.say(sign), DIM, colour), ""]
        lines += _remarks(step.before)
        lines += [styled(heading(step), BOLD, colour), ""]
        lines += [*draw_ascii(step.scene, colour, with_last_move=False).splitlines(), ""]
        frame, opening = opening + _indented(lines + _remarks(step.after), step.depth), ""
        for level, comments in enumerate(step.closing):
            ending = [styled(final.say(_("End of variation")), DIM, colour)]
            frame += _indented(ending, step.depth - level)
            frame += _indented(["", *_remarks(comments)], step.depth - level - 1)
        yield frame
    result = styled(result_line(game, final), BOLD, colour)
    closing = without_diagram_signs(game.main_line.outro)
    yield _indented([result, "", *_remarks(closing)], 0)


def _remarks(comments: list[str]) -> list[str]:
    return [*(f"  {line}" for line in paragraphs(comments, _WIDTH - 2)), ""] if comments else []


def _indented(lines: list[str], depth: int) -> str:
    bars = "  | " * min(depth, _DEEPEST_INDENT)
    return "".join(f"{bars}{line}".rstrip() + "\n" for line in lines)
