"""`plank validate`."""

import click

from ..options.common import format_option, jobs_option, pass_session, reads_games, writes
from ..runs.marking import Marking, ReportFormat
from ..session import Session


@click.command("validate")
@format_option("full", "concise", "json", "summary", "github")
@click.option("--fix", is_flag=True, help="Rewrite files with the repairs that have one meaning.")
@click.option(
    "--unsafe-fixes",
    "unsafe",
    is_flag=True,
    help="With --fix or --diff, also mend a slip if only one repair fits the rest of the game.",
)
@click.option(
    "--diff", is_flag=True, help="Print what --fix would change, and exit 1 if there is anything."
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "-q", "--quiet", is_flag=True, help="Print no findings or summary: only the status tells."
)
@click.option("--stdin-filename", metavar="NAME", help="What findings call standard input.")
@jobs_option
@reads_games
@writes
@pass_session
def command(
    session: Session,
    form: ReportFormat,
    fix: bool,
    unsafe: bool,
    diff: bool,
    strict: bool,
    quiet: bool,
    stdin_filename: str | None,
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
    """
    session.stdin_name, session.with_documents = stdin_filename, True
    with session.report() as output:
        marking = Marking(session, output, None if quiet else form, strict)
        if fix or diff:
            from ..runs.mending import mend_inputs  # Here, so that plain checking starts sooner.

            mend_inputs(session, output, marking, unsafe, diff)
        else:
            marking.check(session.values)
        marking.print_verdicts()
    marking.conclude()
