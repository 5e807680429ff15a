import gzip
import io
from random import Random

import pytest

import plank
from support import SOUND, codes, out, run

MAX_GAME = 4_194_304
"""Characters, as docs/pipelines.md promises."""


def nested(depth):
    return "1. RBW:Bb12 " + "(1. RBW:Bb12 " * depth + ")" * depth + " *\n\n"


def long_game(moves):
    """Each player shuffles one marker to and fro."""
    position, rng = plank.Position.random_deal(seed=0), Random(1)
    while any(map(position.markers, "AB")):
        quiet = [move for move in position.legal_moves() if not position.play(move).winner]
        position = position.play(rng.choice([move for move in quiet if move.plate]))
    text, there, now = f'[Position "{position}"]\n\n', [], position
    for _ in range(2):
        options = (m for m in now.legal_moves() if not there or m.target != there[0].origin)
        there.append(next(move for move in options if not now.play(move).winner))
        now = now.play(there[-1])
    cycle = [*map(str, there), *(f"{str(move)[0]}{move.target}-{move.origin}" for move in there)]
    numbered = (f"{position.number + n}. {cycle[n % 4]}" for n in range(moves))
    return text + "\n".join(numbered) + " *\n"


@pytest.mark.slow
def test_a_game_of_100000_moves():
    assert out("convert", "--to", "json", input=long_game(100_000)).count('"seat"') == 100_000


@pytest.mark.parametrize(
    "args",
    [
        ["convert", "--to", "words", "--mirror", "top-bottom"],
        ["convert", "--to", "json"],
        ["annotate"],
        ["replay", "--variations"],
        ["render", "--format", "html"],
    ],
)
def test_variations_100_deep(args):
    text = out(*args, input=nested(100))
    assert args[0] in ("replay", "render") or codes(text) == []


@pytest.mark.parametrize(
    "game",
    [
        nested(101),
        "1. RBW:Bb12 " + "(" * 100_000 + " *\n\n",
        "1. RBW:Bb1234567890 *\n\n",
        "1" * 5000 + ". RBW:Bb12 *\n\n",
        '[Position "- 1234567890 rrwbbb/rrwwwb A"] *\n\n',
        "1. RBW:Bb12 {" + "x" * MAX_GAME + "} *\n\n",
        "1. RBW:Bb12 {" + "x" * 3 * MAX_GAME + "} 2. Ra12 *\n\n",
        '[Event "' + "x" * 2 * MAX_GAME + '"]\n\n1. RBW:Bb12 *\n\n',
        "RBW:Bb12 " + "Ra12 " * MAX_GAME + "\n\n",
    ],
    ids=lambda game: game[:24],
)
@pytest.mark.slow
def test_past_a_limit_is_one_error(game):
    assert codes(SOUND + game + SOUND) == ["limit"]
    assert out("filter", "--count", input=SOUND + game + SOUND, status=1) == "2\n"


def test_at_the_limits_is_fine():
    game = "1. RBW:Bb999999999 {} *"
    full = game.replace("{}", "{" + "x" * (MAX_GAME - len(game)) + "}")
    assert codes(f"{full}\n\n{SOUND}") == []


def test_what_could_not_be_read_back_is_not_written():
    text = "1. RBW:Bb12 {" + "\\x" * (MAX_GAME * 2 // 5) + "} *"
    assert "error[limit]" in run("convert", input=text, status=1).stderr


def test_move_numbers_stay_within_their_digits():
    text = '[Position "- 12 rrwbbb/rrwwwb A 999999999"] RBW:b12 a12'
    assert "error[limit]" in run("convert", input=text, status=1).stderr


def test_a_sheet_is_read_on_after_a_game_that_is_too_long():
    sheet = f'game,move,comment\n1,RBW:b12,"{"x" * 5 * MAX_GAME}"\n1,a12,\n2,RBW:b12,\n3,RBW:b1,\n'
    assert out("filter", "--count", input=sheet, status=1) == "2\n"


def test_a_reject_that_is_too_long_to_save_says_so(tmp_path):
    text = "1. RBW:Bb12 {" + "x" * MAX_GAME + "} *"
    assert (
        "only the start"
        in run("filter", "--rejects", tmp_path / "bad", input=text, status=1).stderr
    )


@pytest.mark.slow
def test_an_archive_that_unpacks_to_too_much():
    file, found = io.BytesIO(gzip.compress(b"x" * 50_000_000, 1)), []
    assert list(plank.read_games(file, on_error=found.append, on_warning=found.append)) == []
    assert [each.code for each in found] == ["limit"]


def test_a_row_that_could_not_be_read_back_is_not_written():
    position = plank.Position("rbw.A. 999999999 rrwbb/rrwwwb B 2")
    grades = plank.solve(position, max_moves=1, all_moves=True).grades
    move = next(each.move for each in grades if each.move not in position.legal_moves())
    with pytest.raises(plank.PlankError, match="more than 9 digits"):
        plank.Game(position, [move]).write()
