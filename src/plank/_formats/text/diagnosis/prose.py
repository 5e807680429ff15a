"""Errors in text that is mostly words: a remark, a result in words, or a player's name."""

import re

from plank._messages import Edit, Fault, Fix, Span, _, fix_replacing, quoted
from plank._notation import SEATS, not_a_result, read_tag, write_comment
from plank._notation.lookalikes import meant_words, near_a_move
from plank._notation.tokens import common, slips, words
from plank._records import PLAYER_TAGS, english_name

from ..labels import labels_in, read_labels
from .misspellings import SIGNS
from .words import in_word, word_around

_NEARBY = 200


LABEL_HELP = _("each label goes once above the moves; only the result may follow them")


def misplaced_label(moves: str, offset: int) -> Fault | None:
    """As in "Date: 2/3/2027" under the moves, or "Result: 1 to 0"."""
    line = moves[offset : offset + _NEARBY].partition("\n")[0].rstrip()
    if label := re.match(rf"{words.RESULT_LABEL}{common.BLANKS}(?=\S)", line):
        start = offset + label.end()
        return not_a_result(line[label.end() :], (start, offset + len(line)))
    if not any(label.value for label in read_labels(line)):
        return None
    message = _("this label comes after the game's first move")
    return Fault("syntax", message, (offset, offset + len(line)), LABEL_HELP)


def name_for_seat(text: str, offset: int) -> Fault | None:
    """As in "1. Ana: Ra12"."""
    typed = re.compile(slips.SPEAKER_NAME).match(text, offset)
    if not typed:
        return None
    head = text[: min(offset, 4000)]
    tags = [read_tag(found[0]) for found in re.finditer(common.TAG, head)]
    tags += [(label.name, label.value) for label in labels_in(head)]
    seats = [
        SEATS[PLAYER_TAGS.index(english_name(tag))]
        for tag, name in tags
        if english_name(tag) in PLAYER_TAGS and name.strip().casefold() == typed[0].casefold()
    ]
    if len(seats) != 1:
        return None
    message = _("a move starts with its player's letter, and not with a name")
    fix = fix_replacing(typed.span(), seats[0], is_safe=True)
    return Fault("syntax", message, typed.span(), fix.message, fixes=(fix,))


def slipped_result(moves: str, offset: int) -> Fault | None:
    """As in "gaba A" or "B wims"."""
    rest = re.compile(slips.REST_OF_A_LINE).match(moves, offset, offset + _NEARBY)
    seat = re.compile(slips.SEAT_BEFORE).search(moves, max(0, offset - 3), offset)
    for start in (seat.start(), offset) if seat else (offset,):
        typed = moves[start : rest.end() if rest else offset].rstrip(" .!")
        meant = meant_words(typed)
        if meant and meant != typed and re.fullmatch(f"{words.WINNER}|{words.LOSER}", meant):
            span = start, start + len(typed)
            if _invents_a_seat(typed, meant):
                return _no_winner(moves, start, rest.end() if rest else offset)
            fix = fix_replacing(span, meant, is_safe=False)
            message = _("{text} is not a result", text=quoted(typed))
            advice = _("a result in words names a player by their letter, and says who wins")
            return Fault("syntax", message, span, advice, fixes=(fix,))
    return None


def _invents_a_seat(typed: str, meant: str) -> bool:
    """A seat that has to be made up could as well be another."""
    seats = re.findall(rf"\b{words.SEAT_LETTER}\b", meant)
    return not all(seat in typed if seat.isupper() else seat in typed.split() for seat in seats)


def _no_winner(moves: str, start: int, end: int) -> Fault:
    """As in "y gano!!"."""
    typed = moves[start:end].rstrip()
    span = start, start + len(typed)
    message = _("{text} is not a result, since it names no player", text=quoted(typed))
    advice = _("put a remark in {{braces}}, or name the player by their letter")
    return Fault("syntax", message, span, advice, fixes=remark_fixes(moves, span, span))


def in_remark(moves: str, offset: int) -> Fault | None:
    """Prose in parentheses that cannot be set aside, since something in it is like a move."""
    opening = len(moves[:offset].rstrip()) - 1
    remark = re.compile(common.REMARK).match(moves, opening) if opening >= 0 else None
    if not remark or not re.compile(slips.PROSE_START).match(moves, offset):
        return None
    return unsafe_remark(moves, remark.span(), (offset, remark.end() - 1))


def unsafe_remark(text: str, whole: Span, content: Span) -> Fault:
    """`whole` includes the signs that make it a remark."""
    message = _("this remark has something like a move or a result in it")
    advice = _("if it is only a remark, put it in {{braces}}")
    return Fault("syntax", message, whole, advice, fixes=remark_fixes(text, whole, content))


def remark_fixes(text: str, whole: Span, content: Span) -> tuple[Fix, ...]:
    """None of them is ever applied, since only the writer knows whether a move was played."""
    remark = text[slice(*content)].strip()
    written = [write_comment(remark)]
    if (meant := meant_words(remark)) and not _invents_a_seat(remark, meant):
        written.insert(0, meant)
    return tuple(fix_replacing(whole, each, False)._replace(is_guess=True) for each in written)


def after_prose(moves: str, offset: int) -> Fault | None:
    """A slip with nothing but prose before it, as in "Ana Wcl2". Without it, that was a comment."""
    prose = re.compile(slips.PROSE_WORDS).match(moves, offset, offset + _NEARBY)
    if not prose or near_a_move(prose[0]):
        return None
    word = moves[slice(*word_around(moves, prose.end()))]
    if re.fullmatch(slips.WHOLE_MOVE, word.rstrip(SIGNS)) or not re.search(r"^[^\W\d].*\d", word):
        return None
    fault, remark = in_word(moves, prose.end(), "short"), prose[0].rstrip()
    braces = Edit((offset, offset + len(remark)), write_comment(remark))
    fault.fixes = tuple(
        Fix(False, fix.message, (*fix.edits, braces), is_guess=True) for fix in fault.fixes
    )
    return fault if fault.fixes else None
