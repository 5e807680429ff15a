"""Puzzles and printed pages. No other program makes them, so the peer is only a yardstick."""

from pathlib import Path

from corpus import chess_game, collection
from measure import PEER, PLANK, Command, compare, peak_megabytes, row, run


def printing(folder: Path, rounds: int) -> None:
    chess, _moves = collection(folder, chess_game, 4_000)
    plain, games = folder / "hundred.plank", folder / "hundred-annotated.plank"
    run([PLANK, "generate", "--games", "100", "--seed", "1", "--bot", "casual"], plain)
    run([PLANK, "annotate", "--horizon", "2", plain], games)
    work: dict[str, Command] = {
        "20 puzzles in 3 moves": [PLANK, "puzzles", "--count", "20", "--moves", "3", "--seed", "1"],
        "a booklet of 100 annotated games": [PLANK, "render", "--format", "pdf", games],
        "a GIF of one game": [PLANK, "render", "--format", "gif", "--game", "1", games],
        "the kit": [PLANK, "kit"],
    }
    costs = compare({"peer": [*PEER, "read", chess], **work}, rounds)
    for name, command in work.items():
        share = costs[name].cpu / costs["peer"].cpu
        print(
            f"| {name} | {share:.2f} of python-chess's time for 4,000 games "
            f"| {costs[name].cpu:.1f} CPU seconds, {peak_megabytes(command):.0f} MB |",
            flush=True,
        )


def puzzle_page(folder: Path, rounds: int) -> None:
    """Thirty puzzles of one to three moves, as a web page and as a worksheet."""
    saved, page, sheet = (folder / f"puzzles.{suffix}" for suffix in ("plank", "html", "pdf"))
    for players in "234":
        new: Command = [PLANK, "puzzles", "--count", "30", "--seed", "1", "--players", players]
        run(new, saved)
        sources: dict[str, Command] = {"new": new, "saved": [PLANK, "render", "--puzzles", saved]}
        for name, command in sources.items():
            costs = compare(
                {"page": [*command, "-o", page], "sheet": [*command, "-o", sheet]}, rounds
            )
            ours, theirs = costs["page"].cpu, costs["sheet"].cpu
            row(
                f"a web page of 30 {name} puzzles, {players} players",
                f"{ours / theirs:.2f} of their worksheet's time",
                f"{ours:.2f} against {theirs:.2f} CPU seconds; {page.stat().st_size / 1e6:.2f} MB",
            )
