"""`plank rules`."""

import click

from plank._messages import letters_of
from plank._render import rules_text

from ..console import Console
from ..options.common import pass_console, writes
from ..output import open_output


@click.command("rules")
@writes
@pass_console
def command(console: Console, destination: str | None) -> None:
    """Explain how to play, and how to write a game down.

    \b
    Examples:
      plank rules
      plank rules --lang es
    """
    locale = console.locale  # Only people read this, even through a pipe.
    with open_output(console, destination) as output:
        output.write(rules_text(letters_of(locale) or "en", locale, output.colours))
