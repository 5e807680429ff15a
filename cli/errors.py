"""Usage errors, each with a sentence in the reader's language."""

import click

from plank._messages import Message


def for_click(message: Message) -> str:
    """In the language of help and usage errors, which is known before any option is read."""
    context = click.get_current_context(silent=True)
    return message.text(getattr(context.find_root().command, "locale", None) if context else None)


def usage_error(message: Message) -> click.UsageError:
    return click.UsageError(for_click(message))


def bad_value(message: Message) -> click.BadParameter:
    """For an option's callback to raise."""
    return click.BadParameter(for_click(message))
