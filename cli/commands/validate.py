"""`plank validate`."""

import sys
from dataclasses import replace
from typing import TYPE_CHECKING, Literal

import click

from plank._files import Event, Reader
from plank._messages import INVALID, Finding, _, ngettext

from ..console import Console
from ..help import usage_error
from ..options.common import format_option, jobs_option, pass_console, reads_games, writes
from ..output import Output, open_report

if TYPE_CHECKING:
    from plank._files.fixing import Ask, FixedFile
    from plank._render.reports import Heading

ReportFormat = Literal["full", "concise", "json", "summary", "github"]


@click.command("validate")
@format_option("full", "concise", "json", "summary", "github")
@click.option("--fix", is_flag=True, help="Rewrite files with the repairs that have one meaning.")
@click.option(
    "--unsafe-fixes",
    "unsafe",
    is_flag=True,
    help="With --fix or --diff, also mend a wrong, missing, doubled or swapped move, "
    "if only one repair fits the rest of the game.",
)
@click.option("--ask", is_flag=True, help="With --fix, ask about each mistake that is left.")
@click.option(
    "--compare", is_flag=True, help="Take records with the same players for copies of one game."
)
@click.option(
    "--diff", is_flag=True, help="Print what --fix would change, and exit 1 if there is anything."
)
@click.option("--notes", is_flag=True, help="Give notes with --format json and github too.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "-q", "--quiet", is_flag=True, help="Print no findings or summary: only the status tells."
)
@click.option(
    "--stdin-filename", "stdin_name", metavar="NAME", help="What findings call standard input."
)
@jobs_option
@reads_games
@writes
@pass_console
def command(
    console: Console,
    reader: Reader,
    destination: str | None,
    form: ReportFormat,
    fix: bool,
    unsafe: bool,
    ask: bool,
    compare: bool,
    diff: bool,
    notes: bool,
    strict: bool,
    quiet: bool,
) -> None:
    """Check records, and explain each mistake.

    Findings go to standard output, and a summary to standard error. A folder includes its .txt
    and .xlsx records. With --fix, what is reported is the mended text. From standard input that
    text is printed, and the findings go to standard error.

    \b
    Examples:
      plank example | plank validate
      plank validate --format concise games.plank
      plank validate --fix --unsafe-fixes --format summary games.plank
      plank validate --fix --unsafe-fixes --compare --ask games.plank
    """
    notes = not quiet and (notes or form not in ("json", "github"))
    reader = Reader(replace(reader.options, with_documents=True, with_notes=notes))
    if ask and not fix:
        raise usage_error(_("--ask needs --fix"))
    if ask and "-" in reader.inputs.paths:
        raise usage_error(_("--ask needs files, since the answers come from standard input"))
    with open_report(console, destination, reader, needs_games=False) as output:
        # The findings make way if the output holds a record or a diff.
        is_taken = diff or (fix and "-" in reader.inputs.paths)
        report = _Report(console, None if is_taken else output, None if quiet else form)
        task = report.summary.heading if report.summary else None
        if fix or diff or compare:
            from plank._files import fixing  # Here, so that plain checking starts sooner.

            asker = _asker(console) if ask else None
            options = fixing.FixOptions(fix or diff, unsafe, not diff, compare, asker)
            results = fixing.fix_files(reader, task, options)
            for each in console.follow(results, report.show):
                if isinstance(each, fixing.FixedFile):
                    _print_fixed(console, output, each, diff)
                    report.add_fixed(each, diff)
                else:
                    report.add_game(each)
        else:
            for heading in console.follow(reader.read(task), report.show):
                report.add_game(heading)
        report.end(strict)
    if strict and (reader.tally.warnings or reader.inputs.unread_folders):
        console.raise_status(INVALID)
    if not quiet:
        console.show(*reader.closing_notices())


def _asker(console: Console) -> "Ask":
    from ..interactive.asking import Asker

    return Asker(console).ask


def _print_fixed(console: Console, output: Output, file: "FixedFile", diff: bool) -> None:
    rewrite = file.rewrite
    if diff and file.is_ready:
        output.write_diff(rewrite)
        console.raise_status(INVALID)
    elif rewrite.path == "-" and not diff and output.is_terminal:
        output.write_record(rewrite.text())
    elif rewrite.path == "-" and not diff:
        for block in rewrite.blocks():
            output.write_bytes(block)


class _Report:
    """Each finding, or a line for each file. With no format, it prints nothing.

    Its renderers are loaded only when there is something to print, as most files are valid.
    """

    def __init__(self, console: Console, output: Output | None, form: ReportFormat | None) -> None:
        self._console, self._form = console, form
        self._write = (output or console).write
        self._colour = output.colours if output else console.colours(sys.stderr)
        self._locale = (output or console).locale
        self.summary = None
        if form == "summary":
            from plank._render.reports import Summary

            self.summary = Summary()

    def show(self, event: Event) -> bool:
        if self.summary:
            self.summary.add(event)
        if not isinstance(event, Finding):
            return False
        if event.severity == "error":
            self._console.raise_status(INVALID)
        if self._form is not None and self._form != "summary":
            from plank._render.reports import FINDING_FORMATS

            self._write(FINDING_FORMATS[self._form](event, self._colour, self._locale))
        return True

    def add_game(self, heading: "Heading") -> None:
        if self.summary:
            self.summary.add_game(heading)

    def add_fixed(self, file: "FixedFile", diff: bool) -> None:
        if self.summary:
            self.summary.file.fixes = file.fixes
        if file.fixes and self._form:
            name, count = (
                file.rewrite.name,
                ngettext("{count} repair", "{count} repairs", file.fixes),
            )
            self._console.note(
                _("would mend {file}: {repairs}", file=name, repairs=count)
                if diff
                else _("mended {file}: {repairs}", file=name, repairs=count)
            )

    def end(self, strict: bool) -> None:
        for line in self.summary.lines(strict, self._colour, self._locale) if self.summary else ():
            self._write(line)
