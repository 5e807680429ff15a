"""`plank kit`."""

from typing import TYPE_CHECKING

import click

from plank._messages.extras import require
from plank._messages.languages import ENGLISH, letters_of

from ..console import Console
from ..options.common import paper_option, pass_console, writes
from ..output import open_output, write_document

if TYPE_CHECKING:
    from plank._render.paper.typesetting import Paper


@click.command("kit")
@paper_option
@writes
@pass_console
def command(console: Console, destination: str | None, paper: "Paper | None") -> None:
    """Make the whole game as a PDF, to print and cut out.

    Its four pages have the plates, the markers, the rules and a score sheet.

    \b
    Examples:
      plank kit -o kit.pdf
      plank kit --lang es --paper letter -o juego.pdf
    """
    require("pictures")
    from plank._render.paper.kit import kit

    locale = console.locale or ENGLISH
    with open_output(console, destination, content="pdf") as output:
        document = kit(letters_of(locale) or "en", locale, paper or "a4")
        write_document(console, output, document)
