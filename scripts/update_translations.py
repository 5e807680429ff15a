"""Bring each catalogue up to date with the source, and compile it.

With a language's code as the argument, start a catalogue for that language too.
"""

import ast
import io
import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from importlib import import_module
from pathlib import Path

import click
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
CATALOGUES = ROOT / "src" / "plank" / "_messages" / "locale"

CLICK_MESSAGES: list[str | tuple[str, str]] = [
    "Usage:",
    "Options",
    "default: {default}",
    "required",
    "Error: {message}",
    "Try '{command} {option}' for help.",
    "Missing command.",
    "Missing argument",
    "Missing option",
    "No such command {name!r}.",
    "No such option {name!r}.",
    "No such option: {name}",  # Before Click 8.4.
    ("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    ("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    ("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    "Option {name!r} does not take a value.",
    "Invalid value: {message}",
    "Invalid value for {param_hint}: {message}",
    ("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    "{value!r} is not a valid {number_type}.",
    "{value} is not in the range {range}.",
    "Aborted!",
]
"""What Click can say to plank's users. A list, so that a new Click makes no catalogue stale."""


def help_texts() -> list[tuple[str, str | None, str]]:
    """Each text in `--help`, with its context and the file of its command."""
    group: click.Group = import_module("plank.cli.main").plank
    context = click.Context(group)
    commands: dict[str, click.Command | None] = {"cli/main.py": group}
    for name in group.list_commands(context):
        commands[f"cli/commands/{name}.py"] = group.get_command(context, name)
    found = []

    def note(file: str, text: str, context: str | None) -> str:
        found.append((text, context, file))
        return text

    for file, command in commands.items():
        import_module("plank.cli.help").translated(command, partial(note, file))
    return found


def messages_in(path: Path) -> Iterator[tuple[str | tuple[str, ...], str | None]]:
    """Each message in a file, with its context. Babel's own search misses some in f-strings."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = call.func.id if isinstance(call.func, ast.Name) else ""
        if name in ("_", "ngettext", "pgettext"):
            texts = [each.value for each in call.args[:2] if isinstance(each, ast.Constant)]
            if len(texts) != (1 if name == "_" else 2):
                raise SystemExit(f"{path}:{call.lineno}: a message must be a plain string")
            first, last = str(texts[0]), str(texts[-1])
            context = first if name == "pgettext" else None
            yield (first, last) if name == "ngettext" else last, context


def template() -> Catalog:
    """Every message in the source."""
    catalogue = Catalog(project="plank")
    for path in sorted([*ROOT.glob("src/**/*.py"), *ROOT.glob("cli/**/*.py")]):
        place = (path.relative_to(ROOT).as_posix(), 0)
        for message, context in messages_in(path):
            catalogue.add(message, locations=[place], context=context)
    for text, context, file in help_texts():
        catalogue.add(text, locations=[(file, 0)], context=context)
    for message in CLICK_MESSAGES:
        catalogue.add(message, locations=[("click", 0)])
    return catalogue


def source_path(locale: str) -> Path:
    return CATALOGUES / locale / "LC_MESSAGES" / "plank.po"


def load(locale: str) -> Catalog:
    if not source_path(locale).exists():
        return Catalog(
            locale,
            project="plank",
            version="0",
            header_comment="# Kept in step with the source by scripts/update_translations.py.",
            msgid_bugs_address="plank",
            revision_date=datetime.now(UTC),
            last_translator="plank",
            language_team="plank",
            fuzzy=False,
        )
    with source_path(locale).open("rb") as file:
        return read_po(file, locale)


def forms(text: str | Sequence[str] | None) -> list[str]:
    """A message or a translation: the one text, or each of its plural forms."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def untranslated(catalogue: Catalog) -> list[Message]:
    return [each for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))]


def compiled(catalogue: Catalog) -> bytes:
    data = io.BytesIO()
    write_mo(data, catalogue)
    return data.getvalue()


def save(catalogue: Catalog) -> None:
    path = source_path(str(catalogue.locale))
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, 100, ignore_obsolete=True, no_location=True, sort_output=True)
    path.with_suffix(".mo").write_bytes(compiled(load(str(catalogue.locale))))


def main(new_locales: list[str]) -> None:
    messages = template()
    for locale in sorted({*new_locales, *(path.name for path in CATALOGUES.iterdir())}):
        catalogue = load(locale)
        if catalogue.locale is None:
            raise SystemExit(f"{locale!r} is not the code of a language, such as fr or pt_BR")
        # A reworded message keeps its translation, marked fuzzy and unused until it is checked.
        catalogue.update(messages, update_creation_date=False)
        save(catalogue)
        place = source_path(str(catalogue.locale)).relative_to(ROOT)
        print(f"{place}: {len(untranslated(catalogue))} of {len(catalogue)} left to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
