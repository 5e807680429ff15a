"""plank beside python-chess and pgn-extract, in one run. docs/performance.md has the method."""

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import click
from club import collections, exploring, sorting_memory
from compiled import quiet_positions, referee
from corpus import annotated_game, chess_game, collection, long_game, many_variations, plank_game
from diffs import diffing
from keystrokes import keystrokes
from ladder import ladder
from measure import PEER, PLANK, Command, Cost, compare, peak_megabytes, row, run
from paper import printing, puzzle_page

from fixes import fixes

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
BASELINE = "74f6f5d"
"""The commit that reading must not fall behind."""
HARD = "bwrA.. 12 rrbbb/rrwwwb B 2"


def table(name: str) -> list[dict[str, str]]:
    with open(CASES / name, newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def converted(path: Path, notation: str) -> Path:
    run([PLANK, "convert", "--to", notation, path], copy := path.with_suffix(f".{notation}"))
    return copy


def reading(folder: Path, rounds: int) -> None:
    games, moves = collection(folder, plank_game, 20_000)
    few, few_moves = collection(folder, chess_game, 4_000)
    many, many_moves = collection(folder, chess_game, 4_000, copies=20)
    noted, noted_moves = collection(folder, annotated_game, 10_000)
    some, some_moves = collection(folder, plank_game, 10_000)
    handful, handful_moves = collection(folder, plank_game, 2_000)
    typed = folder / "typed.txt"
    typed.write_text(handful.read_text().lower())

    work: dict[str, tuple[Command, int]] = {
        "python-chess": ([*PEER, "read", few], few_moves),
        "`validate`, plain games": ([PLANK, "validate", games], moves),
        "`validate`, annotated games": ([PLANK, "validate", noted], noted_moves),
        "`validate`, JSON": ([PLANK, "validate", converted(some, "json")], some_moves),
        "`validate`, annotated JSON": ([PLANK, "validate", converted(noted, "json")], noted_moves),
        "`validate`, CSV": ([PLANK, "validate", converted(some, "csv")], some_moves),
        "`validate`, words": ([PLANK, "validate", converted(some, "words")], some_moves),
        "`validate`, typed in lower case": ([PLANK, "validate", typed], handful_moves),
        "`convert --to json`": ([PLANK, "convert", "--to", "json", games], moves),
    }
    if extract := shutil.which("pgn-extract") or shutil.which("pgn-extract", path="/usr/games"):
        work["pgn-extract `-r`"] = [extract, "-r", "-s", "--quiet", many], many_moves
    else:
        print("pgn-extract is not installed, so it is left out", file=sys.stderr)
    costs = compare({name: command for name, (command, _) in work.items()}, rounds)
    speeds = {name: work[name][1] / cost.cpu for name, cost in costs.items()}
    peer = speeds.pop("python-chess")
    for name, speed in speeds.items():
        detail = f"{speed:,.0f} against {peer:,.0f} moves a CPU second"
        row(name, f"{speed / peer:.1f} times python-chess's speed", detail)


def baseline(folder: Path, rounds: int) -> None:
    """`validate` at HEAD beside that of an earlier commit. Both are installed in the folder.

    This checkout itself would not do, as an editable install takes longer to start.
    """
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    places = {commit: (folder / commit).absolute() for commit in (head, BASELINE)}
    for commit, place in places.items():
        install = f"import compare_release as c; c.install({commit!r}, c.Path({str(place)!r}))"
        subprocess.check_call([sys.executable, "-c", install], cwd=ROOT / "scripts")

    def both(file: Path, rounds: int) -> Iterable[Cost]:
        programs = {name: str(place / "bin" / "plank") for name, place in places.items()}
        return compare({n: [p, "validate", file] for n, p in programs.items()}, rounds).values()

    some = collection(folder, plank_game, 10_000)[0]
    files = {
        "annotated games": collection(folder, annotated_game, 10_000)[0],
        "words": converted(some, "words"),
        "plain games": collection(folder, plank_game, 20_000)[0],
        "JSON": converted(some, "json"),
        "CSV": converted(some, "csv"),
    }
    for name, file in files.items():
        now, then = (cost.cpu for cost in both(file, rounds))
        result = f"{then / now:.2f} times the speed of {BASELINE}"
        row(f"`validate`, {name}", result, f"{now:.2f} against {then:.2f} CPU seconds")
    now, then = (cost.wall for cost in both(CASES / "book-game.plank", 8 * rounds))
    result = f"{now / then:.2f} of the time of {BASELINE}"
    row("cold start, one annotated game", result, f"{now * 1000:.0f} against {then * 1000:.0f} ms")


def jobs(folder: Path, rounds: int) -> None:
    for copies in 1, 10:
        games = collection(folder, plank_game, 20_000, copies)[0]
        commands: dict[str, Command] = {n: [PLANK, "validate", "--jobs", n, games] for n in "12"}
        # Two unrelated runs side by side show what the machine's second core is worth.
        commands["pair"] = [
            "sh",
            "-c",
            '"$0" validate "$1" & "$0" validate "$1"; wait',
            PLANK,
            games,
        ]
        one, two, pair = (cost.wall for cost in compare(commands, rounds).values())
        detail = f"{two:.2f} s against {one:.2f} s; two separate runs gain {2 * one / pair:.2f}"
        measure = f"`validate --jobs 2`, {20_000 * copies:,} games"
        row(measure, f"{one / two:.2f} times one process", detail)


def start(folder: Path, rounds: int) -> None:
    costs = compare(
        {
            "one plain game": [PLANK, "validate", collection(folder, plank_game, 1)[0]],
            "one annotated game": [PLANK, "validate", CASES / "book-game.plank"],
            "peer": [*PEER, "read", collection(folder, chess_game, 1)[0]],
        },
        8 * rounds,
    )
    peer = costs.pop("peer").wall
    for name, cost in costs.items():
        detail = f"{cost.wall * 1000:.0f} ms against {peer * 1000:.0f} ms"
        row(f"cold start, {name}", f"{cost.wall / peer:.2f} of python-chess's time", detail)


def memory(folder: Path, rounds: int) -> None:
    files = collection(folder, plank_game, 10_000)[0], collection(folder, plank_game, 20_000, 5)[0]
    for command in "validate", "convert --to json", "filter --winner A", "stats":
        small, large = (peak_megabytes([PLANK, *command.split(), file]) for file in files)
        measure = f"peak memory of `{command}`, 100,000 games"
        row(
            measure,
            f"{large / small:.2f} of that for 10,000",
            f"{large:.1f} MB against {small:.1f} MB",
        )


def scaling(folder: Path, rounds: int) -> None:
    for name, glyph in ("plain", ""), ("annotated", "!"):
        files = {str(moves): long_game(folder, moves, glyph) for moves in (10_000, 100_000)}
        costs = compare(
            {n: [PLANK, "convert", "--to", "json", f] for n, f in files.items()}, rounds
        )
        short, long = (cost.cpu for cost in costs.values())
        measure = f"`convert` of one {name} game of 100,000 moves"
        row(
            measure,
            f"{long / short:.1f} times that of 10,000",
            f"{long:.2f} s against {short:.2f} s",
        )

    small, large = ([PLANK, "validate", str(many_variations(folder, n))] for n in (83_000, 830_000))
    short, long = (cost.cpu for cost in compare({"small": small, "large": large}, 1).values())
    detail = f"{long:.1f} s against {short:.1f} s, in {peak_megabytes(large):.0f} MB"
    measure = "`validate` of one game with 830,000 variations"
    row(measure, f"{long / short:.1f} times that of 83,000", detail)


def solver(folder: Path, rounds: int) -> None:
    rows = table("solved.tsv")
    listing, answers = folder / "positions.txt", folder / "answers.json"
    command: Command = [PLANK, "solve", "--format", "json", "--positions", listing]
    listing.write_text("".join(each["position"] + "\n" for each in rows))
    run(command, answers)
    found = [json.loads(line) for line in answers.read_text().splitlines()]
    if [(a["outcome"], str(a["moves"])) for a in found] != [
        (r["outcome"], r["moves"]) for r in rows
    ]:
        raise SystemExit("the solver's answers differ from solved.tsv")

    listing.write_text("".join(each["position"] + "\n" for each in rows[-19:]))
    costs = compare({"plank": command, "peer": [*PEER, "perft", "5"]}, rounds)
    ours, peer = costs["plank"].cpu, costs["peer"].cpu
    result = f"{ours / peer:.2f} of python-chess's perft 5"
    row("`solve`, all 19 deals with their lines", result, f"{ours:.2f} s against {peer:.2f} s")


def hard(folder: Path, rounds: int) -> None:
    answer = folder / "hard.json"
    command: Command = [PLANK, "solve", "--format", "json", "--time", "30", "-o", answer]
    peak = peak_megabytes([*command, "--position", HARD])
    found = json.loads(answer.read_text())
    result = f"depth {found['depth']} for both sides"
    row("`solve`, the hard position, 30 s", result, f"{found['outcome']}, in {peak:.0f} MB")


def perft(folder: Path, rounds: int) -> None:
    rows, answer = table("perft.tsv"), folder / "perft.txt"
    for each in rows:
        run([PLANK, "perft", "4", "--position", each["position"]], answer)
        if answer.read_text().strip() != each["depth4"]:
            raise SystemExit(f"perft 4 differs from perft.tsv for {each['position']}")
    row("`perft 4`", "as in perft.tsv", f"{len(rows)} positions")


PARTS = {
    part.__name__: part
    for part in (
        *(reading, baseline, jobs, start, memory, scaling, solver, hard, perft),
        *(referee, quiet_positions, fixes, diffing, keystrokes),
        *(collections, exploring, sorting_memory, printing, puzzle_page, ladder),
    )
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--rounds", default=5, show_default=True, help="Runs of each command.")
@click.option("--cache", type=click.Path(file_okay=False, path_type=Path), help="Keep inputs here.")
def main(parts: tuple[str, ...], rounds: int, cache: Path | None) -> None:
    """Run the named parts of the benchmark, or all, and print a Markdown table."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = cache or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        run([PLANK, "annotate", CASES / "book-game.plank"])  # Fills the caches of bytecode.
        run([*PEER, "perft", "1"])
        row("measure", "result", "detail")
        row("---", "---", "---")
        for name in parts or PARTS:
            PARTS[name](folder, rounds)


if __name__ == "__main__":
    main()
