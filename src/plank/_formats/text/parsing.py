"""Reading short notation and words closely: from the tree of `grammar/game.lark` to a draft."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress

from lark import Token, Tree

from plank._messages import Fault, Language, Span, _, quoted
from plank._notation import (
    Result,
    WordedResult,
    not_a_result,
    read_comment,
    read_result,
    read_tag,
    read_worded_result,
)
from plank._notation.lookalikes import blanked, is_json_game, is_remark, near_a_move
from plank._notation.parsers import span_of
from plank._notation.tokens import common, lookalikes, words
from plank._records import (
    PLAYER_TAGS,
    Draft,
    StatedWinner,
    WrittenBranch,
    check,
    empty_draft,
    english_name,
    named_winner,
    tag_alphabet,
)

from ..game_text import Notation
from .diagnosis.layout import Mislaid, bold_type, columns, filled_in, grid_rows
from .diagnosis.prose import LABEL_HELP, unsafe_remark
from .labels import Label, SheetTag, labels_apart, read_labels, sheet_tags, stated_result
from .recovery import Parsed, parse_game
from .scanner import ONE_FORMAT
from .turns import Letters, TurnReader

Node = Tree[Token] | Token

_NAMED_RESULT = "named result"
"""Stands among the names of tags for a line such as "gana Ana", where a label gave the name."""


def read_text(text: str, notation: Notation | None, prose: tuple[Span, ...]) -> Draft:
    """One game, with its syntax errors in `Draft.errors`.

    `notation` allows only one kind of move. `prose` is where the splitter found titles.
    """
    prose = tuple(labels_apart(text, prose))
    parsed = _parse_as_laid_out(text, prose)

    def drafted(ignored: Collection[str] = ()) -> Draft:
        return _Drafter(parsed, notation, None, ignored).draft()

    drafter = _Drafter(parsed, notation, None)
    draft, names = drafter.draft(), drafter.label_tags
    if not names or parsed.errors or not (cause := _objection(drafted(), names)):
        return draft
    # Labels were once only prose, so a game that is valid only that way is still read.
    optional = [name for name in names if english_name(name) not in PLAYER_TAGS[:2]]
    if _NAMED_RESULT in names and _is_label_after_move(text, names[_NAMED_RESULT][0]):
        optional.remove(_NAMED_RESULT)
    later_seats = [name for name in names if english_name(name) in PLAYER_TAGS[2:]]
    for ignored in *([name] for name in optional), later_seats, optional:
        if not _objection(drafted(ignored), names):
            draft = drafted(ignored)
            for name in ignored:
                message = _(
                    "the label {name} is taken for plain text, since with it: {cause}",
                    name=quoted(text[slice(*names[name])]),
                    cause=cause,
                )
                advice = _("correct the label or the moves")
                draft.warnings.append(Fault("tag-ignored", message, names[name], advice))
            break
    return draft


def _is_label_after_move(text: str, at: int) -> bool:
    """Whether "Result:" comes straight after the last move, where it was never prose."""
    move_end = f"{common.SQUARE}(?:{common.MARK})?(?:{common.GLYPH})?"
    after_move = rf"{move_end}{common.BLANKS}\n?{common.BLANKS}\Z"
    return bool(re.match(words.RESULT_LABEL, text[at:]) and re.search(after_move, text[:at]))


def _objection(draft: Draft, names: Collection[str]) -> object:
    """Why a draft is not a valid game with all the tags that its labels make."""
    try:
        check(draft)
    except Fault as fault:
        return fault.message
    # The checker may itself have taken a Spanish tag for text, but it would leave it a tag.
    ignored = (each.message.arguments for each in draft.warnings if each.code == "tag-ignored")
    return next(ignored)["cause"] if draft.plain_tags.intersection(names) else None


def _parse_as_laid_out(text: str, prose: tuple[Span, ...]) -> Parsed:
    """A fault in the layout is reported once, and is then kept from the parser."""

    def without(faults: list[Mislaid]) -> Parsed:
        hidden = sorted(span for each in faults for span in each.hidden)
        parsed = parse_game(blanked(text, hidden), prose)
        parsed.errors[:0] = [each.fault for each in faults if each.fault]
        return parsed

    bold = list(bold_type(filled_in(text, prose))) if "*" in text else []
    results = [each for each in bold if not each.fault]
    parsed = without(results)
    if parsed.errors and results != bold:
        return without(bold)
    if parsed.errors and (grid := grid_rows(filled_in(text, prose))):
        return without([*results, grid])
    if parsed.errors or not parsed.is_in_order:
        moves = filled_in(blanked(parsed.text, parsed.margins), sorted({*prose, *parsed.set_aside}))
        if found := columns(text, moves):
            return without([*results, found])
    return parsed


def parse_moves(text: str, language: Language | None) -> Draft:
    """Moves that continue a game, with their syntax errors in `Draft.errors`."""
    return _Drafter(parse_game(text, (), takes_prose=False), None, language).draft()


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


def _stray_text(text: str, place: Span, is_like_moves: bool = False) -> Fault:
    tags = [label.tag for label in read_labels(text)]
    if tags and "Result" not in tags:
        message = _("this label makes no tag, so it is kept as a comment")
        advice = LABEL_HELP
    elif is_like_moves or tags or near_a_move(text) or re.fullmatch(words.NAMED_WINNER, text):
        message = _("this looks like a move or a result, but it is kept as a comment")
        advice = _("if it is one, correct it and join it to its game; if not, put it in {{braces}}")
    else:
        message = _("this text is not part of a game; it is kept as a comment")
        advice = _("start the line with '#', or put it in {{braces}}")
    return Fault("stray-text", message, place, advice)


class _Drafter:
    def __init__(
        self,
        parsed: Parsed,
        notation: Notation | None,
        language: Language | None,
        ignored: Collection[str] = (),
    ) -> None:
        """`ignored` names the tags whose labels are to be taken for prose."""
        self._parsed, self._text = parsed, parsed.text
        self._notation = notation
        self._titles = set(parsed.titles)
        self._ignored = ignored
        self.label_tags: dict[str, Span] = {}
        """The tags that a score sheet's labels have made, with their places."""
        self._letters = Letters(language)
        self._draft, self._root = empty_draft()
        self._language: Language | None = None
        """That of the first move, if it is a sentence."""
        self._is_quoted = self._has_closing_prose = False

    def draft(self) -> Draft:
        draft, parsed = self._draft, self._parsed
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
                self._draft.warnings.append(warning := _stray_text(text, place))
                if self._ends_a_line(place) and not near_a_move(text):
                    warning.help = _("put a remark in {{braces}}")
            self._has_closing_prose |= place not in self._titles
        elif token.type == "LINE_COMMENT":
            # A "#" is the usual way to make a comment, so it may mention a move.
            is_hash = "#" in token[: len(token) - len(text)]
            if re.search(lookalikes.MOVES_IN_A_COMMENT, text) if is_hash else not is_remark(text):
                self._draft.warnings.append(_stray_text(text, place, is_hash))
        elif token.type == "BRACE_COMMENT" and is_json_game(self._text, place):
            message = _("this looks like a JSON game, but it is kept as a comment")
            self._draft.warnings.append(Fault("stray-text", message, place, ONE_FORMAT))
        elif self._is_quoted and "\n" in text:
            return re.sub(rf"\n{common.BLANKS}{common.QUOTING}", "\n", text)
        return text

    def _ends_a_line(self, prose: Span) -> bool:
        """Whether a move or a result stands before it, which a "#" would make a comment too."""
        return bool(self._text[self._text.rfind("\n", 0, prose[0]) + 1 : prose[0]].strip())

    def _mind_named_winner(self, text: str, token: Token) -> None:
        """The lexer does not know the players' names, so it takes "(gana Ana)" for a remark."""
        start, end = place = span_of(token)
        with suppress(Fault):
            if not named_winner(text, self._draft.tags, place):
                return
            if self.label_tags:  # Such a remark has always been allowed under a title.
                self._draft.warnings.append(_stray_text(text, place, is_like_moves=True))
            else:
                content = start + 1, end - (token.type == "REMARK")
                self._draft.errors.append(unsafe_remark(self._text, place, content))

    def _head(self, tokens: list[Token]) -> None:
        draft = self._draft
        tags = {span_of(token): read_tag(str(token)) for token in tokens if token.type == "TAG"}
        labels = {span_of(token): _labels(token) for token in tokens}
        taken = {english_name(name) for name, _value in tags.values()}
        made = sheet_tags([label for line in labels.values() for label in line], taken)
        for token in tokens:
            if token.type == "TAG":
                draft.add_tag(*tags[span_of(token)], span_of(token))
            elif line := labels[span_of(token)]:
                self._line_of_labels(token, line, made)
            elif token.type == "BROKEN_TAG":
                self._root.stop_here()  # It may be the one that gives the start.
                draft.has_broken_tag = True
            else:
                draft.main_line.intro.append(self._comment(token))
        self._letters.language = tag_alphabet(tags.values()) or self._letters.language

    def _line_of_labels(self, token: Token, line: list[Label], made: list[SheetTag]) -> None:
        """The line is kept as a comment only if it says more than the tags that it makes."""
        draft, place = self._draft, span_of(token)
        filled = {label for label in line if label.value}
        used = [tag for tag in made if tag.name not in self._ignored]
        if filled - {label for tag in made for label in tag.labels} or token.type != "PROSE":
            draft.main_line.intro.append(self._comment(token))
        elif filled - {label for tag in used for label in tag.labels}:
            draft.main_line.intro.append(token.strip())
            draft.comment_places.append(place)
        else:
            draft.main_line.intro += map(read_comment, re.findall(common.BRACE_COMMENT, token))
        for name, value, (first, *_others) in used:
            if first in filled:
                draft.add_tag(name, value, first.place)
                self.label_tags[name] = first.place

    def _line(self, nodes: list[Node], written: WrittenBranch) -> None:
        for node in nodes:
            if isinstance(node, Tree):
                (self._turn if node.data == "turn" else self._variation)(node, written)
            elif node.type == "UNREADABLE":
                written.stop_here(bool(node))
            elif node.type != "SEPARATOR":
                if not (_is_left_empty(node) or self._is_result_in_prose(node)):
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
        is_title, tags = place in self._titles, self._draft.tags
        stated: Result | WordedResult | Fault | None
        try:
            stated = read_worded_result(text) or named_winner(text, tags, place)
        except Fault as fault:
            stated = None if is_title else fault
        has_label, is_apart = bool(re.match(words.RESULT_LABEL, text)), is_title
        if not stated and (stated := stated_result(text, tags)):
            # Without a colon it has always been allowed as prose, so it counts only if it fits.
            is_title = is_title or (is_remark(text) and not has_label)
        if not stated:
            return False
        # Set apart and without the label, it may be the next game's title.
        if (has_label or not is_apart) and self._names_a_label(text):
            self.label_tags[_NAMED_RESULT], is_title = place, False
            if _NAMED_RESULT in self._ignored:
                self._draft.main_line.last_comments().append(text)
                self._draft.comment_places.append(place)
                return True
        if isinstance(stated, Fault):
            self._draft.errors.append(stated)
        else:
            as_title = (text, _stray_text(text, place)) if is_title else None
            self._draft.worded_results.append(StatedWinner(stated, place, as_title))
        return True

    def _names_a_label(self, result: str) -> bool:
        """Whether a result names a player, in a game whose labels give the players."""
        has_players = any(english_name(name) in PLAYER_TAGS for name in self.label_tags)
        return has_players and not (read_worded_result(result) or stated_result(result, []))

    def _ending(self, tokens: list[Token]) -> None:
        draft = self._draft
        for token in tokens:
            place = span_of(token)
            if token.type in ("RESULT", "WINNER", "LOSER"):
                self._result(token)
            elif token.type in COMMENT_TEXT and not _is_left_empty(token):
                is_title = place in self._titles and not _labels(token)
                if is_title or not self._is_result_in_prose(token):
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


def _labels(token: Token) -> list[Label]:
    is_line = token.type in ("PROSE", "CHAT_PREFIX")
    return read_labels(str(token), span_of(token)[0]) if is_line else []


def _is_left_empty(token: Token) -> bool:
    """Whether it is a line of a score sheet with nothing filled in."""
    labels = _labels(token) if token.type == "PROSE" and "{" not in token else []
    return bool(labels) and not any(label.value for label in labels)


def _tokens(tree: Tree[Token]) -> list[Token]:
    return [child for child in tree.children if isinstance(child, Token)]
