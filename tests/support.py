"""What the tests share: ways to run plank, and seeded games."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from plank.cli.main import plank

from plank._engine.search.levels import random_deal
from plank._files.sources import split_bytes
from plank._fixes.findings import read_game_text
from plank._formats.writing import write_game
from plank._notation.moves import GLYPHS
from plank._notation.results import DRAW, wins
from plank._records.game import Branch
from plank._records.tags import new_game
from plank._rules.moves import legal_moves
from plank._rules.pieces import side_of
from plank._rules.position import unknown_deal

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-m", "plank"]
ENVIRONMENT = {
    **{key: value for key, value in os.environ.items() if key not in ("NO_COLOR", "COLUMNS")},
    "TERM": "xterm-256color",
}

DEAL = '[Deal "rrwbbb/rrwwwb"]\n\n'
SOUND = '[Event "Sound"]\n' + DEAL + "1. RBW:Bb12 2. WBR:Rc11 *\n\n"
WON = "1. RBW:Bb12 2. WBR:Rc11 3. Ra12 4. Wa11 5. Wc12"


def need(*programs):
    """The path of the first of some programs that is installed. Without any, skip, or fail in CI."""
    path = next(filter(None, map(shutil.which, programs)), None)
    if path is None:
        assert not os.environ.get("PLANK_REQUIRE_TOOLS"), f"{programs[0]} is not installed"
        pytest.skip(f"{programs[0]} is not installed")
    return path


def run(*args, input=b"", status=0):
    """Run a command in this process, and insist on its exit status."""
    result = CliRunner().invoke(plank, list(map(str, args)), input, catch_exceptions=False)
    assert status is None or result.exit_code == status, result.output
    return result


def out(*args, input=b"", status=0):
    return run(*args, input=input, status=status).stdout_bytes.decode()


def json_lines(*args, input=b"", status=0):
    return [json.loads(line) for line in out(*args, input=input, status=status).split("\n")[:-1]]


def findings(text, *args):
    return json_lines("validate", "--format", "json", *args, input=text, status=None)


def codes(text, *args):
    return [finding["code"] for finding in findings(text, *args)]


def spawn(*args, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, args)], **({"env": ENVIRONMENT} | pipes | options))


def table(name):
    with open(CASES / name, newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def game_texts(data, size=1 << 16, notation=None):
    chunks = (data[start : start + size] for start in range(0, len(data), size))
    return [game_text for batch in split_bytes(chunks, "test", notation) for game_text in batch]


def read(data, size=1 << 16):
    """Each game, or None, with its findings."""
    return [read_game_text(game_text) for game_text in game_texts(data, size)]


def written(games, notation="short", language="en", one_line=False):
    texts = (write_game(game, notation, language, one_line) for game in games)
    return "".join(text.text(number) for number, text in enumerate(texts, 1))


def random_moves(rng, position, most):
    moves = []
    while len(moves) < most and (legal := legal_moves(position)):
        moves.append(rng.choice(legal))
        position = position.play(moves[-1])
    return moves


def random_position(rng, players, most=40):
    start = random_deal(players, rng)
    return start.after(random_moves(rng, start, rng.randrange(most)))


_AWKWARD = [
    *'{}[]()\\"“”;,#*=+-@\t \xa0\ufeff\u2028\x1b\x00\x85',
    *("\n", "\n\n", "1. ", "1-0", '[Event "x"]', '"moves":', "</script>", "漢字", "ñ", "😀"),
    *("move", "Ra12", "\\[", "=1+1", "text", "A puts"),
]


def awkward_text(rng):
    return "".join(rng.choices(_AWKWARD, k=rng.randrange(7)))


def _comments(rng, chance=0.15):
    return [awkward_text(rng) for _ in range(2) if rng.random() < chance]


def _noted_line(rng, start, most, depth):
    line = Branch(random_moves(rng, start, most), intro=_comments(rng), outro=_comments(rng))
    line.won = bool(line.moves) and start.after(line.moves).winner() is not None
    for index, position in enumerate(start.walk(line.moves[:-1])):
        if line.moves and rng.random() < 0.3:
            note = line.own_note(index)
            note.mark, note.glyph = rng.choice(("", "+", "++")), rng.choice(("", *GLYPHS))
            note.before, note.comments = _comments(rng), _comments(rng, 0.5)
            while depth and rng.random() < 0.3:
                note.variations.append(_noted_line(rng, position, rng.randint(1, 4), depth - 1))
    return line


def random_game(seed, notes=True, depth=3):
    """A legal game, with awkward text in every place that can hold any."""
    rng = Random(seed)
    players = rng.choice((2, 2, 3, 4))
    start = rng.choice(
        [random_deal(players, rng), unknown_deal(players), random_position(rng, players, 12)]
    )
    names = rng.sample(["Event", "Site", "PlayerA", "X-ñ_1", "Opening"], rng.randrange(4))
    text = (lambda: awkward_text(rng).replace("\n", "")) if notes else (lambda: "plain")
    game = new_game(start, {name: text() for name in names})
    if game.tags.get("Players") == "2" and rng.random() < 0.7:
        del game.tags["Players"]
    most = rng.randrange(0 if game.tags else 1, 40)
    if notes:
        game.main_line = _noted_line(rng, start, most, depth)
        game.tag_comments = {name: found for name in game.tags if (found := _comments(rng))}
    else:
        game.main_line = Branch(random_moves(rng, start, most))
    winner = game.end().winner()
    game.main_line.won = bool(game.main_line.moves) and winner is not None
    results = ("*", DRAW, *wins(players))
    game.result = rng.choice(results) if winner is None else results[2 + side_of(winner, players)]
    return game
