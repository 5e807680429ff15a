"""`plank validate`."""

import click

from plank._messages.findings import Finding
from plank._messages.safe_text import plural

from ..console import INVALID
from ..options import format_option, jobs_option, pass_session, reads_games, writes
from ..session import Session


@click.command("validate")
@format_option("full", "concise", "json")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "-q", "--quiet", is_flag=True, help="Print no findings or summary: only the status tells."
)
@jobs_option
@reads_games
@writes
@pass_session
def command(session: Session, form: str, strict: bool, quiet: bool) -> None:
    """Check records, and explain each mistake.

    Findings go to standard output, and a summary to standard error.

    \b
    Examples:
      plank example | plank validate
      plank validate --format concise games.plank
    """
    with session.report() as output:

        def show(finding: Finding) -> None:
            from plank._render.findings import FORMATS

            if not quiet:
                output.write(FORMATS[form](finding, output.colours, output.locale))

        session.on_finding = show
        for _ in session.values(None):
            pass
    if strict and session.warnings:
        session.console.raise_status(INVALID)
    if not quiet:
        counts = f"{plural(session.errors, 'error')}, {plural(session.warnings, 'warning')}"
        session.console.note(f"{plural(session.games, 'game')} checked: {counts}")
