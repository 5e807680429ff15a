"""How often `validate --fix --unsafe-fixes` restores a beginners' game that was copied badly."""

import csv
import io
import json
import subprocess
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from corpus import long_game
from measure import PLANK, Command, compare, row

import plank

KINDS = {
    "slip": "a slip",
    "doubled": "a doubled move",
    "swapped": "two moves swapped",
    "dropped": "a dropped move",
}
_KEYS = {"slip": ("RWB", "abc", "0123456789"), "letter": ("RWB", "abc")}
_GAMES = 1000
_SAMPLE = 50
"""Games for each seed, number of players, notation and kind of mistake."""
_TAKES_WIN, _BLOCKS, _SAVES_PLATE = 0.8, 0.6, 0.5
"""How often a beginner does each, as in the games of tests/cases/mistakes."""
_WRONG = frozenset(("wrong", "noted"))
_SUFFIXES = {"short": ".plank", "csv": ".csv", "json": ".json"}
_FIX = "validate", "--fix", "--unsafe-fixes"


class Record(NamedTuple):
    deal: str
    result: str
    played: tuple[str, ...]
    typed: tuple[str, ...]


def _wins(position: plank.Position) -> Iterable[plank.Move]:
    return (move for move in position.legal_moves() if position.play(move).winner)


def _beginners_move(position: plank.Position, rng: Random) -> plank.Move:
    moves = position.legal_moves()
    rng.shuffle(moves)
    if rng.random() < _SAVES_PLATE:
        moves.sort(key=lambda move: move.plate is not None)
    if position.number > 4:
        if rng.random() < _TAKES_WIN and (win := next(iter(_wins(position)), None)):
            return win
        if rng.random() < _BLOCKS:
            return next((move for move in moves if not any(_wins(position.play(move)))), moves[0])
    return moves[0]


@cache
def games(count: int, players: int = 2, seed: int = 1) -> list[Record]:
    """Each ends with a line, after at most twelve moves a player and at least seven in all."""
    rng, size = Random(seed), 12 // players
    found: list[Record] = []
    while len(found) < count:
        plates = "".join(rng.sample("rwb" * 4, 12))
        deal = "/".join(plates[at : at + size] for at in range(0, 12, size))
        position = start = plank.Position.from_deal(deal)
        moves: list[str] = []
        while not position.winner and len(moves) < 12 * players:
            moves.append(str(move := _beginners_move(position, rng)))
            position = position.play(move)
        if position.winner and len(moves) >= 7:
            found.append(Record(deal, plank.Game(start, moves).result, tuple(moves), tuple(moves)))
    return found


def _slips(move: str, kinds_of_key: Sequence[str]) -> list[str]:
    """With one wrong key after the plate, or with two colours of the plate swapped."""
    texts = [
        move[:at] + key + move[at + 1 :]
        for at in range(move.find(":") + 1, len(move))
        for keys in kinds_of_key
        if move[at] in keys
        for key in keys.replace(move[at], "")
    ]
    if ":" in move:
        left, middle, right = list(move[:3])
        plates = middle + left + right, right + middle + left, left + right + middle
        texts += [plate + move[3:] for plate in plates]
    return texts


def spoilt(record: Record, kind: str, rng: Random) -> Record:
    """With one more mistake. The last move is never the one that is dropped."""
    moves = list(record.typed)
    ends = len(moves) - (kind in ("swapped", "dropped"))
    at = rng.choice([at for at in range(ends) if kind not in _KEYS or moves[at] != "pass"])
    if kind in _KEYS:
        moves[at] = rng.choice(_slips(moves[at], _KEYS[kind]))
    elif kind == "doubled":
        moves.insert(at, moves[at])
    elif kind == "swapped":
        moves[at : at + 2] = moves[at + 1], moves[at]
    else:
        del moves[at]
    return record._replace(typed=tuple(moves))


def written(records: Sequence[Record], notation: str = "short", copies: int = 1) -> str:
    """Numbered straight through. So many records in a row have the same round and players."""
    text = io.StringIO()
    sheet = csv.writer(text, lineterminator="\n")
    if notation == "csv":
        sheet.writerow(["game", "number", "move", "comment", "result", "tags"])
    for index, (deal, result, _, moves) in enumerate(records):
        tags = {"Event": str(index), "Round": str(index // copies + 1), "Deal": deal}
        tags |= {"PlayerA": "Ana", "PlayerB": "Luis"}
        head = " ".join(f'[{name} "{value}"]' for name, value in tags.items())
        numbered = list(enumerate(moves, 1))
        if notation == "csv":
            for number, move in numbered:
                ends = result * (number == len(moves)), head * (number == 1)
                sheet.writerow([index + 1, number, move, "", *ends])
        elif notation == "json":
            turns = [{"number": number, "move": move} for number, move in numbered]
            print(json.dumps({"tags": tags, "moves": turns, "result": result}), file=text)
        else:
            print(head, *(f"\n{number}. {move}" for number, move in numbered), result, file=text)
    return text.getvalue()


def _valid_games(text: str) -> dict[int, tuple[tuple[str, ...], str]]:
    """The moves and the result of each, by its index."""
    valid = plank.parse_games(text, on_error=lambda error: None)
    return {int(game.tags["Event"]): (tuple(map(str, game.moves)), game.result) for game in valid}


def outcomes(
    folder: Path, records: Sequence[Record], notation: str = "short", copies: int = 1
) -> list[str]:
    """For each: legal as it was typed and left so, left with its error, restored, or wrong.

    A wrong one that still gets a note is "noted".
    """
    path = folder / f"class{_SUFFIXES[notation]}"
    path.write_text(text := written(records, notation, copies))
    options = ["--compare"] * (copies > 1)
    if subprocess.run([PLANK, *_FIX, *options, "-q", path], check=False).returncode > 1:
        raise SystemExit("validate has failed")
    before, after = _valid_games(text), _valid_games(path.read_text())

    def outcome(index: int, record: Record) -> str:
        if index not in after:
            return "left"
        if after[index] == before.get(index):
            return "legal"
        if after[index] == (record.played, record.result):
            return "restored"
        moves, result = after[index]
        has_note = _mistakes(record._replace(typed=moves, result=result))
        return "noted" if has_note else "wrong"

    return [outcome(*each) for each in enumerate(records)]


def _mistakes(record: Record) -> list[plank.PlankError]:
    return plank.find_mistakes(written([record]), notes=True)


def _is_among_fixes(record: Record) -> bool:
    fixes = (fix for mistake in _mistakes(record) for fix in mistake.fixes)
    true = {0: (record.played, record.result)}
    return any(_valid_games(fix.apply(written([record]))) == true for fix in fixes)


def _has_line(record: Record) -> bool:
    return bool(next(plank.parse_games(written([record]))).end.winner)


def _share(measure: str, passed: Iterable[bool], detail: str = "") -> None:
    counts = Counter(passed)
    row(measure, f"{counts[True] / counts.total():.1%}", f"of {counts.total():,}{detail}")


def _one_mistake(folder: Path) -> None:
    rng, without_line = Random(2), []
    for kind, name in (KINDS | {"letter": "a slip that is not in a digit"}).items():
        records = [spoilt(game, kind, rng) for game in games(_GAMES)]
        found = list(zip(records, outcomes(folder, records), strict=True))
        refused = [outcome for _, outcome in found if outcome != "legal"]
        wrong = f" that are refused; {sum(map(refused.count, _WRONG))} wrongly"
        _share(f"{name}: restored", (each == "restored" for each in refused), wrong)
        if kind == "dropped":
            fixed = (_is_among_fixes(each) for each, outcome in found if outcome != "legal")
            _share(f"{name}: the true game is among the fixes", fixed)
        without_line += [
            each for each, outcome in found if outcome == "legal" and not _has_line(each)
        ]
    _share(
        "legal but with no line: gets the note", (bool(_mistakes(each)) for each in without_line)
    )


def _everywhere(folder: Path) -> None:
    for players in 2, 3, 4:
        rng, counts = Random(players), Counter[str]()
        for seed in 11, 12, 13:
            for notation in _SUFFIXES:
                sample = games(_SAMPLE, players, seed)
                records = [spoilt(game, kind, rng) for game in sample for kind in KINDS]
                counts.update(outcomes(folder, records, notation))
        refused = counts.total() - counts["legal"]
        row(
            f"restored wrongly, for {players} players, in text, CSV and JSON",
            str(sum(counts[each] for each in _WRONG)),
            f"of {refused:,} that are refused; {counts['restored'] / refused:.1%} rightly",
        )


def _harder_cases(folder: Path) -> None:
    rng, kinds, sample = Random(3), list(KINDS), games(_GAMES)
    records = [spoilt(game, rng.choice(kinds), rng) for game in sample for _copy in range(2)]
    found = outcomes(folder, records, copies=2)
    pairs = list(zip(found[::2], found[1::2], strict=True))
    wrong = f" pairs; {sum(not _WRONG.isdisjoint(pair) for pair in pairs)} wrongly"
    restored = (pair == ("restored", "restored") for pair in pairs)
    _share("two copies with a mistake each: both restored", restored, wrong)

    records = [
        spoilt(spoilt(game, rng.choice(kinds), rng), rng.choice(kinds), rng) for game in sample
    ]
    refused = [each for each in outcomes(folder, records) if each != "legal"]
    _share("two mistakes: mended wrongly", (each == "wrong" for each in refused))
    _share("two mistakes: mended as far as a note", (each == "noted" for each in refused))

    # The loser gives up instead of making the last move before the line.
    resigned = (game._replace(typed=game.played[:-2]) for game in sample)
    _share("a true resignation: gets the note", (bool(_mistakes(each)) for each in resigned))


def _fixing(path: Path, *options: str) -> Command:
    """It leaves the file as it is, and may end with status 1."""
    return ["sh", "-c", '"$@" --diff; [ $? = 1 ]', "sh", PLANK, "validate", *options, path]


def _speed(folder: Path, rounds: int) -> None:
    rng, commands = Random(4), {}
    for name, kinds in ("mixed", list(KINDS) * 15), ("slips", ["slip"] * 60):
        records = [spoilt(*each, rng) for each in zip(games(_GAMES), kinds, strict=False)]
        (path := folder / f"{name}.plank").write_text(written(records))
        commands[name] = _fixing(path, "--unsafe-fixes")
    mixed, slips = (cost.cpu for cost in compare(commands, rounds).values())
    row(
        "mending 60 records with mistakes of all kinds",
        f"{mixed / slips:.1f} times that for 60 slips",
        f"{mixed:.2f} against {slips:.2f} CPU seconds",
    )

    commands = {}
    for count in 800, 8000:
        text = long_game(folder, count).read_text().replace(". ", " ")
        (path := folder / f"faults-{count}.plank").write_text(text)
        commands[str(count)] = _fixing(path)
    few, many = (cost.cpu for cost in compare(commands, rounds).values())
    row(
        "mending one game with 8,000 faults",
        f"{many / few:.1f} times that for 800",
        f"{many:.2f} against {few:.2f} CPU seconds",
    )


def fixes(folder: Path, rounds: int) -> None:
    _one_mistake(folder)
    _everywhere(folder)
    _harder_cases(folder)
    _speed(folder, rounds)
