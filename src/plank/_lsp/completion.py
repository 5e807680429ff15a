"""What may be typed at the cursor: a legal move, or the name of a tag.

To learn whether a move may stand somewhere, and on which board, the text up to there is given to
the reader with a move added. So the text after the cursor may be in any state.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types

from plank._files import split_text
from plank._formats import FORMATS, examine, notation_of
from plank._messages import Language, Locale, _, letters_of
from plank._notation import sentence, short_move
from plank._notation.tokens import common
from plank._records import KNOWN_TAGS, SPANISH_NAMES, Draft, english_name, named_tags, settle_start
from plank._rules import legal_moves

from .document import Document, Turn, turns

_TRIAL_MOVE = "Ra1"
"""It is well formed in either set of letters, and need not be legal."""
_LONGEST_MOVE = 120
"""Characters, in words."""
_NO_PART_OF_A_MOVE = r".,;(){}\[\]"
_UNFINISHED_MOVE = re.compile(rf"[^{_NO_PART_OF_A_MOVE}]*\Z")
_UNFINISHED_TAG = re.compile(
    rf"(?:{common.BLANKS}{common.TAG})*{common.BLANKS}\[{common.BLANKS}(?P<name>{common.TAG_NAME}|)"
)


class _Trial(NamedTuple):
    start: int
    """Of the move that is being typed."""
    draft: Draft
    turn: Turn
    in_words: bool


def completions(document: Document, offset: int, locale: Locale) -> list[types.CompletionItem]:
    buffer = document.buffer
    # A file's first bracket is taken for JSON until the tag has a name.
    starts_file = buffer.text[:offset].strip() == "[" and not re.match(r"\W*\{", buffer.text)
    if not (document.is_notation or starts_file):
        return []
    line_start = buffer.line_start(buffer.line_of(offset))
    if tag := _UNFINISHED_TAG.fullmatch(buffer.text, line_start, offset):
        typed = buffer.range(tag.span("name"))
        return [
            types.CompletionItem(
                name, kind=types.CompletionItemKind.Property, text_edit=types.TextEdit(typed, name)
            )
            for name in _tag_names(document, offset, locale)
        ]
    for start in _word_starts(buffer.text, max(line_start, offset - _LONGEST_MOVE), offset):
        if trial := _try_a_move(document, start):
            return list(_moves(document, trial, offset, locale))
    return []


def _tag_names(document: Document, offset: int, locale: Locale) -> list[str]:
    """Those that the game lacks. Whoever reads Spanish is offered the Spanish ones too."""
    names = list(KNOWN_TAGS)
    if letters_of(locale) == "es":
        names += SPANISH_NAMES.values()
    index = document.index_at(offset)
    present = document.pieces[index].reading.heading.tags if index >= 0 else {}
    return [name for name in names if english_name(name) not in present]


def _word_starts(text: str, earliest: int, cursor: int) -> list[int]:
    """Where the move at the cursor may start, the nearest first. A sentence has several words."""
    unfinished = _UNFINISHED_MOVE.search(text, earliest, cursor)
    start = unfinished.start() if unfinished else cursor
    words = re.finditer(r"(?<!\S)(?=\S|\Z)", text[start:cursor])
    return [start + word.start() for word in words][::-1]


def _try_a_move(document: Document, at: int) -> _Trial | None:
    # From the game before, since the one at hand may be a part of it once it has this move.
    origin = document.restart_before(document.index_at(at) - 1)[1]
    text = document.buffer.text[origin:at] + _TRIAL_MOVE
    game_texts = [each for batch in split_text(iter([text]), "", "short") for each in batch]
    game_text = game_texts[-1]._replace(kind="text")
    if not (draft := examine(game_text).draft) or not draft.syntax:
        return None
    end = len(game_text.text)
    turn = next((each for each in turns(draft) if each.written.place[1] == end), None)
    if turn is None:
        return None
    written = turn.written
    if written is draft.syntax.moves[0]:
        in_words = written.seat is not None or _is_in_words(document)
    else:
        in_words = draft.syntax.moves[0].in_words
    start = written.seat_place[0] if in_words and written.seat is not None else written.place[0]
    return _Trial(origin + len(text) - end + int(start), draft, turn, in_words)


def _is_in_words(document: Document) -> bool:
    notations = (notation_of(piece.reading.game_text) for piece in document.pieces)
    return FORMATS[next(filter(None, notations), "short")].is_in_words


def _moves(
    document: Document, trial: _Trial, cursor: int, locale: Locale
) -> Iterator[types.CompletionItem]:
    position, language = trial.turn.before, _letters(document, trial, locale)
    typed = document.buffer.text[trial.start : cursor].lower()
    replaced = document.buffer.range((trial.start, cursor))
    for move in legal_moves(position):
        short, words = short_move(move, language), sentence(move, position.seat, language)
        text = words if trial.in_words else short
        # An editor narrows the list by the word at the cursor, but not by the words before it.
        if " " in typed and not text.lower().startswith(typed):
            continue
        detail = short if trial.in_words else words
        if position.play(move).winner() is not None:
            detail = _("{move}, which completes a line", move=detail).text(locale)
        yield types.CompletionItem(
            text,
            kind=types.CompletionItemKind.Value,
            detail=detail,
            text_edit=types.TextEdit(replaced, text),
        )


def _letters(document: Document, trial: _Trial, locale: Locale) -> Language:
    """Those of the game so far; or of the rest of it, or of the game before; or the user's."""
    draft = trial.draft
    start, language = settle_start(draft, named_tags(draft))
    if draft.language or not start.hidden:
        return language
    for piece in reversed(document.pieces[: document.index_at(trial.start) + 1][-2:]):
        if (other := examine(piece.reading.game_text).draft) and other.language:
            return other.language
    return letters_of(locale) or language
