"""Reading short notation and words: from Lark's tree to a draft."""

import re
from abc import ABC, abstractmethod
from typing import NamedTuple

from lark import Token, Tree, UnexpectedInput, UnexpectedToken

from plank._messages.faults import Fault, Place, Span
from plank._messages.languages import Language
from plank._messages.safe_text import quoted
from plank._notation.letters import LETTERS, SEATS
from plank._notation.limits import whole_number
from plank._notation.moves import (
    COLOURS_BY_NAME,
    FACES_BY_LETTERS,
    FACES_BY_WORDS,
    Glyph,
    Mark,
    alphabet_of,
    as_glyph,
    as_mark,
    read_square,
)
from plank._notation.parsers import parser
from plank._notation.patterns import prose_as_comments
from plank._notation.results import not_a_result, read_result
from plank._notation.tags_and_comments import read_comment, read_tag
from plank._records.draft import Draft, empty_draft
from plank._records.game import Branch
from plank._records.syntax import WrittenBranch, WrittenMove
from plank._records.tags import tag_alphabet
from plank._rules.pieces import PASS, UNSTATED, Move

from ..game_text import Notation
from .diagnosis import diagnose

_COMMENTS = ("BRACE_COMMENT", "LINE_COMMENT")


def read_text(text: str, notation: Notation, prose: tuple[Span, ...] = ()) -> Draft:
    """One game. `prose` is where titles stand, which are kept as comments."""
    return (_Words if notation == "words" else _Short)(text, prose).draft()


class Turn(NamedTuple):
    move: Move
    claim: WrittenMove
    mark: Mark
    glyph: Glyph
    language: Language | None


def read_moves(text: str, language: Language | None) -> Draft:
    """Moves in short notation that continue a game in some language."""
    return _Short(text, (), language).draft()


def read_turn(text: str, language: Language | None) -> Turn:
    """One move by itself, with its number, mark and glyph if any."""
    draft = read_moves(text, language)
    branch = draft.main_line
    note = branch.note(0)
    extra = draft.tags or draft.result or branch.intro or note.comments or note.before
    if len(branch.moves) != 1 or extra or note.variations:
        raise Fault("syntax", f"{quoted(text)} is not one move", help="a move looks like RBW:Bb12")
    claim = (draft.syntax or WrittenBranch()).moves[0]
    return Turn(
        branch.moves[0], claim, "#" if claim.wins else note.mark, note.glyph, draft.language
    )


def _span(first: Token, last: Token | None = None) -> Place:
    return first.start_pos or 0, (last or first).end_pos or 0


def _tokens(tree: Tree[Token]) -> list[Token]:
    return [child for child in tree.children if isinstance(child, Token)]


def _repeated_colour(plate: str, place: Place) -> Fault:
    advice = "a plate has one square of each colour"
    return Fault("syntax", f"the plate {quoted(plate)} repeats a colour", place, advice)


class _Reader(ABC):
    grammar: str

    def __init__(
        self, text: str, prose: tuple[Span, ...], language: Language | None = None
    ) -> None:
        self._draft, self._root = empty_draft()
        self._draft.language = language
        self._prose = {end: text[start:end].strip() for start, end in prose}
        for span in prose:
            advice = "start the line with '#', or put it in {braces}"
            message = "this text is not part of a game; it is kept as a comment"
            self._draft.warnings.append(Fault("stray-text", message, span, advice))
        self._text = prose_as_comments(text, prose)

    @abstractmethod
    def _move(self, turn: Tree[Token], tokens: list[Token]) -> tuple[Move, WrittenMove]:
        """The move in a turn, given the turn's tokens without number, comments and marks."""

    def _after_head(self) -> None:  # noqa: B027
        """Called once the tags are known."""

    def draft(self) -> Draft:
        try:
            tree = parser(self.grammar).parse(self._text)
        except UnexpectedInput as error:
            ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
            offset = len(self._text) if ended else error.pos_in_stream or 0
            raise diagnose(self._text, offset, self.grammar) from None
        draft = self._draft
        game = tree.children[0]
        assert isinstance(game, Tree)
        for part in game.children:
            assert isinstance(part, Tree)
            if part.data == "head":
                self._head(_tokens(part))
            elif part.data == "line":
                self._line(part, self._root)
            else:
                result, *comments = _tokens(part)
                draft.result, draft.result_place = read_result(str(result)), _span(result)
                if draft.result is None:
                    raise not_a_result(result, draft.result_place)
                draft.main_line.outro = [self._comment(token) for token in comments]
        if draft.result and not (draft.tags or draft.main_line.moves):
            advice = "remove it, or check whether the game before it has two results"
            raise Fault("syntax", "this result has no game", draft.result_place, advice)
        return draft

    def _comment(self, token: Token) -> str:
        return self._prose.get(token.end_pos or 0) or read_comment(str(token))

    def _head(self, tokens: list[Token]) -> None:
        draft = self._draft
        for token in tokens:
            if token.type != "TAG":
                draft.main_line.intro.append(self._comment(token))
            else:
                draft.add_tag(*read_tag(str(token)), _span(token))
        self._after_head()

    def _line(self, tree: Tree[Token], written: WrittenBranch) -> None:
        branch = written.branch
        for child in tree.children:
            if isinstance(child, Token):
                note = branch.own_note(len(branch.moves) - 1)
                comments = note.variations[-1].outro if note.variations else note.comments
                comments.append(self._comment(child))
            elif child.data == "turn":
                self._turn(child, written)
            else:
                variation = WrittenBranch(
                    Branch(intro=[self._comment(token) for token in _tokens(child)[1:]])
                )
                written.add_variation(variation)
                moves = child.children[-1]
                assert isinstance(moves, Tree)
                self._line(moves, variation)

    def _turn(self, turn: Tree[Token], written: WrittenBranch) -> None:
        branch = written.branch
        tokens = _tokens(turn)
        glyph = tokens.pop() if tokens[-1].type == "GLYPH" else None
        mark = tokens.pop() if tokens[-1].type == "MARK" else None
        number = tokens.pop(0) if tokens[0].type == "NUMBER" else None
        before = [self._comment(token) for token in tokens if token.type in _COMMENTS]
        move, claim = self._move(turn, tokens[len(before) :])
        if number:
            if number[-1] == ")" and branch is not self._draft.main_line:
                message = f"inside a variation, {quoted(number)} could be its end"
                raise Fault("syntax", message, _span(number), f"write '{number[:-1]}.'")
            digits = re.split("[^0-9]", number, maxsplit=1)[0]
            claim = claim._replace(
                number=whole_number(digits, _span(number)),
                number_place=_span(number),
                ellipsis=number.endswith(("...", "…")),
            )
        if mark and mark == "#":
            claim = claim._replace(wins=_span(mark))
        written.add(move, claim, as_mark(mark or ""), as_glyph(glyph or ""))
        if before:
            branch.own_note(len(branch.moves) - 1).before = before


class _Short(_Reader):
    grammar = "short"

    def _after_head(self) -> None:
        self._draft.language = tag_alphabet(self._draft.tags) or self._draft.language

    def _move(self, turn: Tree[Token], tokens: list[Token]) -> tuple[Move, WrittenMove]:
        claim = WrittenMove(_span(tokens[0], tokens[-1]))
        if tokens[0].type == "PASS":
            return PASS, claim
        face = None
        if tokens[0].type == "PLATE":
            plate = tokens.pop(0)
            if len(set(plate.upper())) < 3:
                raise _repeated_colour(plate, _span(plate))
            face = FACES_BY_LETTERS[self._language(plate, plate)][plate.upper()]
        marker = tokens[0]
        colour, square = UNSTATED, str(marker)
        if marker[1].isalpha():
            colour = LETTERS[self._language(marker[0], marker)].index(marker[0].upper())
            square = marker[1:]
        squares = [read_square(square, _span(marker))]
        squares += [read_square(token, _span(token)) for token in tokens[1:]]
        return Move(face, colour, squares[0] if tokens[1:] else None, squares[-1]), claim

    def _language(self, letters: str, token: Token) -> Language:
        """The game's language, which some of its colour letters must fit."""
        draft = self._draft
        draft.language = draft.language or alphabet_of(letters)
        language = draft.language or "en"
        if odd := set(letters.upper()) - set(LETTERS[language]):
            raise Fault(
                "syntax",
                f"{odd.pop()} is not a colour in this game's "
                f"{'English' if language == 'en' else 'Spanish'} letters",
                _span(token),
                "keep to R W B (red, white, blue) or to R B A (rojo, blanco, azul)",
            )
        return language


class _Words(_Reader):
    grammar = "words"

    def _move(self, turn: Tree[Token], tokens: list[Token]) -> tuple[Move, WrittenMove]:
        seat = tokens[0]
        sentence = next(child for child in turn.children if isinstance(child, Tree))
        self._draft.language = self._draft.language or (
            "en" if sentence.data == "english" else "es"
        )
        parts = _tokens(sentence)
        claim = WrittenMove(
            _span(seat, parts[-1] if parts else None),
            seat=SEATS.index(seat.upper()),
            seat_place=_span(seat),
        )
        if not parts:
            return PASS, claim
        face = None
        if len(parts) > 3:
            plate, row, parts = parts[:3], parts[3], parts[4:]
            if not (face := FACES_BY_WORDS.get(_folded("-".join(plate)))):
                raise _repeated_colour("-".join(plate), _span(plate[0], plate[-1]))
            claim = claim._replace(row=whole_number(row, _span(row)))
        squares = [read_square(token, _span(token)) for token in parts[1:]]
        origin = squares[0] if len(squares) > 1 else None
        return Move(face, COLOURS_BY_NAME[_folded(parts[0])], origin, squares[-1]), claim


def _folded(word: str) -> str:
    """Lower case, with the two Turkish letters that a case-blind regex takes for i."""
    return word.replace("İ", "i").replace("ı", "i").lower()
