"""`plank edit`."""

import os
from typing import Any

import click

from plank._formats.game_text import Notation
from plank._messages.translation import _

from ..errors import usage_error
from ..options.collection import ranges_option, to_option, writing_for
from ..options.common import jobs_option, pass_session, reads_games, writes
from ..options.edit import change_options, changes_of
from ..runs.editing import Edit, EditRun
from ..session import Session


@click.command("edit")
@change_options
@ranges_option
@click.option("-i", "--in-place", is_flag=True, help="Rewrite the files, and print nothing.")
@to_option
@jobs_option
@reads_games
@writes
@pass_session
def command(
    session: Session,
    /,
    numbers: tuple[range, ...],
    in_place: bool,
    to: Notation | None,
    **wishes: Any,
) -> None:
    """Change tags, names, notes and moves.

    Every game is changed, or only those that --game names; the others pass through. Each changed
    game is checked. With --in-place, no file is rewritten if any change is refused.

    \b
    Examples:
      plank edit --set 'Event=Club night' --rename Anna=Ana games.plank
      plank example | plank edit --at 3 --glyph '!' --comment 'A strong move.'
      echo 'RBW:Bb12 *' | plank edit --append 'WBR:Rc11 Ra12'
      plank edit --in-place --game 2 --at 10 --truncate games.plank
    """
    edit = Edit(changes_of(**wishes), numbers, writing_for(session, to))
    run = EditRun(session, edit, [old for old, _new in wishes["renames"]])
    if not in_place:
        session.write_games(run.games())
    elif session.destination or to:
        raise usage_error(_("--in-place does not go with -o or --to"))
    elif not session.files or any(map(_is_stream, session.inputs.paths)):
        raise usage_error(_("--in-place needs files, and cannot change standard input or a pipe"))
    else:
        run.rewrite_files()


def _is_stream(path: str) -> bool:
    return path == "-" or (os.path.exists(path) and not os.path.isfile(path))
