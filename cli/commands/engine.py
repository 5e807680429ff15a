"""`plank engine`."""

import sys
from io import BytesIO

import click

from plank._engine import LEVELS
from plank._engine.playing import Engine
from plank._notation import read_deal

from ..console import Console
from ..options.common import choice, pass_console
from ..output import open_output


@click.command("engine")
@click.option(
    "--level",
    type=choice(*LEVELS),
    default="best",
    show_default=True,
    help="How well it plays, until setoption changes that.",
)
@click.option(
    "--deal",
    default="rrwwbb/rrwwbb",
    metavar="DEAL",
    help="The deal of startpos, until setoption changes that. The default is rrwwbb/rrwwbb.",
)
@click.option(
    "--max-moves",
    type=click.IntRange(0),
    metavar="N",
    help="Answer a query with a draw once move N has been played and nobody has won.",
)
@click.option("--seed", type=int, metavar="S", help="Fixes the choice among equally good moves.")
@pass_console
def command(
    console: Console, level: str, deal: str, max_moves: int | None, seed: int | None
) -> None:
    """Play for another program, by the UGI protocol.

    It reads commands of the Universal Game Interface from standard input: ugi, isready, uginewgame,
    setoption, position, go, stop, query and quit. Positions and moves are written as in records.

    \b
    Examples:
      echo ugi | plank engine
      echo "go depth 3" | plank engine --level club --deal rrwbbb/rrwwwb
    """
    start = read_deal(deal)[0]
    with open_output(console, None) as output:

        def say(line: str) -> None:
            output.write(f"{line}\n")
            output.flush()

        stream = sys.stdin.buffer if sys.stdin else BytesIO()
        engine = Engine(say, level, start, seed, output.locale, max_moves)
        engine.run(getattr(stream, "raw", stream))
