"""Tables of plain text."""

from collections.abc import Sequence

from plank._messages import width


def table_lines(cells: Sequence[Sequence[str]], left: int = 0) -> list[str]:
    """Rows of harmless text, with one column set to the left and the rest to the right."""
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell + " " * (room - width(cell)) if at == left else " " * (room - width(cell)) + cell
            for at, (cell, room) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]
