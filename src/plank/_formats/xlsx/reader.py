"""Reading one game of a workbook, whose rows have become lines of CSV."""

from openpyxl.utils import get_column_letter

from plank._messages import Excerpt, Finding, Range, _, quoted

from ..csv.cells import read_row
from ..csv.reader import read, read_quickly
from ..game_text import GameText

__all__ = ["in_document", "read", "read_quickly"]


def in_document(finding: Finding, game_text: GameText) -> Finding:
    """With its cell for its line and column, and without edits, as there is no text to edit."""
    if not (sheet := game_text.details.sheet):
        return finding
    row, offset = finding.range.line, finding.range.column - 1
    line = game_text.text.split("\n")[row - game_text.line]
    cells = read_row(line, 0, ",")[0]
    # A warning that comes with no text already has its cell's column.
    column = max(1, sum(cell.start <= offset for cell in cells)) if line else offset + 1
    message = _(
        "sheet {sheet}, cell {cell}: {message}",
        sheet=quoted(sheet),
        cell=f"{get_column_letter(column)}{row}",
        message=finding.message,
    )
    excerpt = finding.excerpt and Excerpt(*(part.replace("\r", " ") for part in finding.excerpt))
    place = Range(row, column, row, column + 1)
    return finding._replace(range=place, message=message, fixes=(), excerpt=excerpt)
