"""`plank lsp`."""

import sys

import click

from plank._messages import Failure, _, require

from ..console import Console, is_terminal
from ..options.common import pass_console


@click.command("lsp")
@click.option(
    "--stdio", is_flag=True, expose_value=False, help="Changes nothing; some editors pass it."
)
@pass_console
def command(console: Console) -> None:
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
        console.note(_("plank lsp is waiting for an editor; press Ctrl-C to stop it"))
    serve(console.chosen_locale)
