"""The game to cut out: what goes on its pages. `kit.typ` lays them out."""

from plank._messages import Language, Locale, Message, _, pgettext
from plank._notation import COLUMNS, LETTERS, SEATS, hand_letters, read_position, short_move
from plank._rules import (
    COLOURS,
    MARKERS_OF_A_COLOUR,
    PLATES,
    PLATES_OF_A_KIND,
    USUAL_FIRST_ROW,
    square_at,
)

from ..rules import GAME, SAMPLE_MOVES, SAMPLE_START, Section, notation
from ..scene import Scene
from ..steps import tag_label
from ..svg import CELL, Drawing, card_marker, card_plate, lay_out_table
from . import Paper
from .typesetting import Document, figure, typeset

_WORDS: dict[str, Message] = {
    "pieces": _("Plates and markers"),
    "printing": _(
        "Print on card, at actual size. Cut along the black lines: each plate keeps its three "
        "squares. Then cut round each marker."
    ),
    "rules": _("How to play Plank"),
    "author": _("A game by Sid Sackson"),
    "strips": _(
        "To write a game down, cut out these strips. Lay the letters above the table, and the "
        "numbers down its side, with 12 beside the first plate."
    ),
    "score_sheet": _("Score sheet"),
    "moves": _("Moves"),
    "deal": _("Deal"),
    "table": pgettext("where a game is played", "Table"),
    "diagram": _("Numbered diagram"),
    "example": _("Example"),
    "about_diagram": _(
        "Write the colour of each square, and the number of the move that put a marker on it. "
        "Until a marker moves, this is the whole game."
    ),
}

_EXAMPLES = (
    ("wbr..B/rbwAAA/bwr.B. 11 rrwb/rrwwb B", _("A wins along a row.")),
    ("wbr.AB/rwb.A./brwBA. 11 rrwb/rwwbb B", _("A wins down a column.")),
    ("wbr.AB/rwb.A./rbwBA. 11 rrwb/rrwwb B", _("No line: two are blue.")),
)
"""Positions for the page of rules."""


def kit(language: Language, locale: Locale, paper: Paper) -> Document:
    content = {
        "words": {key: message.text(locale) for key, message in _WORDS.items()},
        "tags": {name: tag_label(name, locale) for name in ("Date", "Round", "Result")},
        "plates": _plates(language),
        "markers": _markers(language),
        "rules": [_section(section, locale) for section in GAME],
        "examples": [
            {
                "figure": _table(Scene(read_position(position)[0], language, locale=locale)),
                "caption": caption.text(locale),
            }
            for position, caption in _EXAMPLES
        ],
        "seats": [_player(seat, locale) for seat in SEATS],
        "columns": list(COLUMNS),
        "first_row": USUAL_FIRST_ROW,
        "last_row": USUAL_FIRST_ROW + PLATES - 1,
        "notation": _section(notation(language), locale),
        "warning": _(
            "Take care: A and B can each mean a player, a colour or a column. In {move}, the "
            "capital letter is the colour and the small one is the column.",
            move=short_move(SAMPLE_MOVES[0]._replace(face=None), language),
        ).text(locale),
        "sample": _sample(language, locale),
    }
    return typeset("kit", "Plank", content, paper, locale)


def _plates(language: Language) -> list[dict[str, object]]:
    faces = [((kind + 2) % 3, kind, (kind + 1) % 3) for kind in COLOURS] * PLATES_OF_A_KIND
    return [figure(Drawing(3 * CELL, CELL, [card_plate(face, language)])) for face in faces]


def _markers(language: Language) -> list[list[dict[str, object]]]:
    """Those of each seat."""
    return [
        [
            figure(Drawing(CELL, CELL, [card_marker(seat, colour, language)]))
            for colour in sorted(COLOURS * MARKERS_OF_A_COLOUR)
        ]
        for seat in range(len(SEATS))
    ]


def _section(section: Section, locale: Locale) -> dict[str, object]:
    paragraphs = [paragraph.text(locale) for paragraph in section.paragraphs]
    return {"heading": section.heading.text(locale), "paragraphs": paragraphs}


def _table(scene: Scene) -> dict[str, object]:
    return figure(lay_out_table(scene), scene.in_words())


def _player(seat: str, locale: Locale) -> str:
    return _("Player {seat}", seat=seat).text(locale)


def _sample_sheet(language: Language, locale: Locale) -> str:
    """The sample game as it is typed from a score sheet, with the sheet's own labels."""
    deal, result = _WORDS["deal"].text(locale), tag_label("Result", locale)
    players = [
        f"{_player(seat, locale)}: {name}  {deal}: {hand_letters(hand, language)}"
        for seat, name, hand in zip(SEATS, ("Ana", "Leo"), SAMPLE_START.hands, strict=False)
    ]
    moves = [f"{n}. {short_move(move, language)}" for n, move in enumerate(SAMPLE_MOVES, 1)]
    return "\n".join([*players, " ".join(moves[:2]), " ".join(moves[2:]), f"{result}: 1-0"])


def _sample(language: Language, locale: Locale) -> dict[str, object]:
    """One short game three ways: as moves, as a picture, and as a pupil would fill in the grid."""
    position = SAMPLE_START.after(SAMPLE_MOVES)
    numbers = {move.target: number for number, move in enumerate(SAMPLE_MOVES, 1)}
    letters = LETTERS[language].lower()
    grid = [
        {
            "row": row,
            "cells": [
                f"{letters[colour]}{numbers.get(square_at(row, column), '')}"
                for column, colour in enumerate(face)
            ],
        }
        for row, face in zip(position.rows, position.faces, strict=True)
    ]
    scene = Scene(position, language, numbers=numbers, locale=locale)
    return {"record": _sample_sheet(language, locale), "figure": _table(scene), "grid": grid}
