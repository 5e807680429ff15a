"""The ways in which a command stops early, each with a sentence in the reader's language."""

import click

from plank._messages.translation import Message, Text

from .console import Console


class Failure(Exception):
    """The command cannot go on. The status is 2."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


def _translated(message: Message) -> str:
    session = click.get_current_context().obj
    console: Console = session.console if session else Console()
    return message.text(console.locale)


def usage_error(message: Message) -> click.UsageError:
    return click.UsageError(_translated(message))


def bad_value(message: Message) -> click.BadParameter:
    """For an option's callback to raise."""
    return click.BadParameter(_translated(message))
