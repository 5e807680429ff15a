"""`plank fmt`."""

from collections.abc import Iterator
from dataclasses import replace

import click

from plank._files import Reader, Writing
from plank._files.rewriting import LineEnding, laid_out, rewritten
from plank._formats import Written
from plank._messages import INVALID, Notice, _

from ..console import Console
from ..help import usage_error
from ..options.common import choice, pass_console, reads_games, to_option, writes
from ..output import Output, content_of, open_output, open_report, put_games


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
@to_option()
@reads_games
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    check: bool,
    diff: bool,
    ending: LineEnding,
    writing: Writing,
) -> None:
    """Rewrite files in the standard form.

    Each keeps its notation, language, permissions and compression. A file with any error is left
    untouched. From standard input, or with -o, the games are printed instead.

    \b
    Examples:
      plank fmt games.plank
      plank fmt --check games.plank
    """
    check, paths = check or diff, reader.inputs.paths
    if not check and (destination or paths == ["-"]):
        # An editor may pipe in an empty file, which needs no remark.
        results = reader.read(writing.write, may_be_empty=not destination)
        with open_output(console, destination, reader, content_of(writing.notation)) as output:
            _print(output, reader, console.follow(results), writing, ending)
        return
    if writing.notation and not destination:
        raise usage_error(_("--to needs -o or standard input, since a file keeps its notation"))
    with open_report(console, destination, reader) as output:
        if "-" in paths and not check:
            piped = Reader(replace(reader.options, files=()))
            _print(output, piped, console.follow(piped.read(writing.write)), writing, ending)
        files = [path for path in paths if check or path != "-"]
        for rewrite in console.follow(rewritten(reader, files, None, ending)):
            if diff:
                output.write_diff(rewrite)
            if check:
                console.show(Notice(_("would reformat {file}", file=rewrite.name), INVALID))
            else:
                console.show(rewrite.save() or Notice(_("reformatted {file}", file=rewrite.name)))


def _print(
    output: Output, reader: Reader, games: Iterator[Written], writing: Writing, ending: LineEnding
) -> None:
    if output.is_terminal or output.content != "text":
        put_games(output, games, writing.notation)
        return
    for text in laid_out(reader, games, ending):
        output.write_record(text)
