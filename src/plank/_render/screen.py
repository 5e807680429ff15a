"""One screenful of the step-by-step viewer."""

from plank._messages.safe_text import harmless_line, width
from plank._messages.translation import _

from .ascii import BOLD, DIM, REVERSE, beside, hands, styled, table
from .replay import heading, paragraphs
from .steps import Tree

_BOARD_ROWS = 15
"""Twelve plates, their frame and the column letters."""
_MOVE_CELL = 21


def fitted(text: str, room: int) -> str:
    text = harmless_line(text[: 4 * room])
    while width(text) > room:
        text = text[:-4] + "..." if len(text) > 4 else text[:-1]
    return text


def comment_lines(tree: Tree, index: int, columns: int) -> list[str]:
    comments = tree.comments(index)
    wide = any(width(harmless_line(text)) > len(harmless_line(text)) for text in comments)
    return paragraphs(comments, max(10, (columns - 2) // (2 if wide else 1)))


def comment_room(rows: int) -> int:
    return max(1, rows - _BOARD_ROWS - 3)


def screen(
    tree: Tree,
    index: int,
    title: str,
    footer: str,
    size: tuple[int, int],
    scroll: int,
    colour: bool,
) -> list[str]:
    """`size` is columns and rows; `scroll` is how many lines of the comment are passed over."""
    columns, rows = size
    step = tree.steps[index]
    say = step.scene.say
    board, board_width = table(step.scene, colour, compact=True)
    side = [*hands(step.scene, colour), styled(step.scene.status(), BOLD, colour), ""]
    if step.replaces is None:
        line = _("Moves")
    else:
        line = _("Variation: instead of {move}", move=tree.steps[step.replaces].label)
    side.append(styled(say(line), DIM, colour))
    side += _move_list(tree, index, _BOARD_ROWS - len(side), columns - board_width - 4, colour)
    side += [""] * (_BOARD_ROWS - len(side))

    room = comment_room(rows)
    comments = comment_lines(tree, index, columns)[scroll:]
    if len(comments) > room > 1:
        comments[room - 1] = styled(say(_("(PgDn for more)")), DIM, colour)
    comments = [*comments, *[""] * room][:room]
    return [
        styled(fitted(title, columns), BOLD, colour),
        *beside(board, board_width, side, 4),
        styled(fitted(heading(step), columns), BOLD, colour),
        *(f" {line}" for line in comments),
        styled(fitted(footer, columns), REVERSE, colour),
    ]


def _move_list(tree: Tree, index: int, rows: int, room: int, colour: bool) -> list[str]:
    """The page of the current line that holds the current move. `(v)` marks a variation."""
    path = [index]
    while path[-1]:
        path.append(tree.steps[path[-1]].previous)
    path = path[-2::-1]
    done, at = len(path), index
    across = max(1, room // (_MOVE_CELL + 5))
    size = rows * across
    first = max(0, done - 1) // size * size
    while len(path) < first + size and at in tree.forward:
        path.append(at := tree.forward[at])
    cells = []
    for each in path[first : first + size]:
        text = tree.steps[each].label + (" (v)" if each in tree.into else "")
        padding = " " * (_MOVE_CELL + 3 - len(text))
        cells.append(
            (f"> {styled(text, REVERSE, colour)}" if each == index else f"  {text}") + padding
        )
    return ["".join(cells[row::rows]) for row in range(rows)]
