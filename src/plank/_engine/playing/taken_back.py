"""Saved moves that have been taken back, as a comment that can be read again."""

from contextlib import suppress

from plank._formats.text.parsing import read_moves
from plank._formats.writing import write_game
from plank._messages.faults import Fault
from plank._messages.languages import Language, Locale, locales
from plank._messages.translation import _
from plank._notation.positions import write_position
from plank._notation.results import UNFINISHED
from plank._records.check import check
from plank._records.game import Branch, Game
from plank._rules.position import Position


def _comment(moves: str, language: Language | Locale) -> str:
    return _("Taken back: {moves}", moves=moves).text(language)


def _text(line: Branch, start: Position, language: Language) -> str:
    game = Game({}, {}, start, line, UNFINISHED, language)
    text = write_game(game, "short", language, one_line=True).text(1)
    return text.removesuffix(f" {UNFINISHED}\n")


def as_comment(line: Branch, start: Position, language: Language) -> str:
    """The moves that were played from `start`, with all their notes."""
    return _comment(_text(line, start, language), language)


def from_comment(comment: str, start: Position, language: Language) -> Branch | None:
    """The moves in a comment, if `as_comment` could have written it for this position."""
    for locale in locales():
        before, _gap, after = _comment("\0", locale).partition("\0")
        if comment.startswith(before) and comment.endswith(after):
            text = comment.removeprefix(before).removesuffix(after)
            with suppress(Fault):
                tag = f'[Position "{write_position(start, language)}"]'
                line = check(read_moves(f"{tag} {text}", language)).main_line
                if line.moves and _text(line, start, language) == text:
                    return line
    return None
