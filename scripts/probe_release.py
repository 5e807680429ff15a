"""The part of `compare_release.py` that runs inside each installation of plank.

`run` answers the commands on standard input, all in one process. `describe` prints a line for
each thing that a program may rely on, so that a later version must print every line too.
"""

import contextlib
import gzip
import inspect
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import click
from click.testing import CliRunner
from plank.cli.main import plank as plank_command

import plank


def run() -> Iterator[str]:
    for line in sys.stdin:
        command, digits = json.loads(line)
        data = bytes.fromhex(digits)
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            Path("in.plank").write_bytes(data)
            done = CliRunner().invoke(plank_command, command.split(), data)
            files = {path.name: content(path) for path in sorted(Path().iterdir())}
        crashed = done.exception is not None and not isinstance(done.exception, SystemExit)
        stdout = done.stdout_bytes.decode("utf-8", "surrogateescape")
        stderr = repr(done.exception) if crashed else done.stderr
        yield json.dumps([-1 if crashed else done.exit_code, stdout, stderr, files])


def content(path: Path) -> str:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return data.decode("utf-8", "surrogateescape")


def describe() -> Iterator[str]:
    context = click.Context(plank_command)
    yield from describe_command("plank", plank_command)
    for name in plank_command.list_commands(context):
        yield from describe_command(f"plank {name}", plank_command.get_command(context, name))
    for name in plank.__all__:
        value = getattr(plank, name)
        describe_value = describe_class if inspect.isclass(value) else describe_function
        yield from describe_value(name, value)


def describe_command(name: str, command: click.Command) -> Iterator[str]:
    yield name
    for option in command.params:
        if isinstance(option, click.Option):
            for flag in option.opts + option.secondary_opts:
                yield f"{name} {flag}" if option.is_flag else f"{name} {flag} VALUE"
                yield from (f"{name} {flag} {choice}" for choice in choices(option, command))


def choices(option: click.Option, command: click.Command) -> list[str]:
    """Those of its type, or else those that the help lists."""
    shown = option.make_metavar(click.Context(command))
    listed = shown.strip("[]").split("|") if shown.startswith("[") else []
    return list(getattr(option.type, "choices", listed))


def describe_class(name: str, kind: type) -> Iterator[str]:
    for base in kind.__mro__:
        if base.__name__ in plank.__all__ or base.__module__ == "builtins":
            yield f"{name} is a {base.__name__}"
    if fields := getattr(kind, "_fields", None):
        yield f"{name} unpacks as {fields}"
    for member in {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}:
        value = getattr(kind, member, None)
        if not member.startswith("_"):
            yield f"{name}.{member}"
            if inspect.isfunction(value) or inspect.ismethod(value):
                yield from describe_function(f"{name}.{member}", value)
        elif member in ("__hash__", "__iter__", "__len__", "__getitem__") and value:
            yield f"{name}.{member}"


def describe_function(name: str, function: Callable[..., object]) -> Iterator[str]:
    parameters = inspect.signature(function).parameters.values()
    for place, each in enumerate(parameters):
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{name} takes {each.name} in place {place}"
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"{name} takes {each.name} by name"
        if each.default is not each.empty:
            yield f"{name} has the default {each.name}={each.default!r}"
    # A line for each count from the least upwards, so that needing fewer loses no line.
    needed = sum(each.default is each.empty for each in parameters)
    yield from (f"{name} needs at most {count} arguments" for count in range(needed, 10))


if __name__ == "__main__":
    for line in {"run": run, "describe": describe}[sys.argv[1]]():
        print(line)
