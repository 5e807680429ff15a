"""Reading a game, or some moves, in short notation or words. Lark is loaded only when needed."""

from typing import NamedTuple

from plank._messages import Fault, Language, _, quoted
from plank._notation import Glyph, Mark
from plank._records import Draft, WrittenBranch, WrittenMove
from plank._rules import Move

from ..game_text import GameText, Notation
from .quick import read_plain, read_standard


def _named_notation(game_text: GameText) -> Notation | None:
    """The one that `--from` asks for, if any."""
    kind = game_text.kind
    return kind if kind == "short" or kind == "words" else None


def read_quickly(game_text: GameText) -> Draft | None:
    if game_text.kind == "plain" and (draft := read_plain(game_text.text)):
        return draft
    if game_text.details.prose:
        return None
    return read_standard(game_text.text, _named_notation(game_text))


def read(game_text: GameText) -> Draft:
    from .parsing import read_text

    text, details, notation = game_text.text, game_text.details, _named_notation(game_text)
    if not details.fault:
        return read_text(text, notation, details.prose)

    # A comment is never closed, so nothing after its start can be told from the moves.
    end = int(details.fault.place[0])
    draft = read_text(text[:end], notation, tuple(span for span in details.prose if span[1] <= end))
    draft.errors = [
        fault
        for fault in draft.errors
        if fault.code == "syntax" and text[int(fault.place[1]) : end].strip()
    ]
    draft.errors.append(details.fault)
    return draft


class Turn(NamedTuple):
    move: Move
    claim: WrittenMove
    mark: Mark
    glyph: Glyph
    language: Language | None


def read_moves(text: str, language: Language | None) -> Draft:
    """Moves that continue a game in some language. Raises their first syntax error."""
    from .parsing import parse_moves

    draft = parse_moves(text, language)
    if draft.errors:
        raise draft.errors[0]
    return draft


def read_turn(text: str, language: Language | None) -> Turn:
    """One move by itself, with its number, mark and glyph if any."""
    draft = read_moves(text, language)
    branch = draft.main_line
    note = branch.note(0)
    ending = draft.result or draft.worded_results
    extra = draft.tags or ending or branch.intro or note.comments or note.before
    if len(branch.moves) != 1 or extra or note.variations:
        message = _("{text} is not one move", text=quoted(text))
        raise Fault("syntax", message, help=_("a move looks like RBW:Bb12"))
    claim = (draft.syntax or WrittenBranch()).moves[0]
    mark = "#" if claim.wins else note.mark
    return Turn(branch.moves[0], claim, mark, note.glyph, draft.language)
