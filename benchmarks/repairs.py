"""How often `validate --fix --unsafe-fixes` restores a random game that has one slip."""

import json
import re
import subprocess
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median
from typing import Literal, NamedTuple

from corpus import collection, plank_game
from measure import PLANK, row, run

import plank

Timing = Literal["illegal at once", "legal in itself"]

_GAMES: dict[Timing, int] = {"illegal at once": 1000, "legal in itself": 300}
_MEND = '"$0" validate --fix --unsafe-fixes "$1"; [ $? = 1 ]'
"""Some games are left, so the status is 1."""
_MOVE = re.compile(r"(?<=[0-9]\. )(?:[RWB]{3}:)?[RWB][-abc0-9]+")


class Slipped(NamedTuple):
    original: str
    text: str
    line: int
    column: int
    """Of the move with the slip, in the game's own text."""


def with_slip(move: str, rng: Random) -> str:
    """Each kind that the move can have is as likely: a colour, a column, a digit or a swap."""
    letters = list(move)
    keys = rng.choice(["RWB", "abc", "0123456789", *[""] * (":" in move)])
    if keys:
        at = rng.choice([at for at in range(move.find(":") + 1, len(move)) if move[at] in keys])
        letters[at] = rng.choice(keys.replace(move[at], ""))
    else:
        one, other = rng.sample(range(3), 2)
        letters[one], letters[other] = letters[other], letters[one]
    return "".join(letters)


def slipped_games(timing: Timing) -> list[Slipped]:
    """A slip that leaves the whole game legal cannot be noticed, so it is not among these."""
    rng = Random(1)
    games: list[Slipped] = []
    while len(games) < _GAMES[timing]:
        original = plank_game(rng, len(games) + 1)[0]
        game = next(iter(plank.parse_games(original)))
        places = list(_MOVE.finditer(original))
        if len(places) < len(game.moves):
            continue  # It has a pass.
        index = rng.randrange(len(places))
        start, end = places[index].span()
        slip = with_slip(places[index][0], rng)
        legal_for = _legal_for(game, index, slip)
        if legal_for < len(places) and (legal_for == index) == (timing == "illegal at once"):
            line, column = (
                original.count("\n", 0, start) + 1,
                start - original.rfind("\n", 0, start),
            )
            games.append(Slipped(original, original[:start] + slip + original[end:], line, column))
    return games


def _legal_for(game: plank.Game, index: int, slip: str) -> int:
    position = game.start
    for count, move in enumerate(game.moves):
        try:
            position = position.play(slip if count == index else move)
        except plank.IllegalMoveError:
            return count
    return len(game.moves)


def _outcomes(games: list[Slipped], mended: str) -> Counter[str]:
    texts = re.split(r"(?m)^(?=\[Event )", mended)[1:]
    outcomes: Counter[str] = Counter()
    for game, text in zip(games, texts, strict=True):
        is_restored = re.sub(r" \{typed as .*?\}", "", text).strip() == game.original.strip()
        is_left = text.strip() == game.text.strip()
        outcomes["restored" if is_restored else "left" if is_left else "wrong"] += 1
    return outcomes


def _pointed_at(games: list[Slipped], path: Path) -> int:
    """In how many games one of the suggested fixes is at the slip."""
    report = subprocess.run([PLANK, "validate", "--format", "json", path], capture_output=True)
    suggested = {
        (edit["line"], edit["column"])
        for line in report.stdout.splitlines()
        for fix in json.loads(line)["fixes"]
        for edit in fix["edits"]
    }
    count = lines = 0
    for game in games:
        count += (lines + game.line, game.column) in suggested
        lines += game.text.count("\n")
    return count


def repairs(folder: Path, rounds: int) -> None:
    path = folder / "slipped.plank"
    for timing in _GAMES:
        games = slipped_games(timing)
        times = []
        for _ in range(rounds):
            path.write_text("".join(game.text for game in games))
            times.append(run(["sh", "-c", _MEND, PLANK, path]).cpu)
        outcomes = _outcomes(games, path.read_text())
        path.write_text("".join(game.text for game in games))
        row(
            f"games restored, of {len(games):,} with a slip that is {timing}",
            f"{outcomes['restored'] / len(games):.1%}, and {outcomes['wrong']} wrongly",
            f"a suggestion points at the slip in {_pointed_at(games, path):,}",
        )
        sound = collection(folder, plank_game, len(games))[0]
        plain = median(run([PLANK, "validate", sound]).cpu for _ in range(rounds))
        row(
            "time to mend those games",
            f"{median(times) / plain:.0f} times that to check as many valid ones",
            f"{median(times):.2f} against {plain:.2f} CPU seconds",
        )
