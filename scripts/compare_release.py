"""Hold this checkout to each release, on its test inputs and on thousands of damaged records.

It fails if a command, an option or a public name has gone, if a script would notice a change on a
sound record, or if a record that a release accepted is now refused or has other moves. Where a
release refused a record, this checkout may accept it or say more, so those differences are only
counted; `--show` prints them.
"""

import io
import json
import re
import subprocess
import sys
import tarfile
import venv
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import click

ROOT = Path(__file__).resolve().parent.parent
FIRST, LATEST = "96bbab5", "74f6f5d"

# A command runs in a new folder that has its input as `in.plank`, and on standard input too.
COMMANDS = {
    FIRST: (
        *("validate", "validate --format concise", "validate --format json", "position --all"),
        *("convert", "convert --lang es --mirror left-right", "convert --to words --lang es"),
        *("convert --to words", "convert --to json", "convert --to csv", "filter --unique"),
        *("replay --variations", "render --numbers", "render --format svg", "stats --format json"),
        *("moves", "fmt", "fmt in.plank", "fmt --diff in.plank", "convert in.plank -o in.plank"),
        *("convert -o out.csv.gz", "filter --rejects bad --max-moves 9 -o out"),
        *("annotate --horizon 1", "solve --at 2 --max-moves 1", "perft 1 --at 1"),
    ),
    LATEST: (
        *("validate --fix", "validate --fix in.plank", "validate --diff in.plank"),
        *("validate --fix --unsafe-fixes in.plank", "validate --format summary ."),
        *("validate --format github --stdin-filename a.plank", "validate --lang es"),
        *("fmt --line-ending keep in.plank", "fmt --line-ending crlf", "convert --to csv --bom"),
        *("edit --set Event=Club --rename Ana=Eva", "edit -i --at 1 --comment Good in.plank"),
        *("edit --at 2 --truncate --to json", "merge --counts --depth 4", "sort --by length -r"),
        *("standings --format json", "standings --cross -o out.csv", "filter --game 2- -c"),
        *("filter --split 20 -o out", "filter --split-by player -o out"),
        *("filter --played-by ana --since 1960", "puzzles --moves 1 --count 2 in.plank"),
    ),
}
"""Those that each release added. It has those of the releases before it too."""

WITHOUT_INPUT = {
    FIRST: (
        *("example", "example --schema", "perft 3 --deal rrwbbb/rrwwwb", "convert missing.plank"),
        *("generate --seed 1 --games 5", "generate --seed 2 --players 3 --games 4 --jobs 2"),
    ),
    LATEST: (
        *("generate --seed 3 --bot casual --paired", "puzzles --seed 1 --count 2 --moves 2"),
        "example --lang es",
    ),
}

_INSERTS = (
    *'{}[]()"\\#*,;:-.>%$=+!?\n\r 019aRWBAcº“\xa0',
    *("1-0", "\n\n", "null", "--", "\n-- \n", "\n* ", "\n> ", "\n- ", "\n% ", " draw ", "(pass)"),
    *("\n\nGana B\n\n", "\n\nTablas\n", "\n\n1º ESO\n\n", "\n\nWcl2\n\n", "\n```\n", "\n\n> ok\n"),
    *('[Resultado "0-1"]\n', '[Reparto "x"]\n', '[JugadorC "c"]\n', '[Jugadores "Ana"]\n'),
)


class Answer(NamedTuple):
    status: int
    stdout: str
    stderr: str
    files: dict[str, str]


class Question(NamedTuple):
    command: str
    data: bytes = b""
    is_damaged: bool = False
    """Or newer than the release. Then only the moves must stay."""


def install(commit: str, folder: Path) -> None:
    """Put a release's source in the folder and install it there, unless that is done."""
    if not (folder / "bin" / "plank").exists():
        venv.create(folder, with_pip=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(folder / "source")
        subprocess.check_call([folder / "bin" / "pip", "install", "--quiet", folder / "source"])


def probe(python: Path, job: str, lines: str = "") -> str:
    script = ROOT / "scripts" / "probe_release.py"
    return subprocess.check_output([python, "-I", script, job], input=lines, text=True)


def answers(python: Path, questions: list[Question]) -> list[Answer]:
    lines = "".join(json.dumps([each.command, each.data.hex()]) + "\n" for each in questions)
    return [Answer(*json.loads(line)) for line in probe(python, "run", lines).splitlines()]


def test_inputs(root: Path) -> list[bytes]:
    folders = root / "tests" / "cases", root / "tests" / "stored" / "1", root / "examples" / "es"
    paths = [path for folder in folders for path in sorted(folder.rglob("*.*"))]
    paths += sorted((root / "examples").glob("*.plank"))
    suffixes = ".plank", ".csv", ".jsonl", ".txt"
    return [path.read_bytes() for path in paths if path.suffix in suffixes]


def damaged_records(python: Path, inputs: list[bytes], count: int, seed: int) -> Iterator[bytes]:
    """Short files in each notation, with up to three slips."""
    games = [data for data in inputs if len(data) < 1500 and b"\0" not in data]
    forms = "convert --to words", "convert --to json", "convert --to csv", "convert --drop tags"
    written = answers(python, [Question(form, data) for data in games[::3] for form in forms])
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
        yield text.encode(rng.choice(("utf-8",) * 8 + ("cp1252", "utf-16")), "replace")


def questions_for(release: str, sound: list[bytes], damaged: list[bytes]) -> list[Question]:
    known = list(COMMANDS)[: list(COMMANDS).index(release) + 1]
    return [
        *(Question(command) for each in known for command in WITHOUT_INPUT[each]),
        *(
            Question(command, data)
            for each in known
            for command in COMMANDS[each]
            for data in sound
        ),
        *(Question("convert --to json", data, is_damaged=True) for data in damaged),
    ]


def as_released(release: str, command: str, answer: Answer) -> Answer:
    """An answer without what may change: the wording for people, and changes made on purpose."""
    stdout = answer.stdout
    if release == FIRST and command == "render --format svg":
        stdout = stdout.replace(' stroke="none"', "", 1)
    if command.startswith("annotate"):  # Beside an author's glyph, it now signs its comment.
        stdout = " ".join(stdout.split()).replace("{plank: ", "{")
    findings = re.findall(r"(?m)^\S+:\d+:\d+: (?:error|warning)\[[a-z-]+\]:", answer.stderr)
    return answer._replace(stdout=stdout, stderr="\n".join(findings))


def has_gained_only_keys(then: object, now: object) -> bool:
    if isinstance(then, dict) and isinstance(now, dict):
        return all(key in now and has_gained_only_keys(then[key], now[key]) for key in then)
    if isinstance(then, list) and isinstance(now, list):
        return len(then) == len(now) and all(map(has_gained_only_keys, then, now))
    return then == now


def is_alike(release: str, command: str, old: Answer, new: Answer) -> bool:
    """Reports for scripts, and the schema, may gain keys."""
    old, new = (as_released(release, command, each) for each in (old, new))
    if old != new == old._replace(stdout=new.stdout):
        if command.endswith("--schema"):
            return has_gained_only_keys(json.loads(old.stdout), json.loads(new.stdout))
        if "--format json" in command:
            return has_gained_only_keys(json_lines(old), json_lines(new))
    return old == new


def json_lines(answer: Answer) -> list[Any]:
    return [json.loads(line) for line in answer.stdout.split("\n")[:-1]]


def moves_of(question: Question, answer: Answer) -> object:
    """Each game's moves and variations, from JSON."""

    def moves(line: dict[str, Any]) -> object:
        return [(each["move"], list(map(moves, each["variations"]))) for each in line["moves"]]

    games = list(map(moves, json_lines(answer)))
    # A blank line after a diagram's top border used to give an empty game by mistake.
    is_parted_diagram = re.search(rb"c\s+\+[-+]+\s*\n\s*\n", question.data)
    return list(filter(None, games)) if is_parted_diagram else games


def verdict(release: str, question: Question, old: Answer, new: Answer) -> str:
    """One that starts with BROKEN breaks a promise."""
    if new.status < 0:
        return "BROKEN: a traceback"
    if is_alike(release, question.command, old, new):
        return "the same"
    if "--unsafe-fixes" in question.command and old.stderr.startswith("mended"):
        return "guessed then, and otherwise now"
    if "--diff" in question.command and old.stdout and old[:2] != new[:2]:
        return "BROKEN: other output"  # Its status of 1 is no refusal.
    if old.status and new.status == 0:
        return "refused then, accepted now"
    if old.status:
        is_same = (old.status, old.files) == (new.status, new.files)
        return "refused, in other words" if is_same else "refused, with another status or file"
    if new.status:
        return "BROKEN: accepted then, refused now"
    if not question.is_damaged:
        return "BROKEN: other output"
    if moves_of(question, old) != moves_of(question, new):
        return "BROKEN: other moves"
    return "the same moves, with other comments or warnings"


def difference(old: Answer, new: Answer) -> Iterator[str]:
    """For each part of two answers that differs, both from a little before where they part."""
    for part, *pair in zip(Answer._fields, old, new, strict=True):
        then, now = map(repr, pair)
        if then != now:
            parting = next(at for at, (a, b) in enumerate(zip_longest(then, now)) if a != b)
            start = max(0, parting - 60)
            yield f"{part} then: {then[start:][:300]}\n{part} now:  {now[start:][:300]}"


def compare(release: str, questions: list[Question], python: Path, show: str | None) -> bool:
    """Print how a release differs from this checkout. Returns whether the promises hold."""
    pythons = python, Path(sys.executable)
    with ThreadPoolExecutor() as pool:
        old, new = pool.map(answers, pythons, (questions, questions))
        then, now = pool.map(lambda each: set(probe(each, "describe").splitlines()), pythons)
    counts = Counter({"names and arguments are as they were": len(then & now)})
    for lost in sorted(then - now):
        counts["BROKEN: a name or argument has gone or changed"] += 1
        print(f"--- BROKEN: {release} had this: {lost}")
    shown: Counter[tuple[str, str]] = Counter()
    for question, *pair in zip(questions, old, new, strict=True):
        found = verdict(release, question, *pair)
        counts[found] += 1
        shown[found, question.command] += 1
        most = 50 if question.is_damaged else 3
        if ("BROKEN" in found or (show and show in found)) and shown[
            found, question.command
        ] <= most:
            print(f"--- {found}, against {release}: plank {question.command}")
            print(repr(question.data[:1500]), *difference(*pair), sep="\n")
    print(f"against {release}:")
    for found, count in counts.most_common():
        print(f"{count:6} {found}")
    return not any("BROKEN" in found for found in counts)


@click.command(help=__doc__)
@click.option("--quick", is_flag=True, help="A tenth of the cases, against the latest release.")
@click.option("--only", metavar="WORDS", default="", help="Only commands that have these words.")
@click.option("--records", default=3000, show_default=True, help="How many to damage.")
@click.option("--seed", default=1, show_default=True)
@click.option("--show", metavar="WORDS", help="Print the cases whose verdict has these words.")
@click.option(
    "--releases",
    type=click.Path(path_type=Path, resolve_path=True),
    default=ROOT / ".venv" / "releases",
    help="The folder in which they are installed.",
)
def main(quick: bool, only: str, records: int, seed: int, show: str | None, releases: Path) -> None:
    pythons = {}
    for release in [LATEST] if quick else COMMANDS:
        install(release, releases / release)
        pythons[release] = releases / release / "bin" / "python"
    inputs = test_inputs(releases / LATEST / "source")
    damaged = list(damaged_records(pythons[LATEST], inputs, records, seed))
    holds = True
    for release, python in pythons.items():
        sound = test_inputs(releases / release / "source")
        newer = [data for data in test_inputs(ROOT) if data not in sound]
        questions = questions_for(release, sound, damaged + newer)
        questions = [each for each in questions if only in each.command]
        if quick:
            questions = Random(seed).sample(questions, len(questions) // 10)
        holds &= compare(release, questions, python, show)
    sys.exit(not holds)


if __name__ == "__main__":
    main()
