"""`plank kit`."""

from typing import TYPE_CHECKING

import click

from plank._messages.extras import require
from plank._messages.languages import ENGLISH, letters_of

from ..files.pictures import paper_option, write_document
from ..options.common import pass_session, writes
from ..session import Session

if TYPE_CHECKING:
    from plank._render.paper.typesetting import Paper


@click.command("kit")
@paper_option
@writes
@pass_session
def command(session: Session, paper: "Paper | None") -> None:
    """Make the whole game as a PDF, to print and cut out.

    Its four pages have the plates, the markers, the rules and a score sheet.

    \b
    Examples:
      plank kit -o kit.pdf
      plank kit --lang es --paper letter -o juego.pdf
    """
    require("pictures")
    from plank._render.paper.kit import kit

    locale = session.console.locale or ENGLISH
    with session.output(content="pdf") as output:
        document = kit(letters_of(locale) or "en", locale, paper or "a4")
        write_document(session.console, output, document)
