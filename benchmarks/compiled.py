"""The compiled core and its Python fallback, each beside the release."""

import subprocess
import sys
from pathlib import Path

from corpus import collection, plank_game
from measure import PLANK, Command, compare, row

_QUIET_POSITIONS = {
    "two": ("bwrA.. 12 rrbbb/rrwwwb B 2", 9),
    "three": ("- 12 rrwb/rwwb/rwbb A 1", 9),
    "four": ("rwb.A./wbr..B/wrbC.. 12 rb/rw/wb/rwb D 4", 6),
}
"""By the number of players, each with a depth that takes the release ten seconds or more."""


def _release() -> Path:
    """The release's `plank`, installed where scripts/compare_release.py keeps it."""
    root = Path(__file__).parent.parent
    folder = root / ".venv" / "release"
    install = (
        "import sys, pathlib, compare_release as c; c.release_python(pathlib.Path(sys.argv[1]))"
    )
    subprocess.check_call([sys.executable, "-c", install, folder], cwd=root / "scripts")
    return folder / "bin" / "plank"


def _against_release(measure: str, arguments: Command, rounds: int) -> None:
    if b"compiled" not in subprocess.check_output([PLANK, "--version"]):
        raise SystemExit("the compiled core is not in use: run scripts/build-core")
    commands: dict[str, Command] = {
        "release": [_release(), *arguments],
        "compiled": [PLANK, *arguments],
        "pure Python": ["env", "PLANK_PURE=1", PLANK, *arguments],
    }
    costs = compare(commands, rounds)
    release = costs.pop("release").cpu
    for core, cost in costs.items():
        result = f"{release / cost.cpu:.2f} times the release's speed"
        row(f"{measure}, {core}", result, f"{cost.cpu:.2f} s against {release:.2f} s")


def quiet_positions(folder: Path, rounds: int) -> None:
    """The release takes minutes over these, so they are run once."""
    for players, (position, moves) in _QUIET_POSITIONS.items():
        arguments = ["solve", "--max-moves", str(moves), "--position", position]
        _against_release(f"`solve --max-moves {moves}`, {players} players", arguments, 1)


def referee(folder: Path, rounds: int) -> None:
    games = collection(folder, plank_game, 20_000)[0]
    _against_release("`validate` on plain games", ["validate", games], rounds)
