"""Puzzles as a worksheet: what goes on its pages. `worksheet.typ` lays them out."""

from collections.abc import Sequence

from plank._engine.puzzles import Puzzle, challenge, puzzle_game, source
from plank._messages import Language, Locale, Message, _, any_of
from plank._notation import LETTERS, sentence, short_move

from ..scene import Scene
from ..steps import steps
from ..svg import lay_out_narrow
from . import Paper
from .typesetting import Document, figure, printable, typeset


def worksheet(
    puzzles: Sequence[Puzzle], seed: int | None, language: Language, locale: Locale, paper: Paper
) -> Document:
    """`seed` is printed with the answers, so that the sheet can be made again."""
    red, white, blue = map(str.lower, LETTERS[language])
    find = _("Find the only first move that wins in time, whatever the other side does.")
    if any(puzzle.other_keys for puzzle in puzzles):
        find = _("Find a first move that wins in time, whatever the other side does.")
    words: dict[str, Message] = {
        "name": _("Name"),
        "answer": _("First move"),
        "answers": _("Answers"),
        "task": _(
            "{find} Count only the winner's moves. Under each table are the markers and plates "
            "still in hand. The small letters are the colours: {red} red, {white} white, "
            "{blue} blue.",
            find=find,
            red=red,
            white=white,
            blue=blue,
        ),
        "about_answers": _(
            "The first move is the answer. The rest shows the win against the longest defence."
        ),
    }
    content = {
        "words": {key: message.text(locale) for key, message in words.items()},
        "seed": "" if seed is None else _("Seed: {seed}", seed=seed).text(locale),
        "puzzles": [_entry(puzzle, language, locale) for puzzle in puzzles],
    }
    return typeset("worksheet", _("Plank puzzles").text(locale), content, paper, locale)


def _entry(puzzle: Puzzle, language: Language, locale: Locale) -> dict[str, object]:
    scene = Scene(puzzle.position, language, locale=locale)
    _start, *moves = steps(puzzle_game(puzzle, {}, language, locale), language)
    in_words = sentence(puzzle.solution[0], puzzle.position.seat, scene.vocabulary()) + "."
    if puzzle.other_keys:
        others = any_of(short_move(move, language) for move in puzzle.other_keys)
        in_words += " " + scene.say(_("Also right: {moves}.", moves=others))
    return {
        "challenge": challenge(puzzle).text(locale),
        "diagram": figure(lay_out_narrow(scene), scene.in_words()),
        "solution": [step.label for step in moves],
        "in_words": in_words,
        "source": printable(source(puzzle, language, locale)),
    }
