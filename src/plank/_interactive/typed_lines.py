"""What a person types at the board: moves, comments, a result, or a word such as `undo`."""

from typing import Literal, NamedTuple

from plank._formats import read_moves
from plank._messages import Fault, Language, Message, _
from plank._notation import Result, short_move, writable_moves
from plank._records import MoveChecker, Note, WrittenMove, empty_draft, settle_result
from plank._rules import BLUE, RED, WHITE, Move, Position, square_at

Word = Literal["moves", "hint", "why", "review", "undo", "redo", "resign", "draw", "help", "quit"]

_SPELLINGS: dict[Word, dict[Language, tuple[str, ...]]] = {
    "moves": {"en": ("moves",), "es": ("jugadas",)},
    "hint": {"en": ("hint",), "es": ("pista",)},
    "why": {"en": ("why",), "es": ("porqué", "porque", "por qué", "por que")},
    "review": {"en": ("review",), "es": ("repaso", "repasar", "revisar")},
    "undo": {"en": ("undo",), "es": ("deshacer",)},
    "redo": {"en": ("redo",), "es": ("rehacer",)},
    "resign": {"en": ("resign",), "es": ("abandono", "abandonar")},
    "draw": {"en": ("draw",), "es": ("tablas",)},
    "help": {"en": ("help",), "es": ("ayuda",)},
    "quit": {"en": ("quit", "exit"), "es": ("salir",)},
}
_WORDS = {
    spelling: word
    for word, languages in _SPELLINGS.items()
    for spellings in languages.values()
    for spelling in spellings
}

_PLACING = Move(None, RED, None, square_at(12, 0))
_LAYING = Move((RED, BLUE, WHITE), BLUE, None, square_at(12, 1))
_MOVING = Move(None, RED, square_at(12, 0), square_at(14, 2))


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


def read_word(line: str) -> tuple[Word | None, str]:
    """The word that a line is, if any, and the seat that is named after `resign`."""
    parts = line.lower().strip("¿?¡!. ").split()
    if line == "?":
        return "help", ""
    if len(parts) == 2 and _WORDS.get(parts[0]) == "resign":
        return "resign", parts[1].upper()
    return _WORDS.get(" ".join(parts)), ""


def completions(language: Language) -> list[str]:
    return [spellings[language][0] for spellings in _SPELLINGS.values()]


def help_text(letters: Language) -> Message:
    placing, laying, moving = (short_move(move, letters) for move in (_PLACING, _LAYING, _MOVING))
    return _(
        "{placing}           place a red marker on a12\n"
        "{laying}       lay a plate as row 12, and place a blue marker on b12\n"
        "{moving}       move a marker\n"
        "{{text}}         comment on the last move\n"
        "moves          list the legal moves\n"
        "hint           ask the program for a move\n"
        "why            show what the last move or hint threatens or prevents\n"
        "review         list the mistakes so far\n"
        "undo           take back your last move\n"
        "redo           play again what you took back\n"
        "resign         give up; with three players, name the winner: resign B\n"
        "draw           agree a draw\n"
        "quit           stop, leaving the game unfinished\n",
        placing=placing,
        laying=laying,
        moving=moving,
    )
