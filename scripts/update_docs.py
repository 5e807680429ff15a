"""Regenerate what the docs show of plank's output. The tests fail while any of it is stale.

That is the command reference, the list of codes, the README's diagram, and the output in each
`console` block.
Given the paths of some pages, it does only those.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from importlib import import_module
from pathlib import Path

import click

from plank._messages.codes import REGISTRY, Category

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = ROOT / "docs" / "commands.md"
CODES = ROOT / "docs" / "codes.md"
DIAGRAM = ROOT / "docs" / "board.svg"
PAGES = [ROOT / "README.md", *sorted(set(ROOT.glob("docs/**/*.md")) - {REFERENCE})]

_CATEGORIES: dict[Category, str] = {
    "illegal": "Illegal moves",
    "contradiction": "A record that contradicts itself",
    "unreadable": "Text that cannot be read",
    "request": "Requests that cannot be met",
    "warning": "Warnings",
    "note": "Notes",
}
_BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^\$ ((?:.*[|\\]\n)*.*)\n", re.MULTILINE)
_GAMES = "for name in book moving-phase three-players four-players; do plank example $name; done"


def shell(command: str, folder: Path) -> str:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=folder,
        env=os.environ
        | {"PATH": path, "LC_ALL": "C", "LANGUAGE": "", "PLANK_LANG": "", "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    is_refusal = re.search(r"error\[|would reformat", done.stdout) or (
        done.returncode == 1 and "plank validate" in command and "Traceback" not in done.stdout
    )
    if done.returncode not in (0, 141) and not is_refusal:
        raise RuntimeError(f"{command} ended with status {done.returncode}:\n{done.stdout}")
    return done.stdout.rstrip("\n") + "\n" if done.stdout.strip() else ""


def prepare(folder: Path) -> None:
    """What the examples may assume: `games.plank`, `workbook.xlsx` and the folder `examples`."""
    shell(f"{_GAMES} > games.plank", folder)
    shutil.copytree(ROOT / "examples", folder / "examples")
    shutil.copy(ROOT / "tests" / "cases" / "sheets" / "workbook.xlsx", folder)


def codes() -> str:
    """The page of codes, from the registry, with its commands not yet run."""
    parts = [CODES.read_text("utf-8").partition("\n## ")[0]]
    for category, heading in _CATEGORIES.items():
        parts.append(f"## {heading}\n")
        for code, entry in REGISTRY.items():
            if entry.category == category:
                command = entry.example
                if "plank " not in command:
                    gap = "\n    " if len(command) > 62 else " "
                    command += f" |{gap}plank validate --format concise"
                meaning = textwrap.fill(entry.meaning, 100, break_on_hyphens=False)
                parts.append(f"### `{code}`\n\n{meaning}\n\n```console\n$ {command}\n```\n")
    return "\n".join(parts)


def page(path: Path) -> str:
    """A page with its commands run afresh, in order, in one new folder."""
    with tempfile.TemporaryDirectory() as name:
        prepare(Path(name))

        def rerun(block: re.Match[str]) -> str:
            commands = _COMMAND.findall(block[0])
            return "".join(f"$ {each}\n{shell(each, Path(name))}" for each in commands)

        return _BLOCK.sub(rerun, codes() if path.samefile(CODES) else path.read_text("utf-8"))


def reference() -> str:
    group: click.Group = import_module("plank.cli.main").plank
    top = group.context_class(group, info_name="plank", terminal_width=96, **group.context_settings)
    parts = [
        "# Commands\n\nThis is each command's `--help`. "
        "[Pipelines](pipelines.md) has what they share.\n",
        f"```text\n{group.get_help(top)}\n```\n",
    ]
    for name in group.list_commands(top):
        if command := group.get_command(top, name):
            text = command.get_help(click.Context(command, top, name))
            parts.append(f"## {name}\n\n```text\n{text}\n```\n")
    return "\n".join(parts)


def diagram() -> str:
    return shell("plank example | plank render --format svg --numbers", ROOT)


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:]]
    if not named:
        REFERENCE.write_text(reference(), "utf-8")
        DIAGRAM.write_text(diagram(), "utf-8")
    for each in named or PAGES:
        each.write_text(page(each), "utf-8")
