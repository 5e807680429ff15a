"""What the commands that make pictures and printed pages share."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import TYPE_CHECKING

import click

from plank._messages.safe_text import character_name
from plank._messages.translation import _, all_of, ngettext

from ..console import Console
from ..options.common import choice, together
from .output import Output

if TYPE_CHECKING:
    from plank._render.paper.typesetting import Document

_MOST_NAMED = 5

paper_option = together(
    click.option(
        "--paper", type=choice("a4", "letter"), help="The size of a PDF's pages. The default is a4."
    )
)


class _NothingWritten(Exception):
    """Leaves an output's `with` block before the file is replaced."""


@contextmanager
def unless_empty(console: Console, opening: AbstractContextManager[Output]) -> Iterator[Output]:
    """An output that leaves its file as it was, if nothing is written."""
    with suppress(_NothingWritten), opening as output:
        yield output
        if output.path and output.is_empty:
            console.remark(
                _("{file} is left untouched: there is nothing to put in it", file=output.path)
            )
            raise _NothingWritten


def write_document(console: Console, output: Output, document: "Document") -> None:
    output.write_bytes(document.pdf)
    if missing := document.missing:
        names: list[object] = [character_name(each) for each in missing[:_MOST_NAMED]]
        if more := len(missing) - len(names):
            names.append(ngettext("{count} other character", "{count} other characters", more))
        console.remark(
            ngettext(
                "warning: no font on this computer has {names}, so it is printed as a box; "
                "install a font that has it, such as one of the Noto fonts",
                "warning: no font on this computer has {names}, so they are printed as boxes; "
                "install fonts that have them, such as the Noto fonts",
                len(missing),
                names=all_of(names),
            )
        )
