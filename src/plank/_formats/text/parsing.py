"""Reading short notation and words closely, by `grammar/game.lark`."""

from typing import NamedTuple

from plank._messages.findings import Fault, Span
from plank._messages.languages import Language
from plank._messages.safe_text import quoted
from plank._messages.translation import _
from plank._notation.moves import Glyph, Mark
from plank._records.draft import Draft, WrittenBranch, WrittenMove
from plank._rules.pieces import Move

from ..game_text import Notation
from .drafting import Drafter
from .recovery import parse_game


def read_text(
    text: str,
    notation: Notation | None = None,
    prose: tuple[Span, ...] = (),
    language: Language | None = None,
) -> Draft:
    """One game, with its syntax errors in `Draft.errors`.

    `notation` allows only one kind of move. `prose` is where the splitter found titles.
    """
    return Drafter(text, notation, prose, language).draft(parse_game(text, prose))


class Turn(NamedTuple):
    move: Move
    claim: WrittenMove
    mark: Mark
    glyph: Glyph
    language: Language | None


def read_moves(text: str, language: Language | None) -> Draft:
    """Moves that continue a game in some language. Raises their first syntax error."""
    draft = Drafter(text, None, (), language).draft(parse_game(text, (), takes_prose=False))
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
