"""`plank kit`."""

import click

from plank._messages.extras import require
from plank._messages.languages import ENGLISH
from plank._render.documents import kit_document
from plank._render.paper import Paper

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
