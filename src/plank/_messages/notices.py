"""What plank says about a run as a whole, as opposed to a finding in a record."""

from typing import NamedTuple

from .translation import Message, _

INVALID, FAILED = 1, 2
"""Exit statuses: some input is invalid; the usage is wrong, or a file cannot be used."""


class Notice(NamedTuple):
    """A line for standard error, and the exit status that it calls for."""

    message: Message
    status: int = 0


class Failure(Exception):
    """The work cannot go on. The status is 2."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def remark(message: Message, status: int = 0) -> Notice:
    """A notice that starts with the program's name."""
    return Notice(Message("plank: {message}", {"message": message}), status)


def warning(message: Message) -> Notice:
    return remark(_("warning: {message}", message=message))


def failure(message: Message) -> Notice:
    return remark(_("error: {message}", message=message), FAILED)
