"""What a person types in a game or on the analysis board: moves, comments and a result."""

from typing import NamedTuple

from plank._formats.text.reader import read_moves
from plank._messages.findings import Fault
from plank._messages.languages import Language
from plank._messages.translation import Message, _
from plank._notation.limits import writable_moves
from plank._notation.moves import short_move
from plank._notation.results import Result
from plank._records.draft import WrittenMove, empty_draft
from plank._records.game import Note
from plank._records.move_checks import MoveChecker
from plank._records.outcome import settle_result
from plank._rules.pieces import Move
from plank._rules.position import Position


def named_moves(position: Position, language: Language) -> dict[str, Move]:
    """The legal moves, by what is typed for each."""
    return {short_move(move, language): move for move in writable_moves(position)}


class TypedMove(NamedTuple):
    move: Move
    claims: WrittenMove
    note: Note

    def check(self, position: Position, language: Language) -> None:
        """Raises the fault in the move, or in the number, seat or row that was typed with it."""
        draft, root = empty_draft()
        root.add(self.move, self.claims)
        MoveChecker(draft, position.players, language).main_line(root, position)
        if draft.errors:
            raise draft.errors[0]


class TypedLine(NamedTuple):
    comments: list[str]
    """For the last move that has been played."""
    moves: list[TypedMove]
    result: Result | None


def read_line(text: str, language: Language, players: int, advice: Message) -> TypedLine:
    """Raises a `Fault`. The moves are not yet held to the rules.

    `advice` is for someone who has typed no move at all.
    """
    if any("\ud800" <= each <= "\udfff" for each in text):
        raise Fault("encoding", _("this line is not UTF-8"))
    try:
        # The tag lets a result stand by itself.
        draft = read_moves(f'[Players "{players}"]\n{text}', language)
    except Fault as fault:
        if text.rfind("{") > text.rfind("}"):
            raise Fault("unclosed-comment", _("end the comment with }} on the same line")) from None
        if not any(map(str.isdigit, text)):
            fault.help = advice
        raise
    line, result = draft.main_line, draft.result
    if draft.tags[1:] or any(note.variations for note in line.notes.values()):
        raise Fault("syntax", _("tags and variations cannot be typed here"), help=advice)
    if draft.worded_results:  # At a prompt, such words cannot be the title of the next game.
        draft.worded_results = [each._replace(as_title=None) for each in draft.worded_results]
        result = settle_result(draft, {}, players, None)
    line.last_comments().extend(line.outro)
    claims = enumerate(draft.syntax.moves if draft.syntax else ())
    moves = [TypedMove(line.moves[index], each, line.note(index)) for index, each in claims]
    return TypedLine(line.intro, moves, result)
