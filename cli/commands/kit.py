"""`plank kit`."""

import click

from plank._messages import ENGLISH, require
from plank._render import Paper
from plank._render.documents import kit_document

from ..console import Console
from ..options.common import paper_option, pass_console, writes
from ..output import open_output


@click.command("kit")
@paper_option
@writes
@pass_console
def command(console: Console, destination: str | None, paper: Paper | None) -> None:
    """Make the whole game as a PDF, to print and cut out.

    Its four pages have the plates, the markers, the rules and a score sheet.

    \b
    Examples:
      plank kit -o kit.pdf
      plank kit --lang es --paper letter -o juego.pdf
    """
    require("pictures")
    with open_output(console, destination, content="pdf") as output:
        output.write_pieces(kit_document(paper or "a4", console.locale or ENGLISH))
