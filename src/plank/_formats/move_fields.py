"""A move as named fields, which JSON and CSV share."""

import re
from collections.abc import Callable, Mapping

from plank._messages.faults import Fault, Place
from plank._messages.languages import Language
from plank._messages.safe_text import quoted
from plank._notation.letters import COLOUR_NAMES, LETTERS, SEATS
from plank._notation.limits import whole_number
from plank._notation.moves import (
    COLOURS_BY_NAME,
    FACES_BY_LETTERS,
    FACES_BY_WORDS,
    GLYPHS,
    MARKS,
    Glyph,
    Mark,
    alphabet_of,
    as_glyph,
    plate_words,
    read_square,
    short_move,
    square_name,
)
from plank._records.draft import Draft
from plank._records.syntax import WrittenBranch, WrittenMove
from plank._rules.pieces import FACES, PASS, UNSTATED, Face, Move

from .text.fast_lane import WRITTEN_MOVES

MOVE_FIELDS = ("move", "plate", "colour", "from", "to")
TURN_FIELDS = ("number", "seat", *MOVE_FIELDS, "mark", "glyph")

MARK_WORDS: dict[Language, dict[Mark, str]] = {
    "en": {"+": "threat", "++": "double threat", "#": "line"},
    "es": {"+": "amenaza", "++": "doble amenaza", "#": "línea"},
}
_MARKS: dict[str, Mark] = {
    name: mark for words in MARK_WORDS.values() for mark in MARKS for name in (mark, words[mark])
}
_PLATES: dict[Face | None, str] = {face: plate_words(face, "en") for face in FACES}


def move_fields(move: Move, language: Language) -> tuple[str | None, ...]:
    """The values of `MOVE_FIELDS`. Only the first depends on the language."""
    if move == PASS:
        return short_move(move, language), None, None, None, None
    return (
        short_move(move, language),
        _PLATES.get(move.face),
        COLOUR_NAMES["en"][move.colour],
        None if move.origin is None else square_name(move.origin),
        square_name(move.target),
    )


def add_turn(
    draft: Draft, branch: WrittenBranch, fields: Mapping[str, str], place: Callable[[str], Place]
) -> None:
    """Add a move to a line, from those of `TURN_FIELDS` that are not empty."""

    def refuse(name: str, wanted: str) -> Fault:
        return Fault("syntax", f"{quoted(fields[name])} is not {wanted}", place(name))

    claim = WrittenMove(place("move" if "move" in fields else "to"))
    move = None
    mark: Mark = ""
    glyph: Glyph = ""
    if "move" in fields:
        try:
            move, number, mark, glyph = _written_move(draft, fields["move"])
        except Fault as fault:
            raise fault.at(claim.place) from None
        if number is not None:
            claim = claim._replace(number=number, number_place=claim.place)
    if move is None and "to" not in fields:
        raise Fault("syntax", "this move has neither 'move' nor 'to'", claim.place)

    spelt = _spelt_move(draft, move, fields, place, refuse)
    if move is not None and spelt != move:
        if move._replace(colour=spelt.colour) != spelt or move.colour != UNSTATED:
            differing = zip(("plate", "colour", "from", "to"), move, spelt, strict=True)
            name = next(name for name, one, other in differing if one != other)
            claim = claim._replace(place=place(name), twin=(move, claim.place))

    if "number" in fields:
        if not (digits := re.fullmatch(r"([0-9]+)(?:\.0?)?", fields["number"])):
            raise refuse("number", "a move number")
        where = place("number")
        claim = claim._replace(number=whole_number(digits[1], where), number_place=where)
    if "seat" in fields:
        if fields["seat"].upper() not in tuple(SEATS):
            raise refuse("seat", "a seat: A, B, C or D")
        claim = claim._replace(seat=SEATS.index(fields["seat"].upper()), seat_place=place("seat"))
    written = {"mark": mark, "glyph": glyph}
    if "mark" in fields and not (mark := _MARKS.get(fields["mark"].lower(), "")):
        raise refuse("mark", "a mark: + (threat), ++ (double threat) or # (line)")
    if "glyph" in fields and not (glyph := as_glyph(fields["glyph"])):
        raise refuse("glyph", f"a glyph: {' '.join(GLYPHS)}")
    for name, sign in ("mark", mark), ("glyph", glyph):
        if written[name] not in ("", sign):
            message = f"'move' has the {name} {written[name]}, but '{name}' says {sign}"
            raise Fault("move-mismatch", message, place(name), "correct one, or leave one out")
    branch.add(spelt, claim, mark, glyph)


def _written_move(draft: Draft, text: str) -> tuple[Move, int | None, Mark, Glyph]:
    """A move in short notation, with its number, mark and glyph."""
    if draft.language is None and text[3:4] == ":":
        draft.language = alphabet_of(text[:3])
    try:
        return WRITTEN_MOVES[draft.language or "en"][text], None, "", ""
    except KeyError:
        from .text.parsing import read_turn

        turn = read_turn(text, draft.language)
        draft.language = turn.language
        return turn.move, turn.claim.number, turn.mark, turn.glyph


def _spelt_move(
    draft: Draft,
    written: Move | None,
    fields: Mapping[str, str],
    place: Callable[[str], Place],
    refuse: Callable[[str, str], Fault],
) -> Move:
    """The move that the separate fields give. Those left out come from the written move."""
    face, colour, origin, target = written or PASS
    if "plate" in fields and not (face := _face(draft, fields["plate"])):
        raise refuse("plate", "a plate, such as red-blue-white")
    if "colour" in fields:
        letters = LETTERS[draft.language or "en"].lower()
        names = COLOURS_BY_NAME | {letter: each for each, letter in enumerate(letters)}
        if (colour := names.get(fields["colour"].lower(), UNSTATED)) == UNSTATED:
            raise refuse("colour", "a colour: red, white or blue")
    squares = {}
    for name in ("from", "to"):
        if name in fields:
            if not re.fullmatch("[abcABC][-–—]?[0-9]+", fields[name]):
                raise refuse(name, "a square, such as a12")
            squares[name] = read_square(fields[name], place(name))
    move = Move(face, colour, squares.get("from", origin), squares.get("to", target))
    if move.target == PASS.target and move != PASS:
        raise Fault("syntax", "a pass has no plate, colour or square", place("move"))
    return move


def _face(draft: Draft, text: str) -> Face | None:
    if len(text) != 3:
        return FACES_BY_WORDS.get(text.lower())
    draft.language = draft.language or alphabet_of(text)
    return FACES_BY_LETTERS[draft.language or "en"].get(text.upper())
