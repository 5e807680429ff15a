"""`plank rules`."""

import click

from plank._messages.languages import letters_of
from plank._render.rules import rules_text

from ..options.common import pass_session, writes
from ..session import Session


@click.command("rules")
@writes
@pass_session
def command(session: Session) -> None:
    """Explain how to play, and how to write a game down.

    \b
    Examples:
      plank rules
      plank rules --lang es
    """
    locale = session.console.locale  # Only people read this, even through a pipe.
    with session.output() as output:
        output.write(rules_text(letters_of(locale) or "en", locale, output.colours))
