"""`plank example`."""

from importlib.resources import files

import click

from plank._files import Reader, ReadOptions, Writing
from plank._formats import Notation
from plank._messages import Locale, _

from ..console import Console
from ..options.common import choice, pass_console, to_option, writes
from ..output import open_output, write_games

_EXAMPLES = {
    "book": _("a reconstruction of the game in A Gamut of Games"),
    "moving-phase": _("a game that goes on after all the markers are down, with variations"),
    "three-players": _("each for themselves"),
    "four-players": _("two teams"),
    "spanish": _("a short game in Spanish letters"),
    "mistakes": _("typical mistakes, one a game, for validate to explain"),
}
_STORED_AS: Notation = "short"


def _record(name: str, locale: Locale | None) -> bytes:
    """The example from a language's own folder, if it is there."""
    folder, file = files("plank.examples"), f"{name}.plank"
    if locale and (folder / locale / file).is_file():
        folder /= locale
    return (folder / file).read_bytes()


@click.command("example")
@click.argument("name", type=choice(*_EXAMPLES), default="book", metavar="[NAME]")
@click.option("--list", "listing", is_flag=True, help="List the examples.")
@click.option("--schema", is_flag=True, help="Print the JSON Schema of a game.")
@to_option(like_input=False)
@writes
@pass_console
def command(
    console: Console,
    destination: str | None,
    name: str,
    listing: bool,
    schema: bool,
    writing: Writing,
) -> None:
    """Print a bundled record.

    NAME is book (the default), moving-phase, three-players, four-players, spanish or mistakes.

    With --lang es, the letters and the comments are Spanish.

    \b
    Examples:
      plank example | plank replay
      plank example four-players | plank render
      plank example --lang es
    """
    record = _record(name, console.chosen_locale)  # It never follows the system's language.
    if not (listing or schema) and writing.choose(_STORED_AS) != _STORED_AS:
        reader = Reader(ReadOptions())
        games = reader.check(writing.write, reader.split(iter([record]), name))
        write_games(console, console.follow(games), destination, None, writing.notation)
        return
    with open_output(console, destination) as output:
        if listing:
            for key, about in _EXAMPLES.items():
                output.write(f"{key:15}{about.text(output.locale)}\n")
        elif schema:
            output.write_bytes(files("plank.grammar").joinpath("game.schema.json").read_bytes())
        else:
            output.write_bytes(record)
