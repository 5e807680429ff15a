"""Hold this checkout to the release, on the test inputs and on thousands of damaged records.

It fails if a script would notice a change on a sound record, or if a record that the release
accepted is now refused or has other moves. Where the release refused a record, this checkout may
accept it or say more, so those differences are only counted; `--show` prints them.
"""

import io
import json
import re
import subprocess
import sys
import tarfile
import tempfile
import venv
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import click

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "96bbab5"

COMMANDS = (
    *("validate", "validate --format concise", "validate --format json", "fmt", "position --all"),
    *("convert", "convert --lang es --mirror left-right", "convert --to words --lang es"),
    *("convert --to words", "convert --to json", "convert --to csv", "filter --unique", "moves"),
    *("replay --variations", "render --numbers", "render --format svg", "stats --format json"),
)
NEW_KEYS = ("end_line", "end_column", "fixes")
"""Reports for scripts may gain keys."""

_INSERTS = (
    *'{}[]()"\\#*,;:-.>%$=+!?\n\r 019aRWBAcº“\xa0',
    *("1-0", "\n\n", "null", "--", "\n-- \n", "\n* ", "\n> ", "\n- ", "\n% ", " draw ", "(pass)"),
    *("\n\nGana B\n\n", "\n\nTablas\n", "\n\n1º ESO\n\n", "\n\nWcl2\n\n", "\n```\n", "\n\n> ok\n"),
    *('[Resultado "0-1"]\n', '[Reparto "x"]\n', '[JugadorC "c"]\n', '[Jugadores "Ana"]\n'),
)

# It runs in each installation, and answers a list of commands in one process.
_DRIVER = """
import json, sys
from click.testing import CliRunner
from plank.cli.main import plank
for line in sys.stdin:
    arguments, data = json.loads(line)
    done = CliRunner().invoke(plank, arguments.split(), data.encode("latin-1"))
    crashed = done.exception is not None and not isinstance(done.exception, SystemExit)
    print(json.dumps([-1 if crashed else done.exit_code, done.stdout, done.stderr]))
"""


class Answer(NamedTuple):
    status: int
    stdout: str
    stderr: str


Question = tuple[str, bytes]


def release_python(folder: Path) -> Path:
    """Install the release, unless it is already there."""
    python = folder / "bin" / "python"
    if not (folder / "bin" / "plank").exists():
        venv.create(folder, with_pip=True)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with (
            tempfile.TemporaryDirectory() as source,
            tarfile.open(fileobj=io.BytesIO(archive)) as tar,
        ):
            tar.extractall(source)
            subprocess.check_call([python, "-m", "pip", "install", "--quiet", source])
    return python


def answers(python: Path, questions: list[Question]) -> list[Answer]:
    lines = "".join(json.dumps([each, data.decode("latin-1")]) + "\n" for each, data in questions)
    output = subprocess.check_output([python, "-I", "-c", _DRIVER], input=lines, text=True)
    return [Answer(*json.loads(line)) for line in output.splitlines()]


def test_inputs() -> list[bytes]:
    folders = ROOT / "tests" / "cases", ROOT / "tests" / "stored" / "1"
    paths = [path for folder in folders for path in sorted(folder.rglob("*.*"))]
    paths += sorted((ROOT / "examples").glob("*.plank"))
    return [path.read_bytes() for path in paths if path.suffix in (".plank", ".csv", ".jsonl")]


def damaged_records(release: Path, count: int, seed: int) -> Iterator[bytes]:
    """Short files in each notation, with up to three slips."""
    games = [data for data in test_inputs() if len(data) < 1500 and b"\0" not in data]
    forms = "convert --to words", "convert --to json", "convert --to csv", "convert --drop tags"
    written = answers(release, [(form, data) for data in games[::3] for form in forms])
    texts = [data.decode("utf-8", "replace") for data in games]
    texts += [answer.stdout for answer in written if answer.stdout]
    rng = Random(seed)
    for _ in range(count):
        text = rng.choice(texts)
        for _ in range(rng.choice((1, 1, 2, 3))):
            at = rng.randrange(len(text) + 1)
            if rng.random() < 0.5:  # Where a line or a word ends, more damage goes unnoticed.
                at = text.find(rng.choice("\n "), at) + 1
            text = text[:at] + rng.choice(("", *_INSERTS)) + text[at + rng.choice((0, 0, 1, 4)) :]
        yield text.encode()


def as_released(command: str, answer: Answer) -> Answer:
    """An answer without the changes that were made on purpose."""
    stdout = answer.stdout
    if command == "validate --format json":
        findings = map(json.loads, stdout.splitlines())
        kept = ({key: each[key] for key in each if key not in NEW_KEYS} for each in findings)
        stdout = "".join(json.dumps(each) + "\n" for each in kept)
    if command == "render --format svg":
        stdout = stdout.replace(' stroke="none"', "", 1)
    if "--lang es" in command:  # Findings are now in Spanish too, after the same prefix.
        prefixes = re.findall(r"(?m)^\S+:\d+:\d+: \w+\[[a-z-]+\]:", answer.stderr)
        answer = answer._replace(stderr="\n".join(prefixes))
    return answer._replace(stdout=stdout)


def moves_of(answer: Answer) -> object:
    """Each game's moves and variations, from JSON."""

    def moves(line: dict[str, Any]) -> object:
        return [(each["move"], list(map(moves, each["variations"]))) for each in line["moves"]]

    return [moves(json.loads(line)) for line in answer.stdout.split("\n")[:-1]]


def verdict(command: str, old: Answer, new: Answer, is_damaged: bool) -> str:
    """One that starts with BROKEN breaks a promise."""
    if new.status < 0:
        return "BROKEN: a traceback"
    if as_released(command, old) == as_released(command, new):
        return "the same"
    if old.status:
        return "refused then, accepted now" if new.status == 0 else "refused, in other words"
    if new.status:
        return "BROKEN: accepted then, refused now"
    if not is_damaged:
        return "BROKEN: other output"
    if moves_of(old) != moves_of(new):
        return "BROKEN: other moves"
    return "the same moves, with other comments or warnings"


@click.command(help=__doc__)
@click.option("--records", default=3000, show_default=True, help="How many to damage.")
@click.option("--seed", default=1, show_default=True)
@click.option("--show", metavar="WORDS", help="Print the cases whose verdict has these words.")
@click.option("--release", type=click.Path(path_type=Path), default=ROOT / ".venv" / "release")
def main(records: int, seed: int, show: str | None, release: Path) -> None:
    old_python = release_python(release)
    questions = [(command, data) for data in test_inputs() for command in COMMANDS]
    sound = len(questions)
    questions += [
        ("convert --to json", each) for each in damaged_records(old_python, records, seed)
    ]
    with ThreadPoolExecutor() as pool:
        old, new = pool.map(answers, (old_python, Path(sys.executable)), (questions, questions))
    counts: Counter[str] = Counter()
    for index, ((command, data), *pair) in enumerate(zip(questions, old, new, strict=True)):
        found = verdict(command, pair[0], pair[1], index >= sound)
        counts[found] += 1
        if ("BROKEN" in found or (show and show in found)) and counts[found] <= 100:
            print(f"--- {found}: plank {command}\n{data[:1500]!r}")
            for name, answer in zip(("then", "now"), pair, strict=True):
                print(f"{name}: {answer.status} {answer.stderr[:400]!r} {answer.stdout[:200]!r}")
    for found, count in counts.most_common():
        print(f"{count:6} {found}")
    sys.exit(any("BROKEN" in found for found in counts))


if __name__ == "__main__":
    main()
