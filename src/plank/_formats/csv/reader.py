"""Reading one game from the rows of a sheet."""

import re

from plank._messages.faults import Fault, Place
from plank._messages.safe_text import quoted
from plank._notation.patterns import COMMENT, TAG
from plank._notation.results import read_result
from plank._notation.tags_and_comments import read_comment, read_tag
from plank._records.draft import Draft, empty_draft
from plank._records.syntax import WrittenBranch
from plank._records.tags import named_tags, settle_start, tag_alphabet

from ..game_text import GameText
from ..move_fields import MOVE_FIELDS, TURN_FIELDS, add_turn
from .cells import TAG_COLUMNS, Cell, read_result_cell, read_row

Row = dict[str, Cell]


def skim(game_text: GameText) -> Draft | None:
    return None


def read(game_text: GameText) -> Draft:
    draft, root = empty_draft()
    rows = _rows(draft, game_text.text, game_text.details.delimiter, game_text.details.columns)
    labels = [row["game"] for row in rows if "game" in row]
    if odd := next((cell for cell in labels if cell.text != labels[0].text), None):
        message = f"this row goes on with game {quoted(labels[0].text)}, not {quoted(odd.text)}"
        raise Fault("syntax", message, _span(odd), "correct its game, or its move number")
    _read_tags(draft, rows)
    draft.language = tag_alphabet(draft.tags)
    results = []
    for row in rows:
        if "move" in row and read_result(row["move"].text):
            results.append(row.pop("move"))
        results += [row["result"]] if "result" in row else []
        _read_moves(draft, root, row)
    for cell in results:
        _read_result(draft, cell)
    if not draft.tags and not draft.main_line.moves:
        raise Fault("syntax", "these rows have neither moves nor tags")
    return draft


def _span(cell: Cell) -> Place:
    return cell.start, cell.end


def _rows(draft: Draft, text: str, delimiter: str, columns: tuple[str, ...]) -> list[Row]:
    """The cells that are not empty, by column."""
    rows, at = [], 0
    while at < len(text):
        cells, end = read_row(text, at, delimiter)
        at = end + 1
        for index, cell in enumerate(cells):
            if cell.text and index >= len(columns):
                advice = f"put a cell that holds {delimiter!r} in double quotes"
                raise Fault(
                    "syntax", "this row has more cells than the header", _span(cell), advice
                )
            # pandas writes its row numbers under an empty first heading.
            if cell.text and not columns[index] and not (index == 0 and cell.text.isdigit()):
                message = "this cell has no heading, and is left out"
                draft.warnings.append(Fault("left-out", message, _span(cell)))
        rows.append({name: cell for name, cell in zip(columns, cells, strict=False) if cell.text})
    return rows


def _comments(row: Row, name: str) -> list[str]:
    """Comments in braces, or else the whole cell as one."""
    if name not in row:
        return []
    text = row[name].text
    if re.fullmatch(rf"(?>(?:{COMMENT}\s*+)+)", text):
        return [read_comment(token) for token in re.findall(COMMENT, text)]
    return [text]


def _read_tags(draft: Draft, rows: list[Row]) -> None:
    seen = set()
    for row in rows:
        for name, cell in row.items():
            if (name != "tags" and name not in TAG_COLUMNS) or (name, cell.text) in seen:
                continue
            seen.add((name, cell.text))  # A value may be filled down its column.
            if name == "tags":
                _read_tags_cell(draft, cell)
            elif "\n" in cell.text:
                raise Fault("syntax", "a tag's value cannot have a line break", _span(cell))
            else:
                draft.add_tag(TAG_COLUMNS[name], cell.text, _span(cell))


def _read_tags_cell(draft: Draft, cell: Cell) -> None:
    for found in re.finditer(rf"{TAG}|{COMMENT}|(?P<odd>\S+)", cell.text):
        if found["odd"]:
            advice = 'this column holds tags such as [Event "Club night"]'
            raise Fault("syntax", f"{quoted(found[0])} is not a tag", _span(cell), advice)
        if found[0][0] == "{":
            draft.main_line.intro.append(read_comment(found[0]))
        else:
            draft.add_tag(*read_tag(found[0]), _span(cell))


def _read_moves(draft: Draft, root: WrittenBranch, row: Row) -> None:
    branch = draft.main_line
    intro, before, after = (_comments(row, name) for name in ("intro", "before", "comment"))
    (
        branch.own_note(len(branch.moves) - 1).comments if branch.moves and intro else branch.intro
    ).extend(intro)
    if any(name in row for name in (*MOVE_FIELDS, "mark", "glyph")):
        fields = {name: row[name].text for name in TURN_FIELDS if name in row}
        anywhere = next(iter(row.values()))
        add_turn(draft, root, fields, lambda name: _span(row.get(name, anywhere)))
    else:
        before, after = [], before + after
    if not branch.moves:
        branch.intro += after
    elif before or after:
        note = branch.own_note(len(branch.moves) - 1)
        note.before += before
        note.comments += after
    branch.outro += _comments(row, "outro")


def _read_result(draft: Draft, cell: Cell) -> None:
    players = settle_start(draft, named_tags(draft))[0].players
    result = read_result_cell(cell.text, players)
    if result is None:
        advice = "write 'A wins', 'B wins', 'A and C win', 'draw' or 'unfinished'"
        raise Fault("syntax", f"{quoted(cell.text)} is not a result", _span(cell), advice)
    if draft.result not in (None, result):
        raise Fault("result-mismatch", "an earlier row gives another result", _span(cell))
    draft.result, draft.result_place = result, _span(cell)
