"""Recognising a notation by its content."""

import re

from plank._notation.lookalikes import bare, blanked
from plank._notation.tokens import common, lookalikes, short, standard, words

from .file_start import FileStart
from .game_text import GameText, Notation
from .table import FORMATS, recognition_of

ENOUGH = 1 << 16
"""Characters. Nothing after these has any say."""
_MOST_LINES = 50
_PLAIN_START = re.compile(
    rf"(?>(?:(?:{standard.SIMPLE_TAG}|{standard.SIMPLE_COMMENT})\s++)*)1\. {standard.PLATE}:"
)
_MOVE_START = (
    rf"\s*(?:1[.)]\s*)?(?:{short.COLOUR}{{3}}:|(?i:a) {words.PUTS}{common.GAP}{words.COLOUR_WORD})"
)
_FIRST_MOVE = (
    rf"{common.REMARK}|{common.SEMICOLON_COMMENT}"
    rf"|\b(?P<words>{words.PUTS}|{words.MOVES}|{words.COLOUR_WORD}|{words.ENGLISH_PASSES}"
    rf"|{words.SEAT_LETTER}{common.GAP}{words.PASSES})"
    rf"|(?<!\w)(?P<short>{short.PLATE}|{short.MARKER}|{short.PASS_WORD}\b)"
)


def detect(head: str, final: bool, name: str = "") -> Notation | None:
    """The format of a file, from its start; None to see more. Words count as short notation.

    It looks past titles and remarks for the first line that tells. However little of the file it
    is given, an answer is the one that it would give for the whole.
    """
    if _PLAIN_START.match(head):
        return "short"
    final = final or len(head) > ENOUGH
    lines = re.sub(f"^{common.GAP}", "", head[:ENOUGH]).split("\n")
    has_tags = False
    for index, line in enumerate(lines[:_MOST_LINES]):
        is_cut_short = index == len(lines) - 1 and not final
        if re.match(_MOVE_START, line):
            return "short"
        if re.match(rf"\s*{lookalikes.WORD_TAG_START}", line):
            rest = re.sub(rf"^(?>(?:{common.BLANKS}{common.TAG})+){common.BLANKS}", "", line)
            if rest and not (is_cut_short and rest.lstrip()[:1] in "["):
                return "short"
            has_tags = True
        for notation, each in FORMATS.items():
            if each.clue and (each.has_tags_above or not has_tags) and re.match(each.clue, line):
                start = FileStart(name, lines[:index], lines[index:], final)
                verdict = recognition_of(notation).recognise(start)
                if verdict != "no":
                    return notation if verdict == "yes" else "short" if verdict == "text" else None
        if is_cut_short:
            return None
        if has_tags and line.lstrip()[:1] not in "[":
            break
    return "short"


def notation_of(game_text: GameText) -> Notation | None:
    """The notation in which a game is written back.

    None for a game with no moves, which is the same in short notation and in words.
    """
    if not game_text.details.is_game:
        return None
    if game_text.kind != "text":
        return game_text.format if FORMATS[game_text.format].is_rewritable else "short"
    if _PLAIN_START.match(game_text.text):
        return "short"
    moves = bare(blanked(game_text.text, game_text.details.prose))
    for found in re.finditer(_FIRST_MOVE, moves):
        if found["words"] or found["short"]:
            return "words" if found["words"] else "short"
    return None
