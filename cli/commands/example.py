"""`plank example`."""

from importlib.resources import files

import click

from ..options import choice, pass_session, writes
from ..session import Session

_EXAMPLES = {
    "book": "a reconstruction of the game in A Gamut of Games",
    "moving-phase": "a game that goes on after all the markers are down, with variations",
    "three-players": "each for themselves",
    "four-players": "two teams",
    "spanish": "a short game in Spanish letters",
    "mistakes": "typical mistakes, one a game, for validate to explain",
}


@click.command("example")
@click.argument("name", type=choice(*_EXAMPLES), default="book", metavar="[NAME]")
@click.option("--list", "listing", is_flag=True, help="List the examples.")
@click.option("--schema", is_flag=True, help="Print the JSON Schema of a game.")
@writes
@pass_session
def command(session: Session, name: str, listing: bool, schema: bool) -> None:
    """Print a bundled record.

    NAME is book (the default), moving-phase, three-players, four-players, spanish or mistakes.

    \b
    Examples:
      plank example | plank replay
      plank example four-players | plank render
    """
    with session.output() as output:
        if listing:
            output.write("".join(f"{key:15}{about}\n" for key, about in _EXAMPLES.items()))
        elif schema:
            output.write_bytes(files("plank.grammar").joinpath("game.schema.json").read_bytes())
        else:
            output.write_bytes(files("plank.examples").joinpath(f"{name}.plank").read_bytes())
