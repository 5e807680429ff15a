"""The commands that work on a whole collection: their speed beside a peer, and their memory."""

from pathlib import Path

from corpus import chess_game, collection, plank_game
from measure import PEER, PLANK, Command, compare, peak_megabytes, row

import plank

_GAMES = 10_000
_COMMANDS = ("edit --set Site=Lugo", "sort --by date", "standings", "merge --depth 2 --counts")


def collections(folder: Path, rounds: int) -> None:
    games, moves = collection(folder, plank_game, _GAMES)
    few, few_moves = collection(folder, chess_game, 4_000)
    commands: dict[str, Command] = {name: [PLANK, *name.split(), games] for name in _COMMANDS}
    costs = compare(commands | {"peer": [*PEER, "read", few]}, rounds)
    peer = few_moves / costs.pop("peer").cpu
    for name, cost in costs.items():
        speed = moves / cost.cpu
        detail = f"{speed:,.0f} against {peer:,.0f} moves a CPU second"
        print(f"| `{name}` | {speed / peer:.1f} times python-chess's reading | {detail} |")


def sorting_memory(folder: Path, rounds: int) -> None:
    """A peak hardly varies, so it is measured once."""
    few, many = (
        peak_megabytes(
            [PLANK, "sort", "--by", "date", collection(folder, plank_game, _GAMES, n)[0]]
        )
        for n in (1, 20)
    )
    measure, detail = f"memory of `sort`, {20 * _GAMES:,} games", f"{many:.0f} against {few:.0f} MB"
    print(f"| {measure} | {many / few:.2f} times that of {_GAMES:,} | {detail} |")


def exploring(folder: Path, rounds: int) -> None:
    """At the start, which every game reaches; early; and late, which few come near."""
    games = collection(folder, plank_game, _GAMES)[0]
    moves = [str(move) for move in next(plank.read_games(games)).moves]
    questions = {"the start": [], "move 2": moves[:2], f"move {len(moves) - 1}": moves[:-1]}
    commands: dict[str, Command] = {
        name: [PLANK, "explore", "--after", " ".join(after), games]
        for name, after in questions.items()
    }
    costs = compare(commands | {"stats": [PLANK, "stats", games]}, rounds)
    stats = costs.pop("stats").cpu
    for name, cost in costs.items():
        detail = f"{cost.cpu:.2f} against {stats:.2f} CPU seconds"
        row(f"`explore`, at {name}", f"{stats / cost.cpu:.2f} times the speed of `stats`", detail)
    few, many = (
        peak_megabytes([PLANK, "explore", collection(folder, plank_game, _GAMES, n)[0]])
        for n in (1, 10)
    )
    measure, detail = (
        f"memory of `explore`, {10 * _GAMES:,} games",
        f"{many:.0f} against {few:.0f} MB",
    )
    row(measure, f"{many / few:.2f} times that of {_GAMES:,}", detail)
