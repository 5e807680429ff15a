"""`plank engine`."""

import sys
from collections.abc import Iterator

import click

from plank._engine.playing.bots import LEVELS
from plank._engine.ugi.engine import Engine
from plank._notation.deals import read_deal

from ..console import Console
from ..options.common import (
    choice,
    pass_console,
)
from ..output import (
    open_output,
)

_LONGEST_LINE = 1 << 20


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
    show_default=True,
    metavar="DEAL",
    help="The deal of startpos, until setoption changes that.",
)
@click.option("--seed", type=int, metavar="S", help="Fixes the choice among equally good moves.")
@pass_console
def command(console: Console, level: str, deal: str, seed: int | None) -> None:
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

        Engine(say, level, start, seed, output.locale).run(_lines())


def _lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    # Unbuffered, since Python cannot exit cleanly while a thread waits inside a buffer.
    stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    while line := stream.readline(_LONGEST_LINE):
        yield line.decode("utf-8-sig", "replace")
