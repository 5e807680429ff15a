"""`plank fmt`."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import click

from plank._files.compression import unpacked
from plank._files.patching import Layout, LineEnding, layout_of
from plank._files.reading import write_like_input
from plank._files.sources import split_bytes
from plank._formats.splitting import CHUNK, DamagedArchive
from plank._formats.writing import Written
from plank._messages.translation import _

from ..console import INVALID
from ..files.inputs import START_SIZE, Unreadable
from ..files.output import Output
from ..files.rewriting import rewrites
from ..options.common import choice, pass_session, reads_games, writes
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
        games = session.values(write_like_input) if session.destination else _piped(session)
        with session.output() as output:
            _print(output, *_with_layout(session, games, ending))
        return
    with session.report() as output:
        for rewrite in rewrites(session):
            if rewrite.path == "-" and not check:
                _print(output, rewrite.values(write_like_input), rewrite.layout(ending))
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


def _piped(session: Session) -> Iterator[Written]:
    """Standard input as it comes. An editor may send an empty file, which needs no remark."""
    inputs = session.inputs
    texts = split_bytes(inputs.chunks("-"), inputs.label("-"), session.notation, session.encoding)
    with suppress(Unreadable):
        yield from session.run(write_like_input, texts)


def _with_layout(
    session: Session, games: Iterator[Written], ending: LineEnding
) -> tuple[Iterator[Written], Layout]:
    """Reads just far enough to learn the first input's layout."""
    held: list[Written] = []
    while True:
        game = next(games, None)
        held += [game] if game else []
        start = b""
        with suppress(DamagedArchive):  # Only the start of an archive is at hand.
            for chunk in unpacked(iter([bytes(session.inputs.start)])):
                if len(start := start + chunk) >= CHUNK:
                    break
        layout = layout_of(start[:CHUNK], session.encoding, ending)
        is_enough = len(start) >= CHUNK or session.inputs.bytes_read >= START_SIZE
        if layout.newline or game is None or is_enough:
            return chain(held, games), layout


def _print(output: Output, games: Iterator[Written], layout: Layout) -> None:
    for number, game in enumerate(games, 1):
        text, takes_mark = game.text(number), number == 1 and game.notation == "csv"
        output.write_record(text if output.is_terminal else layout.applied(text, takes_mark))
