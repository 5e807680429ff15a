"""Each level against the one below, in paired games from the fair starts."""

import json
import math
import subprocess
from collections import Counter
from itertools import pairwise
from pathlib import Path

from measure import PLANK

from plank._engine.search.levels import LEVELS

STARTS = Path(__file__).parent.parent / "examples" / "fair-starts.txt"
GAMES = 120

_Z = 1.96
"""For an interval of 95%."""


def interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's, which stays honest when nearly every game is won."""
    middle = score + _Z**2 / (2 * games)
    spread = _Z * math.sqrt(score * (1 - score) / games + (_Z / (2 * games)) ** 2)
    scale = 1 + _Z**2 / games
    return (middle - spread) / scale, (middle + spread) / scale


def outcomes(stronger: str, weaker: str) -> Counter[str]:
    """The games that the stronger level won, lost and left unfinished."""
    match = ["--bot", stronger, "--bot", weaker, "--paired", "--games", str(GAMES), "--seed", "1"]
    records = subprocess.check_output([PLANK, "generate", *match, "--openings", STARTS])
    lines = subprocess.check_output([PLANK, "convert", "--to", "json"], input=records)
    counts: Counter[str] = Counter()
    for game in map(json.loads, lines.splitlines()):
        win = "1-0" if game["tags"]["PlayerA"] == f"plank ({stronger})" else "0-1"
        counts[{win: "won", "*": "unfinished"}.get(game["result"], "lost")] += 1
    return counts


def ladder(folder: Path, rounds: int) -> None:
    """The games are seeded, so one round is as good as many."""
    for weaker, stronger in pairwise(LEVELS):
        counts = outcomes(stronger, weaker)
        score = (counts["won"] + counts["unfinished"] / 2) / GAMES
        low, high = interval(score, GAMES)
        print(
            f"| `{stronger}` against `{weaker}` | {score:.0%} ({low:.0%} to {high:.0%}) | "
            f"{counts['won']} won, {counts['lost']} lost, {counts['unfinished']} unfinished |",
            flush=True,
        )


if __name__ == "__main__":
    ladder(Path(), 1)
