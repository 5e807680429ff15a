"""The compiled core beside its Python fallback."""

import subprocess
from pathlib import Path

from corpus import collection, plank_game
from measure import PLANK, Command, compare, row

_QUIET_POSITIONS = {
    "two": ("bwrA.. 12 rrbbb/rrwwwb B 2", 9),
    "three": ("- 12 rrwb/rwwb/rwbb A 1", 9),
    "four": ("rwb.A./wbr..B/wrbC.. 12 rb/rw/wb/rwb D 4", 6),
}
"""By the number of players, each with a depth that takes Python half a second or more."""


def _against_python(measure: str, arguments: Command, rounds: int) -> None:
    if b"compiled" not in subprocess.check_output([PLANK, "--version"]):
        raise SystemExit("the compiled core is not in use: run scripts/build-core")
    commands: dict[str, Command] = {
        "compiled": [PLANK, *arguments],
        "pure": ["env", "PLANK_PURE=1", PLANK, *arguments],
    }
    compiled, pure = (cost.cpu for cost in compare(commands, rounds).values())
    result = f"{pure / compiled:.1f} times the speed of pure Python"
    row(measure, result, f"{compiled:.2f} s against {pure:.2f} s")


def quiet_positions(folder: Path, rounds: int) -> None:
    """Python takes half a minute over these, so they are run once."""
    for players, (position, moves) in _QUIET_POSITIONS.items():
        arguments = ["solve", "--max-moves", str(moves), "--position", position]
        _against_python(f"`solve --max-moves {moves}`, {players} players", arguments, 1)


def referee(folder: Path, rounds: int) -> None:
    games = collection(folder, plank_game, 20_000)[0]
    _against_python("`validate`, plain games", ["validate", games], rounds)
