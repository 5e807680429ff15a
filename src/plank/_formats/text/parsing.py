"""Reading short notation and words closely: from the tree of `grammar/game.lark` to a draft."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from lark import Token, Tree

from plank._messages.findings import Fault, Span
from plank._messages.languages import Language
from plank._messages.safe_text import quoted
from plank._messages.translation import _
from plank._notation.lookalikes import is_remark, near_a_move
from plank._notation.moves import Glyph, Mark
from plank._notation.parsers import span_of
from plank._notation.results import not_a_result, read_result, read_worded_result
from plank._notation.tags_and_comments import read_comment, read_tag
from plank._notation.tokens import common, words
from plank._records.draft import Draft, StatedWinner, WrittenBranch, WrittenMove, empty_draft
from plank._records.outcome import named_winner
from plank._records.tags import tag_alphabet
from plank._rules.pieces import Move

from ..game_text import Notation
from .diagnosis.prose import unsafe_remark
from .recovery import Parsed, parse_game
from .turns import Letters, TurnReader

Node = Tree[Token] | Token


def read_text(
    text: str,
    notation: Notation | None = None,
    prose: tuple[Span, ...] = (),
    language: Language | None = None,
) -> Draft:
    """One game, with its syntax errors in `Draft.errors`.

    `notation` allows only one kind of move. `prose` is where the splitter found titles.
    """
    return _Drafter(text, notation, prose, language).draft(parse_game(text, prose))


class Turn(NamedTuple):
    move: Move
    claim: WrittenMove
    mark: Mark
    glyph: Glyph
    language: Language | None


def read_moves(text: str, language: Language | None) -> Draft:
    """Moves that continue a game in some language. Raises their first syntax error."""
    draft = _Drafter(text, None, (), language).draft(parse_game(text, (), takes_prose=False))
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


def _without(sign: str) -> Callable[[str], str]:
    return lambda token: re.sub(rf"\A(?:{sign})", "", token).strip()


COMMENT_TEXT: dict[str, Callable[[str], str]] = {
    "BRACE_COMMENT": read_comment,
    "LINE_COMMENT": _without(common.LINE_COMMENT_START),
    "REMARK": lambda token: token[1:-1].strip(),
    "SEMICOLON_COMMENT": lambda token: token[1:].strip(),
    "CHAT_PREFIX": str.strip,
    "ASSESSMENT": str.strip,
    "PROSE": _without(rf"{common.SIGNATURE}\n"),
}
"""By the name of the terminal."""


def _stray_text(text: str, place: Span) -> Fault:
    if near_a_move(text) or re.fullmatch(words.NAMED_WINNER, text):
        message = _("this looks like a move or a result, but it is kept as a comment")
        advice = _("if it is one, correct it and join it to its game; if not, put it in {{braces}}")
    else:
        message = _("this text is not part of a game; it is kept as a comment")
        advice = _("start the line with '#', or put it in {{braces}}")
    return Fault("stray-text", message, place, advice)


class _Drafter:
    def __init__(
        self,
        text: str,
        notation: Notation | None,
        titles: tuple[Span, ...],
        language: Language | None,
    ) -> None:
        self._text = text
        self._notation = notation
        self._titles = set(titles)
        self._letters = Letters(language)
        self._draft, self._root = empty_draft()
        self._language: Language | None = None
        """That of the first move, if it is a sentence."""
        self._is_quoted = self._has_closing_prose = False

    def draft(self, parsed: Parsed) -> Draft:
        draft = self._draft
        draft.errors += parsed.errors
        self._is_quoted = any(">" in self._text[start:end] for start, end in parsed.margins)
        for part in parsed.tree.children:
            assert isinstance(part, Tree)
            if part.data == "head":
                self._head(_tokens(part))
            elif part.data == "line":
                self._line(part.children, self._root)
            else:
                self._ending(_tokens(part))
        draft.language = self._language or self._letters.language
        has_result = draft.result or draft.worded_results
        if has_result and not (draft.tags or self._root.moves or draft.errors):
            advice = _("remove it, or check whether the game before it has two results")
            place = draft.result_place or draft.worded_results[0].place
            draft.errors.append(Fault("syntax", _("this result has no game"), place, advice))
        return draft

    def _fail(self, fault: Fault, written: WrittenBranch) -> None:
        self._draft.errors.append(fault)
        written.stop_here()

    def _comment(self, token: Token) -> str:
        place, text = span_of(token), COMMENT_TEXT[token.type](str(token))
        self._draft.comment_places.append(place)
        if token.type in ("REMARK", "SEMICOLON_COMMENT"):
            self._mind_named_winner(text, token)
        if token.type == "PROSE":
            text = re.sub(rf"(?m)^{common.QUOTING}", "", text) if self._is_quoted else text
            is_signature = re.match(common.SIGNATURE, token) and not near_a_move(text)
            if not is_signature and (place in self._titles or not self._has_closing_prose):
                self._draft.warnings.append(_stray_text(text, place))
            self._has_closing_prose |= place not in self._titles
        elif token.type == "LINE_COMMENT" and "#" not in token[: len(token) - len(text)]:
            if not is_remark(text):
                self._draft.warnings.append(_stray_text(text, place))
        elif self._is_quoted and "\n" in text:
            return re.sub(rf"\n{common.BLANKS}{common.QUOTING}", "\n", text)
        return text

    def _mind_named_winner(self, text: str, token: Token) -> None:
        """The lexer does not know the players' names, so it takes "(gana Ana)" for a remark."""
        start, end = place = span_of(token)
        with suppress(Fault):
            if named_winner(text, self._draft.tags, place):
                content = start + 1, end - (token.type == "REMARK")
                self._draft.errors.append(unsafe_remark(self._text, place, content))

    def _head(self, tokens: list[Token]) -> None:
        draft = self._draft
        for token in tokens:
            if token.type == "TAG":
                draft.add_tag(*read_tag(str(token)), span_of(token))
            elif token.type == "BROKEN_TAG":
                self._root.stop_here()  # It may be the one that gives the start.
                draft.has_broken_tag = True
            else:
                draft.main_line.intro.append(self._comment(token))
        self._letters.language = tag_alphabet(draft.tags) or self._letters.language

    def _line(self, nodes: list[Node], written: WrittenBranch) -> None:
        for node in nodes:
            if isinstance(node, Tree):
                (self._turn if node.data == "turn" else self._variation)(node, written)
            elif node.type == "UNREADABLE":
                written.stop_here(bool(node))
            elif node.type != "SEPARATOR" and not self._is_result_in_prose(node):
                written.branch.last_comments().append(self._comment(node))
                if node.type == "PROSE" and self._follows_signature_line(written):
                    written.may_be_signed = True

    def _follows_signature_line(self, written: WrittenBranch) -> bool:
        if written is not self._root or not written.moves or written.moves[-1].number is not None:
            return False
        line_start = self._text.rfind("\n", 0, int(written.moves[-1].place[0])) + 1
        return bool(re.compile(common.SIGNATURE).match(self._text, line_start))

    def _variation(self, tree: Tree[Token], written: WrittenBranch) -> None:
        opening, line, closing = tree.children[0], *tree.children[-2:]
        assert isinstance(opening, Token) and isinstance(closing, Token) and isinstance(line, Tree)
        variation = WrittenBranch(place=(span_of(opening)[0], span_of(closing)[1]))
        variation.branch.intro = [self._comment(each) for each in _tokens(tree)[1:-1]]
        if written.moves:
            written.add_variation(variation)
        self._line(line.children, variation)
        if variation.skips:
            variation.source = self._text[span_of(opening)[1] : span_of(closing)[0]].strip()

    def _turn(self, tree: Tree[Token], written: WrittenBranch) -> None:
        turn, before = TurnReader(self._letters, written is not self._root), []
        try:
            for token in _tokens(tree):
                if token.type in COMMENT_TEXT:
                    before.append(self._comment(token))
                else:
                    self._mind_first_plate(token)
                    turn.take(token)
        except Fault as fault:
            self._fail(fault, written)
            return
        claims = turn.written()
        if self._notation and claims.in_words != (self._notation == "words"):
            message = _("this move is not in the notation that --from names")
            self._fail(Fault("syntax", message, claims.place, _("leave out --from")), written)
            self._notation = None
            return
        if not self._root.moves:
            self._language = turn.language
        if turn.language:
            self._letters.language = self._letters.language or turn.language
        if turn.is_skip:
            written.skips.add(len(written.moves))
        written.add(turn.move(), claims, turn.mark, turn.glyph)
        if before:
            written.branch.own_note(len(written.moves) - 1).before = before

    def _mind_first_plate(self, token: Token) -> None:
        """A Posición tag may be only text, so its letters give way to a first plate's."""
        if token.type == "PLATE" and not self._root.moves:
            tags = self._draft.tags
            if tag_alphabet(tags) and not tag_alphabet(tags, english_only=True):
                self._letters.language = None

    def _is_result_in_prose(self, token: Token) -> bool:
        """Take a line after the last move for the result, if that is what it says."""
        if token.type != "PROSE":
            return False
        text, place = str(token).strip(), span_of(token)
        is_title = place in self._titles
        try:
            stated = read_worded_result(text) or named_winner(text, self._draft.tags, place)
        except Fault as fault:
            if not is_title:
                self._draft.errors.append(fault)
            return not is_title
        if stated:
            as_title = (text, _stray_text(text, place)) if is_title else None
            self._draft.worded_results.append(StatedWinner(stated, place, as_title))
        return bool(stated)

    def _ending(self, tokens: list[Token]) -> None:
        draft = self._draft
        for token in tokens:
            place = span_of(token)
            if token.type in ("RESULT", "WINNER", "LOSER"):
                self._result(token)
            elif token.type in COMMENT_TEXT:
                if place in self._titles or not self._is_result_in_prose(token):
                    draft.main_line.outro.append(self._comment(token))

    def _result(self, token: Token) -> None:
        draft, text, place = self._draft, str(token), span_of(token)
        result = read_result(text)
        if result and draft.result is None:
            draft.result, draft.result_place = result, place
        elif stated := result or read_worded_result(text):
            draft.worded_results.append(StatedWinner(stated, place))
        else:
            draft.errors.append(not_a_result(text, place))


def _tokens(tree: Tree[Token]) -> list[Token]:
    return [child for child in tree.children if isinstance(child, Token)]
