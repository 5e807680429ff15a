"""`plank edit`."""

from dataclasses import replace
from typing import Any

import click

from plank._collection.editing import Editing, edit_files, edited_games
from plank._files import Reader, Writing
from plank._messages import _

from ..console import Console
from ..options.common import (
    GAME_OPTIONS,
    in_place_option,
    jobs_option,
    pass_console,
    reads_games,
    require_files,
    to_option,
    writes,
)
from ..options.edit import change_options, changes_of
from ..output import write_games


@click.command("edit")
@change_options
@in_place_option
@to_option()
@jobs_option
@reads_games
@writes
@pass_console
def command(
    console: Console,
    /,
    reader: Reader,
    destination: str | None,
    in_place: bool,
    writing: Writing,
    **wishes: Any,
) -> None:
    """Change tags, names, notes and moves.

    Every game is changed, or only those that --game names; the others pass through. Each changed
    game is checked. With --in-place, no file is rewritten if any change is refused.

    \b
    Examples:
      plank edit --set 'Event=Club night' --rename Anna=Ana games.plank
      plank example | plank edit --at 3 --glyph '!' --comment 'A strong move.'
      echo 'RBW:Bb12 Ra12 (Wc12) *' | plank edit --at 2v1 --comment 'Also good.'
      echo 'RBW:Bb12 *' | plank edit --append 'WBR:Rc11 Ra12'
      plank edit --in-place --game 2 --at 10 --truncate games.plank
    """
    renamed = tuple(old for old, _new in wishes["renames"])
    editing = Editing(changes_of(**wishes), reader.options.games, writing, renamed)
    asked = (each for name, each in wishes.items() if name != "addresses")
    changes = sum(len(each) if isinstance(each, tuple) else bool(each) for each in asked)
    if changes > 1 and click.get_current_context().meta[GAME_OPTIONS] > 1:
        console.warn(_("every change is made in every game that any --game names"))
    reader = Reader(replace(reader.options, games=()))
    if in_place:
        require_files(reader, destination, writing)
        for event in edit_files(reader, editing):
            console.show(event)
    else:
        games = console.follow(edited_games(reader, editing))
        write_games(console, games, destination, reader, writing.notation)
