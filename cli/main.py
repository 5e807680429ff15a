"""The command group, and how every way of stopping becomes an exit status."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from importlib import import_module
from typing import Any

import click

from plank import __version__
from plank._files import WorkerLost
from plank._messages import (
    ENGLISH,
    FAILED,
    Failure,
    Fault,
    Locale,
    Message,
    MissingExtra,
    _,
    quoted,
    system_locale,
)
from plank._rules import IS_COMPILED, WANTS_PURE

from .console import INTERRUPTED, PIPE_CLOSED, Console, is_terminal
from .help import AnyCommand, Command, click_speaking, translated, translator
from .options.common import colour_option
from .options.language import asked_for, messages_option

_FILES = os.listdir(os.path.join(os.path.dirname(__file__), "commands"))
COMMANDS = sorted(name[:-3] for name in _FILES if name.endswith(".py") and name[0] != "_")

JOBS = (
    (_("Learn and play"), ("rules", "example", "play", "kit", "puzzles", "help")),
    (_("Check and change records"), ("validate", "fmt", "convert", "edit", "merge")),
    (_("Look at games"), ("replay", "render")),
    (_("Study positions"), ("solve", "annotate", "position", "moves", "perft")),
    (_("Work with collections"), ("filter", "sort", "stats", "explore", "standings", "generate")),
    (_("Connect other programs"), ("engine", "lsp")),
)
"""The headings of `plank --help`, and the commands under each."""

_KIN = {
    "annotate": "analyse analyze analysis review analizar analiza analisis anotar comentar",
    "replay": "view show watch ver mostrar reproducir repetir",
    "convert": "export import translate exportar importar convertir traducir",
    "generate": "match tournament simulate enfrentar duelo torneo partida partido generar simular",
    "validate": "check verify lint fix repair comprobar revisar verificar validar corregir",
    "help": "ayuda",
    "rules": "reglas",
    "example": "ejemplo",
    "play": "jugar",
    "puzzles": "problemas",
    "fmt": "format formatear",
    "edit": "editar",
    "merge": "fusionar unir",
    "render": "draw print dibujar imprimir",
    "solve": "resolver",
    "filter": "search find filtrar buscar",
    "sort": "ordenar",
    "explore": "explorer openings book tree explorar explorador aperturas",
    "stats": "statistics estadisticas",
    "standings": "table ranking tabla clasificacion",
}
"""What people type when they look for each command, without accents."""

_WHOLE_SENTENCE = 1000
"""As a limit on a command's summary: wrap it, and never cut it short."""


def _in_language(command: AnyCommand, locale: Locale | None) -> AnyCommand:
    """A copy, since Click keeps translated text in a command that it has run."""
    if locale is None or locale == ENGLISH:
        return copy(command)
    return translated(command, translator(locale))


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
    except (Failure, MissingExtra, OSError, MemoryError, WorkerLost) as error:
        console.fail(error.message if isinstance(error, Failure | MissingExtra) else error)
        _abandon_standard_output()
        raise click.exceptions.Exit(FAILED) from None


class _Group(click.Group):
    """Imports a command only when it is used, and gives it `--lang` and translated help."""

    chosen_locale: Locale | None = None
    """What `--lang` or `PLANK_LANG` asks for."""
    locale: Locale | None = None
    """The language of help and usage errors."""

    def main(self, args: Sequence[str] | None = None, *rest: Any, **settings: Any) -> Any:
        chosen = asked_for(sys.argv[1:] if args is None else args)
        locale = chosen or system_locale()
        group = _in_language(self, locale)
        group.chosen_locale, group.locale = chosen, locale
        with click_speaking(locale):
            return click.Group.main(group, args, *rest, **settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            self.commands = {name: click.Command(name) for name in COMMANDS}  # For suggestions.
            return None
        command: click.Command = import_module(f".commands.{cmd_name}", __package__).command
        if not any("--lang" in parameter.opts for parameter in command.params):
            command.params.append(messages_option())
        command.__class__ = Command  # So that no command has to ask for the shared help.
        return _in_language(command, self.locale)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            from anyascii import anyascii

            word = anyascii(args[0]).lower()
            if meant := next((name for name in _KIN if word in _KIN[name].split()), None):
                message = _(
                    "there is no command {name}; you may want `plank {command}`",
                    name=quoted(args[0]),
                    command=meant,
                )
                raise click.UsageError(message.text(self.locale), ctx)
        return super().resolve_command(ctx, args)

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):  # Click keeps it from one run to the next.
            option.help = _("Show this message and exit.").text(self.locale)
        return option

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        room = max(map(len, COMMANDS))
        for job, names in JOBS:
            rows = [
                (name.ljust(room), command.get_short_help_str(_WHOLE_SENTENCE))
                for name in names
                if (command := self.get_command(ctx, name))
            ]
            if rows:
                with formatter.section(job.text(self.locale)):
                    formatter.write_dl(rows)

    def make_context(self, *args: Any, **kwargs: Any) -> click.Context:
        with _statuses(Console()):
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> None:
        console = ctx.ensure_object(Console)
        with _statuses(console):
            try:
                super().invoke(ctx)
            except Fault as fault:  # In a position or deal given as an option.
                console.refuse(fault)
            finally:
                console.end_progress()
        ctx.exit(console.status)


def core_status() -> Message:
    if IS_COMPILED:
        return _("search and referee: compiled")
    if WANTS_PURE:
        return _("search and referee: pure Python, because PLANK_PURE is set")
    return _("search and referee: pure Python; installing with a C compiler makes them faster")


def _show_version(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing and isinstance(group := ctx.command, _Group):
        locale = group.locale if is_terminal(sys.stdout) else group.chosen_locale
        click.echo(f"plank {__version__}\n{core_status().text(locale)}")
        ctx.exit()


@click.group(
    cls=_Group, params=[messages_option()], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)
@colour_option
def plank() -> None:
    """Check, replay, convert, draw and solve records of the board game Plank.

    \b
    New to Plank? Start here:
      plank rules                   learn the game and its notation
      plank example | plank replay  watch a game
      plank play                    play against the computer
      plank --lang es --help        ayuda en español

    Exit status: 0 all well, 1 some input is invalid, 2 wrong usage or a file that cannot be read
    or written, 130 interrupted, 141 the reader closed the pipe.
    """
