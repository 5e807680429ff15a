"""`plank lsp`."""

import sys

import click

from plank._messages.extras import require
from plank._messages.translation import _

from ..console import is_terminal
from ..errors import Failure
from ..options.common import pass_session
from ..session import Session


@click.command("lsp")
@pass_session
def command(session: Session) -> None:
    """Show mistakes and boards in an editor, as you type.

    Your editor starts this command, and speaks the Language Server Protocol with it on standard
    input and output. Messages are in the editor's language, unless --lang or PLANK_LANG names
    another. It needs the optional part 'lsp'.

    \b
    Examples:
      plank lsp
      plank lsp --lang es
    """
    require("lsp")
    if sys.stdin is None or sys.stdout is None:
        raise Failure(_("the language server needs standard input and standard output"))
    from plank._lsp.server import serve  # Here, as pygls is optional and slow to load.

    if is_terminal(sys.stdin):
        session.console.note(_("plank lsp is waiting for an editor; press Ctrl-C to stop it"))
    serve(session.console.chosen_locale)
