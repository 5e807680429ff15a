"""The commands that work on a whole collection: their speed beside a peer, and their memory."""

from pathlib import Path

from corpus import chess_game, collection, plank_game
from measure import PEER, PLANK, Command, compare, peak_megabytes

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
