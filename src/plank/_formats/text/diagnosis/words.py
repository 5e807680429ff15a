"""A word that is not a move or has no place in a sentence, and single characters at fault."""

import re
import unicodedata
from collections.abc import Iterator

from plank._messages import (
    Edit,
    Fault,
    Fix,
    Message,
    Span,
    _,
    character_name,
    fix_replacing,
    pgettext,
    quoted,
)
from plank._notation import COLOUR_NAMES, COLUMNS, alphabet_of, plate_letters, short_move
from plank._notation.tokens import common, lookalikes, slips, words
from plank._rules import BLUE, RED, USUAL_FIRST_ROW, WHITE, Move, square_at

from ...game_text import Notation
from .misspellings import SIGNS, Wanted, is_plausible, respellings
from .tags import TAG_HELP

_MOVE_HELP = _("moves look like Ra12, {move} or Ra12-c14")
SENTENCE_HELP = _(
    "moves read like 'A lays red-blue-white on row 12 and puts blue on b12.', "
    "'B puts red on a12.' or 'A moves red from a13 to c14.'"
)

_WORD = re.compile(slips.WORD)
_LONGEST = 80
_CONTEXT = 2000

# The messages may use the whole `word`, the `part` that the shape marks, and the examples.
_SLIPS: dict[str, tuple[Message, Message]] = {
    slips.NO_DOT: (_("the move number {word} has no dot"), _("write '{number}.'")),
    slips.NO_SUCH_RESULT: (
        _("{word} is not a result"),
        _("results are 1-0, 0-1, 1-0-0, 0-1-0, 0-0-1, 1/2-1/2 and *"),
    ),
    slips.GLYPH_BEFORE_MARK: (_("the mark goes before the glyph"), _("write it as in Ra12+!")),
    slips.LONG_GLYPH: (_("a glyph has one sign or two"), _("glyphs are ! ? !! ?? !? and ?!")),
    slips.TWO_MARKS: (_("a move takes one mark"), _("marks are +, ++ and #")),
    slips.SIGNS_ALONE: (
        _("{word} does not follow a move"),
        _("write it straight after one, as in Ra12+!"),
    ),
    slips.ROW_BEFORE_COLUMN: (_("{word} has its row before its column"), _MOVE_HELP),
    slips.NO_COLUMN: (_("{word} has no column letter"), _MOVE_HELP),
    slips.NO_SUCH_COLUMN: (
        _("there is no column {part}"),
        _("the columns are a, b and c, from the left"),
    ),
    slips.NO_SUCH_COLOUR: (
        _("{part} is not a colour letter"),
        _("the colours are R, W and B or, in Spanish, R, B and A"),
    ),
    slips.NO_SUCH_PLATE: (
        _("{part} is not a plate"),
        _("a plate is its three colours from the left, such as {plate}"),
    ),
    slips.PLATE_OF_WRONG_SIZE: (_("{part} is not a plate, which has three colours"), _MOVE_HELP),
    slips.NO_COLON: (_("the plate needs a colon after it"), _MOVE_HELP),
    slips.RUN_TOGETHER: (
        _("{word} runs together"),
        _("put a space between two moves, or '-' between a marker's two squares"),
    ),
    slips.SECOND_COLOUR: (
        _("the second square takes no colour letter"),
        _("write it as in Ra12-c14"),
    ),
    slips.NO_TARGET: (_("{word} does not say where the marker goes"), _MOVE_HELP),
    slips.NO_ROW: (_("{word} has no row number"), _MOVE_HELP),
}

# By the word before it in a sentence.
_NOT_A_COLOUR = _("{word} is not a colour: red, white or blue")
_NOT_A_SPANISH_COLOUR = _("{word} is not a colour: rojo, blanco or azul")
_WANTED = {
    "lays|coloca": _("{word} is not a plate: three colours joined by hyphens"),
    f"{words.ENGLISH_PUTS}|{words.ENGLISH_MOVES}": _NOT_A_COLOUR,
    f"{words.SPANISH_PUTS}|{words.SPANISH_MOVES}": _NOT_A_SPANISH_COLOUR,
    f"{words.FROM}|to": _("{word} is not a square, such as a12"),
    r".*\.": _("{word} is not a seat: A, B, C or D"),
}

_SIGNS = {
    "}": (
        _("this '}}' closes no comment"),
        _("remove it, or add the '{{' that starts the comment"),
    ),
    "]": (_("this ']' closes no tag"), TAG_HELP),
    "$": (_("a '$' needs a move before it and a number after it"), _("write ! ? !! ?? !? or ?!")),
    "%": (_("'%' does not start a comment"), _("start the line with '#', or use {{braces}}")),
}
_UP_TO_A_SPACE = re.compile(rf"(?:(?!{common.BLANK})[^\n{{])*")
_ODD = re.compile("[^!-~–—…→½ºª°À-ÖØ-öø-ÿ]")
_OTHER_DASHES = "\u2010\u2011\u2012\u2015\u2212"
_NEARBY = 40


def examples(moves: str) -> dict[str, object]:
    """A `plate` and a `move` for a hint: in the game's own letters, or else in the reader's."""
    first = re.search(slips.PLATE_OF_A_MOVE, moves[:_CONTEXT])
    language = first and alphabet_of(first[0])
    if not language:
        return {"plate": pgettext("an example", "RBW"), "move": pgettext("an example", "RBW:Bb12")}
    face = RED, BLUE, WHITE
    move = Move(face, BLUE, None, square_at(USUAL_FIRST_ROW, 1))
    return {"plate": plate_letters(face, language), "move": short_move(move, language)}


def word_around(moves: str, offset: int) -> Span:
    """Without a move number that it may start with."""
    head = _WORD.match(moves[max(0, offset - _LONGEST) : offset][::-1])
    tail = _WORD.match(moves, offset, offset + _LONGEST)
    start = offset - (head.end() if head else 0)
    end = max(tail.end() if tail else 0, offset + 1)
    number = re.compile(common.NUMBER).match(moves, start)
    if number and number.end() <= offset and not re.fullmatch(slips.LIKE_A_SCORE, moves[start:end]):
        start = number.end()
    return start, end


def in_word(moves: str, offset: int, notation: Notation) -> Fault:
    start, end = span = word_around(moves, offset)
    word, fixes = moves[start:end], fixes_of_word(moves, span)
    part = ""
    if notation == "words" and not re.fullmatch(slips.NO_SUCH_SQUARE, word, re.IGNORECASE):
        before = [".", *moves[max(0, offset - _LONGEST) : start].lower().split()][-1]
        before = "" if re.fullmatch(words.SEAT_LETTER, word) and before[-1] == "." else before
        wanted = (each for pattern, each in _WANTED.items() if re.fullmatch(pattern, before))
        message, advice = next(wanted, _("{word} does not fit here")), SENTENCE_HELP
        if not fixes and message in (_NOT_A_COLOUR, _NOT_A_SPANISH_COLOUR):
            names = COLOUR_NAMES["en" if message is _NOT_A_COLOUR else "es"]
            fixes = tuple(fix_replacing(span, name, is_safe=False) for name in names)
    else:
        message = _("{word} is not a move")
        advice = _MOVE_HELP if re.search("[0-9:]", word) else _("put a remark in {{braces}}")
        for shape, texts in _SLIPS.items():
            if found := re.fullmatch(shape, word, re.IGNORECASE):
                (message, advice), part = texts, found.groupdict().get("part", "")
                break
        if re.fullmatch(slips.NO_DOT, word) and not _starts_a_move(moves, end):
            message, advice = _("{word} is not a move"), _MOVE_HELP
    names_used = {
        "word": quoted(word),
        "part": quoted(part),
        "number": word[:20],
        **examples(moves),
    }
    message, advice = (each._replace(arguments=names_used) for each in (message, advice))
    return Fault("syntax", message, span, advice, fixes=fixes)


def fixes_of_word(moves: str, span: Span) -> tuple[Fix, ...]:
    start, end = span
    word = moves[start:end]
    context = moves[max(0, start - _CONTEXT) : start] + " " + moves[end : end + _CONTEXT]
    joins = tuple(_joins(moves, span, context))
    wanted = _wanted_after(moves[max(0, start - _LONGEST) : start])
    if re.fullmatch(slips.NO_DOT, word) and wanted == "anything" and _starts_a_move(moves, end):
        # If it is the wrong number, that is reported in its turn.
        return (*joins, fix_replacing(span, f"{word}.", is_safe=not joins))
    spelt = (fix_replacing(span, *each) for each in respellings(word, context, wanted))
    return joins or tuple(_in_sentence(moves, span, wanted)) or tuple(spelt)


def _in_sentence(moves: str, span: Span, wanted: Wanted) -> Iterator[Fix]:
    """For the words that are too short to be judged by their spelling."""
    start, end = span
    if wanted == "square" and re.fullmatch(rf"{common.ROW}\.?", moves[start:end]):
        yield from (fix_replacing(span, each + moves[start:end], False) for each in COLUMNS)
    if colour := re.compile(slips.AFTER_A_COLOUR).search(moves, max(0, start - 20), start):
        if late := re.compile(slips.SPACE_TOO_LATE).match(moves, start):
            yield fix_replacing(late.span(), late.expand(r"\g<word> \g<column>\g<row>"), False)
        elif end - start < 4 and re.compile(common.GAP + common.SQUARE).match(moves, end):
            yield fix_replacing(
                span, "on" if re.match(words.ENGLISH_COLOUR, colour[0]) else "en", False
            )


def _wanted_after(text: str) -> Wanted:
    if re.search(slips.BEFORE_A_SQUARE, text):
        return "square"
    return "move" if re.search(slips.BEFORE_A_MOVE, text) else "anything"


def _starts_a_move(moves: str, offset: int) -> bool:
    first = f"{lookalikes.FIRST_MOVE}|{slips.WHOLE_MOVE}|{slips.KEYWORD}|{words.SEAT}"
    return bool(re.compile(rf"{common.BLANKS}(?![0-9])(?:{first})").match(moves, offset))


def _joins(moves: str, span: Span, context: str) -> Iterator[Fix]:
    """For a word that a space has cut from its other half, as in Wc 12."""
    start, end = span
    spans = []
    if moves[end : end + 1] in (" ", ",") and (after := _WORD.match(moves, end + 1)):
        spans.append((start, after.end()))
    if start > 1 and moves[start - 1] == " " and not moves[start - 2].isspace():
        spans.append((word_around(moves, start - 2)[0], end))
    for first, last in spans:
        whole = re.sub("[ ,]", "", moves[first:last])
        # A number with a dot starts the next move, unless a sentence ends there.
        is_number = last > end and whole.endswith(".") and _starts_a_move(moves, last)
        if not is_number and is_plausible(whole.rstrip(SIGNS), context):
            yield fix_replacing((first, last), whole, is_safe=False)
        if not is_number and re.fullmatch(slips.SPACE_FOR_COLUMN, moves[first:last]):
            for each in (moves[first:last].replace(" ", column) for column in COLUMNS):
                yield fix_replacing((first, last), each, is_safe=False)


def odd_character(text: str, offset: int) -> Fault | None:
    """A sign from another notation, or a character that is easily taken for another."""
    if text[offset : offset + 1] in _SIGNS:
        message, advice = _SIGNS[text[offset]]
        return Fault("syntax", message, (offset, offset + 1), advice)
    word = _UP_TO_A_SPACE.match(text, offset, offset + _NEARBY)
    odd = word and _ODD.search(text, *word.span())
    if not odd:
        return None
    return Fault(
        "syntax",
        _("{character} is not part of the notation", character=character_name(odd[0])),
        odd.span(),
        _("remove it, or type the plain character that it looks like"),
        fixes=_plain_form(odd) or fixes_of_word(text, word_around(text, odd.start())),
    )


def _plain_form(odd: re.Match[str]) -> tuple[Fix, ...]:
    """For a character that is only a plain one in another shape, or that has no shape."""
    plain = "-" if odd[0] in _OTHER_DASHES else unicodedata.normalize("NFKC", odd[0])
    if unicodedata.category(odd[0]) == "Cf":
        return (Fix(True, _("remove the unseen character"), (Edit(odd.span(), ""),)),)
    # A raised digit, as in a12², may well be a footnote.
    is_plain = len(plain) == 1 and " " <= plain <= "~" and unicodedata.category(odd[0]) != "No"
    return (fix_replacing(odd.span(), plain, is_safe=True),) if is_plain else ()


def split_token(moves: str, offset: int) -> Fault | None:
    """A space inside a number, square or word. One of no width leaves the text looking right."""
    words = re.compile(rf"(?:\w|{slips.UNSEEN})+\.?")
    for found in words.finditer(moves, max(0, offset - _NEARBY), offset + _NEARBY):
        inside = re.search(rf"(?<=\w){slips.UNSEEN}+(?=[\w.])", found[0])
        whole = re.sub(slips.UNSEEN, "", found[0])
        if inside and found.start() <= offset <= found.end():
            if re.fullmatch(slips.ONE_TOKEN, whole):
                at = found.start() + inside.start()
                names = {"character": character_name(moves[at]), "word": quoted(whole)}
                return Fault(
                    "syntax",
                    _("an unseen {character} splits {word}", **names),
                    (at, at + 1),
                    _("type {word} again", word=quoted(whole)),
                    fixes=(fix_replacing(found.span(), whole, is_safe=True),),
                )
    if number := re.compile(slips.SPACE_BEFORE_DOT).match(moves, offset):
        digits = number["digits"]
        return Fault(
            "syntax",
            _(
                "there is a space between the move number {number} and its dot",
                number=quoted(digits),
            ),
            number.span(),
            _("write '{number}.'", number=digits),
            fixes=(fix_replacing(number.span(), f"{digits}.", is_safe=True),),
        )
    return None
