"""Recognising a sheet by its header."""

import re

from plank._notation.tokens.common import BRACE_COMMENT, RESULT, SQUARE
from plank._notation.tokens.lookalikes import TAG_START
from plank._notation.tokens.short import PASS

from ..game_text import FileStart, Verdict
from ..table import split_name
from .headings import Header, read_header
from .rows import row_at

_NOTATION = rf"{SQUARE}|{PASS}|{RESULT}|^[\[{{(]"


def recognise(start: FileStart) -> Verdict:
    if not start.whole_lines:
        return "wait"
    line, *following = start.whole_lines
    header = None if re.match(r"#(?![,;\t])", line) else read_header(line)
    if header is None:
        return "no"
    if not header.is_firm:
        return _by_rows(header, following, start)
    # A title can look like a header, but then a tag comes after it.
    below = "".join(following[:2]).strip()
    if len(following) < 2 and not start.is_whole and below[:1] in "[":
        return "wait"
    return "text" if re.match(TAG_START, below) and "," not in below else "yes"


def _by_rows(header: Header, lines: list[str], start: FileStart) -> Verdict:
    """Under a line such as "Moves" there may be rows, or a record with that title."""
    has_moves = has_other_rows = False
    for line in filter(str.strip, lines):
        cells = row_at(re.sub(BRACE_COMMENT, "{}", line), 0, header.delimiter, header.columns).cells
        others = [cell.text for cell in cells if cell.text and cell.text != header.move_cell(line)]
        if not header.fits(line):
            if len(cells) < 2:
                return "no"
            has_other_rows = True
        elif (header.delimiter == ";" and len(cells) > 1) or line.startswith('"'):
            return "yes"
        elif any(not re.search(_NOTATION, text) for text in others):
            return "yes"  # No record has such words or numbers beside a move.
        elif any(re.search(SQUARE, text) for text in others):
            return "no"
        else:
            has_moves = True
    if not start.is_whole:
        return "wait"
    # Both readings give the same moves, so the file's name may decide.
    is_record = split_name(start.name)[1].lower() in (".plank", ".txt")
    return "yes" if has_moves and not (has_other_rows or is_record) else "no"
