"""The command group, and how every way of stopping becomes an exit status."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any

import click

from plank import __version__
from plank._collection.jobs import WorkerLost
from plank._messages.faults import Fault

from .console import FAILED, INTERRUPTED, PIPE_CLOSED, Console
from .errors import Failure
from .options import colour_option
from .session import Session

_FILES = os.listdir(os.path.join(os.path.dirname(__file__), "commands"))
COMMANDS = sorted(name[:-3] for name in _FILES if name.endswith(".py") and name[0] != "_")


def _abandon_standard_output() -> None:
    """Keep Python from trying it again, and complaining, on the way out."""
    with suppress(AttributeError, OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def _statuses(console: Console) -> Iterator[None]:
    # By itself Click exits 1 on Ctrl-C and on a closed pipe, which here means "invalid".
    try:
        yield
    except KeyboardInterrupt:
        raise click.exceptions.Exit(INTERRUPTED) from None
    except BrokenPipeError:
        _abandon_standard_output()
        raise click.exceptions.Exit(PIPE_CLOSED) from None
    except (Failure, OSError, MemoryError, WorkerLost) as error:
        console.fail(error.message if isinstance(error, Failure) else error)
        _abandon_standard_output()
        raise click.exceptions.Exit(FAILED) from None


class _Group(click.Group):
    """Imports a command only when it is used."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            self.commands = {name: click.Command(name) for name in COMMANDS}  # For suggestions.
            return None
        command: click.Command = import_module(f".commands.{cmd_name}", __package__).command
        return command

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        with _statuses(Console()):
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> None:
        console = ctx.ensure_object(Session).console
        with _statuses(console):
            try:
                super().invoke(ctx)
            except Fault as fault:  # In a position or deal given as an option.
                console.refuse(fault)
            finally:
                console.end_progress()
        ctx.exit(console.status)


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, "--version", message="plank %(version)s")
@colour_option
def plank() -> None:
    """Check, replay, convert, draw and solve records of the board game Plank.

    \b
    Try:
      plank example | plank replay
      plank example mistakes | plank validate

    Exit status: 0 all well, 1 some input is invalid, 2 wrong usage or a file that cannot be read
    or written, 130 interrupted, 141 the reader closed the pipe.
    """
