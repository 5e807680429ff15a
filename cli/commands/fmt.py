"""`plank fmt`."""

import click

from plank._collection.tasks import write_like_input
from plank._messages.translation import _

from ..console import INVALID
from ..options import choice, pass_session, reads_games, writes
from ..rewriting import LineEnding, rewrites
from ..session import Session


@click.command("fmt")
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if a file would change.")
@click.option("--diff", is_flag=True, help="Like --check, and print the changes.")
@click.option(
    "--line-ending",
    "ending",
    type=choice("lf", "crlf", "keep"),
    default="lf",
    show_default=True,
    help="How lines end. Windows uses crlf; keep follows each file's first line.",
)
@reads_games
@writes
@pass_session
def command(session: Session, check: bool, diff: bool, ending: LineEnding) -> None:
    """Rewrite files in the standard form.

    Each keeps its notation, language, permissions and compression. A file with any error is left
    untouched. From standard input, or with -o, the games are printed instead.

    \b
    Examples:
      plank fmt games.plank
      plank fmt --check games.plank
    """
    check, console = check or diff, session.console
    if not check and (session.destination or session.inputs.paths == ["-"]):
        session.write_games(session.values(write_like_input))
        return
    with session.report() as output:
        for rewrite in rewrites(session):
            if rewrite.path == "-" and not check:
                for number, game in enumerate(rewrite.values(write_like_input), 1):
                    output.write_record(game.text(number))
                continue
            rewrite.write_games(rewrite.values(write_like_input), ending)
            if not rewrite.is_ready():
                continue
            if diff:
                rewrite.show_diff(output)
            if check:
                console.raise_status(INVALID)
                console.note(_("would reformat {file}", file=rewrite.name))
            elif rewrite.save():
                console.note(_("reformatted {file}", file=rewrite.name))
