"""A move as named fields, which JSON and CSV share."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from plank._messages import Fault, Language, Message, Place, _, quoted
from plank._notation import (
    COLOUR_NAMES,
    COLOURS_BY_NAME,
    FACES_BY_LETTERS,
    FACES_BY_WORDS,
    GLYPHS,
    LETTERS,
    MARKS,
    SEATS,
    Glyph,
    Mark,
    alphabet_of,
    as_glyph,
    plate_words,
    read_square,
    short_move,
    square_name,
    whole_number,
)
from plank._notation.tokens.common import NUMBER_SIGN, SQUARE
from plank._records import Draft, WrittenBranch, WrittenMove, empty_draft, named_tags, settle_start
from plank._rules import FACES, PASS, UNSTATED, Face, Move, Position, unknown_deal

from .text.quick import WRITTEN_MOVES
from .text.reader import read_turn

MOVE_FIELDS = ("move", "plate", "colour", "from", "to")
TURN_FIELDS = ("number", "seat", *MOVE_FIELDS, "mark", "glyph")

MARK_WORDS: dict[Language, dict[Mark, str]] = {
    "en": {"+": "threat", "++": "double threat", "#": "line"},
    "es": {"+": "amenaza", "++": "doble amenaza", "#": "línea"},
}
MARKS_BY_NAME: dict[str, Mark] = {
    name: mark for words in MARK_WORDS.values() for mark in MARKS for name in (mark, words[mark])
}
PLATE_NAMES: dict[Face | None, str] = {face: plate_words(face, "en") for face in FACES}
_CORRECT_ONE = _("correct one, or leave one out")


def move_fields(move: Move, language: Language) -> tuple[str | None, ...]:
    """The values of `MOVE_FIELDS`. Only the first depends on the language."""
    if move == PASS:
        return short_move(move, language), None, None, None, None
    return (
        short_move(move, language),
        PLATE_NAMES.get(move.face),
        COLOUR_NAMES["en"][move.colour],
        None if move.origin is None else square_name(move.origin),
        square_name(move.target),
    )


@contextmanager
def going_on(draft: Draft, branch: WrittenBranch | None = None) -> Iterator[None]:
    """Keep a fault as one of the game's errors. The rules cannot follow `branch` past it."""
    try:
        yield
    except Fault as fault:
        draft.errors.append(fault)
        if branch is not None and branch.sound_until is None:
            branch.sound_until = len(branch.moves)


@contextmanager
def going_on_after_tag(draft: Draft) -> Iterator[None]:
    """As `going_on`, for what may say where the game starts. No move can then be checked."""
    count = len(draft.errors)
    with going_on(draft):
        yield
    draft.has_broken_tag |= len(draft.errors) > count


def start_of(draft: Draft) -> Position:
    """Where a game starts. A fault in its tags is left for the checker to report."""
    try:
        return settle_start(draft, named_tags(draft))[0]
    except Fault:
        return unknown_deal(2)


def line_break_in_tag(place: Place) -> Fault:
    return Fault("syntax", _("a tag's value cannot have a line break"), place)


def _refusal(name: str, text: str) -> Message:
    text = quoted(text)
    return {
        "number": _("{text} is not a move number", text=text),
        "seat": _("{text} is not a seat: A, B, C or D", text=text),
        "plate": _("{text} is not a plate, such as red-blue-white", text=text),
        "colour": _("{text} is not a colour: red, white or blue", text=text),
        "mark": _("{text} is not a mark: + (threat), ++ (double threat) or # (line)", text=text),
        "glyph": _("{text} is not a glyph: {glyphs}", text=text, glyphs=" ".join(GLYPHS)),
    }.get(name, _("{text} is not a square, such as a12", text=text))


def typed_number(text: str) -> str | None:
    """The digits of a move number in a field of its own: 2, 2.0, or 2. and its other spellings."""
    found = re.fullmatch(rf"([0-9]+)(?:\.0|{NUMBER_SIGN})?", text)
    return found[1] if found else None


def add_turn(
    draft: Draft, branch: WrittenBranch, fields: Mapping[str, str], place: Callable[[str], Place]
) -> None:
    """Add a move to a line, from those of `TURN_FIELDS` that are not empty."""

    def refuse(name: str) -> Fault:
        return Fault("syntax", _refusal(name, fields[name]), place(name))

    claim = WrittenMove(place("move" if "move" in fields else "to"))
    move = None
    mark: Mark = ""
    glyph: Glyph = ""
    if "move" in fields:
        try:
            move, claim, mark, glyph = _written_move(draft, fields["move"], claim.place)
        except Fault as fault:
            fault.fixes = ()  # Their spans count from the start of the field.
            raise fault.at(claim.place) from None
    if move is None and "to" not in fields:
        raise Fault("syntax", _("this move has neither 'move' nor 'to'"), claim.place)

    spelt = _spelt_move(draft, move, fields, place, refuse)
    if move is not None and spelt != move:
        if move._replace(colour=spelt.colour) != spelt or move.colour != UNSTATED:
            differing = zip(("plate", "colour", "from", "to"), move, spelt, strict=True)
            name = next(name for name, one, other in differing if one != other)
            claim = claim._replace(place=place(name), twin=(move, claim.place))

    if "number" in fields:
        if not (digits := typed_number(fields["number"])):
            raise refuse("number")
        where = place("number")
        claim = claim._replace(number=whole_number(digits, where), number_place=where)
    if "seat" in fields:
        if fields["seat"].upper() not in tuple(SEATS):
            raise refuse("seat")
        seat = SEATS.index(fields["seat"].upper())
        if claim.seat not in (None, seat):
            message = _("'move' names one seat, but 'seat' names another")
            raise Fault("move-mismatch", message, place("seat"), _CORRECT_ONE)
        claim = claim._replace(seat=seat, seat_place=place("seat"))
    written_mark, written_glyph = mark, glyph
    if "mark" in fields and not (mark := MARKS_BY_NAME.get(fields["mark"].lower(), "")):
        raise refuse("mark")
    if "glyph" in fields and not (glyph := as_glyph(fields["glyph"])):
        raise refuse("glyph")
    if written_mark not in ("", mark):
        message = _(
            "'move' has the mark {one}, but 'mark' says {other}", one=written_mark, other=mark
        )
        raise Fault("move-mismatch", message, place("mark"), _CORRECT_ONE)
    if written_glyph not in ("", glyph):
        message = _(
            "'move' has the glyph {one}, but 'glyph' says {other}", one=written_glyph, other=glyph
        )
        raise Fault("move-mismatch", message, place("glyph"), _CORRECT_ONE)
    branch.add(spelt, claim, mark, glyph)


def is_one_turn(text: str) -> bool:
    """Whether a field is one move, in any spelling, with at most its number and signs."""
    try:
        _written_move(empty_draft()[0], text, ())
    except Fault:
        return False
    return True


def _written_move(draft: Draft, text: str, place: Place) -> tuple[Move, WrittenMove, Mark, Glyph]:
    """A move in the notation, with whatever is written around it."""
    if draft.language is None and text[3:4] == ":":
        draft.language = alphabet_of(text[:3])
    try:
        return WRITTEN_MOVES[draft.language or "en"][text], WrittenMove(place), "", ""
    except KeyError:
        turn = read_turn(text, draft.language)
        draft.language = turn.language
        number, seat, row = turn.claim.number, turn.claim.seat, turn.claim.row
        claim = WrittenMove(place, number, place, seat=seat, seat_place=place, row=row)
        return turn.move, claim, turn.mark, turn.glyph


def _spelt_move(
    draft: Draft,
    written: Move | None,
    fields: Mapping[str, str],
    place: Callable[[str], Place],
    refuse: Callable[[str], Fault],
) -> Move:
    """The move that the separate fields give. Those left out come from the written move."""
    face, colour, origin, target = written or PASS
    if "plate" in fields and not (face := _face(draft, fields["plate"])):
        raise refuse("plate")
    if "colour" in fields:
        letters = LETTERS[draft.language or "en"].lower()
        names = COLOURS_BY_NAME | {letter: each for each, letter in enumerate(letters)}
        if (colour := names.get(fields["colour"].lower(), UNSTATED)) == UNSTATED:
            raise refuse("colour")
    squares = {}
    for name in ("from", "to"):
        if name in fields:
            if not re.fullmatch(SQUARE, fields[name]):
                raise refuse(name)
            squares[name] = read_square(fields[name], place(name))
    move = Move(face, colour, squares.get("from", origin), squares.get("to", target))
    if move.target == PASS.target and move != PASS:
        raise Fault("syntax", _("a pass has no plate, colour or square"), place("move"))
    return move


def _face(draft: Draft, text: str) -> Face | None:
    if len(text) != 3:
        return FACES_BY_WORDS.get(text.lower())
    draft.language = draft.language or alphabet_of(text)
    return FACES_BY_LETTERS[draft.language or "en"].get(text.upper())
