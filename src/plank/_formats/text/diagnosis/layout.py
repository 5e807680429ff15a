"""Faults in how a whole game is laid out: a score sheet's columns and grid, and a chat's bold type.

Each function is given the game's `moves`: its text with the tags, comments and prose filled in.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from plank._messages import Edit, Fault, Fix, Span, _, quoted
from plank._notation.lookalikes import bare, blanked
from plank._notation.tokens import common, lookalikes, score_sheet, words

_FILLER = "\0"
_RESULT = f"{common.RESULT}|{words.WINNER}|{words.LOSER}"
_ENDING = f"(?:{words.RESULT_LABEL}{common.BLANKS})?(?:{_RESULT})"
_SHORTEST_COLUMN = 3
"""With two rows, the numbers could as well have changed places."""


class Mislaid(NamedTuple):
    fault: Fault | None
    """None if the text is allowed as it is."""
    hidden: list[Span]
    """What the parser must not see, if it is to judge the rest."""


def filled_in(text: str, prose: Iterable[Span]) -> str:
    return bare(blanked(text, prose, _FILLER), _FILLER)


def bold_type(moves: str) -> Iterator[Mislaid]:
    """The parser would take each star for the end of the game. A result may be in bold."""
    allowed = f"{_ENDING}|{words.RESULT_LABEL}"
    for found in re.finditer(lookalikes.IN_STARS, moves):
        stars = [(found.start(), found.start("part")), (found.end("part"), found.end())]
        fix = Fix(True, _("remove the stars"), tuple(Edit(span, "") for span in stars))
        message = _("stars for bold type are not part of the notation, where '*' ends a game")
        fault = Fault("syntax", message, found.span(), fix.message, fixes=(fix,))
        yield Mislaid(None if re.fullmatch(allowed, found["part"]) else fault, stars)


def grid_rows(moves: str) -> Mislaid | None:
    """The sheet's numbered diagram, typed where moves are expected."""
    rows = [found.span() for found in re.finditer(score_sheet.GRID_ROW, moves)]
    if not rows:
        return None
    message = _("this looks like a row of a numbered diagram")
    advice = _("type either the moves or the diagram; read a diagram with --from diagram")
    return Mislaid(Fault("syntax", message, rows[0], advice), rows)


class _Cell(NamedTuple):
    """A move number, and what follows it."""

    number: int
    start: int
    content: int
    end: int
    is_empty: bool
    """Whether it has no move. It may still have comments or the result."""


def columns(text: str, moves: str) -> Mislaid | None:
    """Moves typed row by row from a sheet's columns, or numbers left empty at its end."""
    cells = _cells(moves)
    in_order = sorted(cells)
    played = len(in_order)
    while played and in_order[played - 1].is_empty:
        played -= 1
    numbers = [cell.number for cell in cells]
    if not cells or len(set(numbers)) < len(numbers):
        return None
    if cells == in_order:
        rest = numbers[max(0, played - 1) :]
        goes_on = played < len(cells) and rest == list(range(rest[0], rest[-1] + 1))
        is_one_row = played == 1 and len(cells) > 2
        is_sheet = (goes_on or is_one_row) and (played or (numbers[0] == 1 and len(cells) > 1))
        return _empty_numbers(text, moves, cells[played:]) if is_sheet else None
    height = numbers[1] - numbers[0]
    has_gap = sorted(numbers)[:played] != list(range(numbers[0], numbers[0] + played))
    if height < _SHORTEST_COLUMN or has_gap or numbers[0] != min(numbers):
        return None
    if numbers != sorted(numbers, key=lambda number: ((number - numbers[0]) % height, number)):
        return None
    lines = [text[cell.start : cell.end] for cell in in_order[:played]]
    lines += [text[_number_end(moves, cell) : cell.end] for cell in in_order[played:]]
    whole = cells[0].start, cells[-1].end
    listed = "\n".join(filter(None, (line.strip("|> \t\n\xa0") for line in lines)))
    fix = Fix(True, _("put the moves in the order of their numbers"), (Edit(whole, listed),))
    message = _("the moves are typed across the columns of a score sheet")
    place = cells[1].start, cells[1].content
    fault = Fault("syntax", message, place, fix.message, fixes=(fix,))
    return Mislaid(fault, [(cells[0].start, len(text))])  # Without the moves, no ending fits.


def _empty_numbers(text: str, moves: str, cells: list[_Cell]) -> Mislaid:
    spans: list[Span] = []
    for cell in cells:
        start, end = len(moves[: cell.start].rstrip()), _number_end(moves, cell)
        if spans and start <= spans[-1][1]:
            start = spans.pop()[0]
        spans.append((start, start + len(moves[start:end].rstrip())))
    place = cells[0].start, cells[0].content
    message = _("there is no move after the number {number}", number=quoted(text[slice(*place)]))
    fix = Fix(True, _("remove the empty numbers"), tuple(Edit(span, "") for span in spans))
    advice = _("add the move, or remove the numbers that have none")
    return Mislaid(Fault("syntax", message, place, advice, fixes=(fix,)), spans)


def _number_end(moves: str, cell: _Cell) -> int:
    """Past an empty cell's number, and the line that was drawn for its move."""
    blank = re.compile(score_sheet.EMPTY_CELL).match(moves, cell.content, cell.end)
    return blank.end() if blank else cell.content


def _cells(moves: str) -> list[_Cell]:
    """Those of the main line. The last ends before the result, or else with its line."""
    numbers: list[re.Match[str]] = []
    depth = 0
    for found in re.finditer(rf"{common.RESULT}|(?P<number>{score_sheet.CELL_NUMBER})|[()]", moves):
        if found["number"] and not depth:
            if not found["bare"] or not numbers or numbers[0]["bare"]:
                numbers.append(found)
        elif found[0][-1] in "()":
            depth = depth + 1 if found[0] == "(" else max(0, depth - 1)
    if not numbers:
        return []
    last = re.compile(rf"{common.BLANKS}(?:{_ENDING}|\n|\Z)").search(moves, numbers[-1].end())
    ends = [*(found.start() for found in numbers[1:]), last.start() if last else len(moves)]
    return [
        _Cell(int(digits[:9]), *found.span(), end, _has_no_move(moves[found.end() : end]))
        for found, end in zip(numbers, ends, strict=True)
        for digits in re.findall(common.DIGITS, found[0])
    ]


def _has_no_move(content: str) -> bool:
    rest = re.sub(_ENDING, "", content.replace(_FILLER, " "))
    return bool(re.fullmatch(score_sheet.EMPTY_CELL, rest))
