"""`fmt --diff`, beside `fmt --check`, which does all the same work but the comparison."""

from pathlib import Path

from corpus import collection, plank_game
from measure import PLANK, Command, compare


def diffing(folder: Path, rounds: int) -> None:
    for copies in 1, 10:
        untidy = folder / "untidy.plank"
        untidy.write_text(
            collection(folder, plank_game, 2_000, copies)[0].read_text().replace("1. ", "1.")
        )
        # Status 1 says that the file would change.
        commands: dict[str, Command] = {
            option: ["sh", "-c", '"$@"; [ $? = 1 ]', "sh", PLANK, "fmt", option, untidy]
            for option in ("--diff", "--check")
        }
        diff, check = (cost.cpu for cost in compare(commands, rounds).values())
        print(
            f"| `fmt --diff`, {2_000 * copies:,} games that all change "
            f"| {diff / check:.2f} of the time of `fmt --check` "
            f"| {diff:.2f} against {check:.2f} CPU seconds |",
            flush=True,
        )
