"""`plank engine`, as a referee would drive it."""

import subprocess
import sys
from contextlib import ExitStack

import pytest

import plank
from support import COMMAND, ENVIRONMENT, EXAMPLES, WON, out, run, spawn

START = "position fen - 12 rrwbbb/rrwwwb A 1"
BEFORE_THE_WIN = "RBW:Bb12 WBR:Rc11 Ra12 Wa11"
QUIET = "position fen bwrA.. 12 rrbbb/rrwwwb B 2"


def answers(*commands, options=()):
    return out("engine", *options, input="\n".join(commands)).splitlines()


def test_the_handshake():
    lines = answers("ugi", "", "isready\r", "uginewgame", "stop", "quit", "isready")
    assert lines[0].startswith("id name plank ")
    assert "option name deal type string default rrwwbb/rrwwbb" in lines
    assert lines[-2:] == ["ugiok", "readyok"]


@pytest.mark.parametrize(
    ("position", "responses"),
    [
        ("position startpos", "true false none"),
        (f"{START} moves RBW:Bb12", "false false none"),
        (f"{START} moves {' '.join(WON.split()[1::2])}", "false true p1win"),
        ("position fen rbwCCC 12 rrww/rrww/bbb A 10", "true true p3win"),
    ],
)
def test_queries(position, responses):
    lines = answers(position, "query p1turn", "query gameover", "query result")
    assert lines == [f"response {word}" for word in responses.split()]


@pytest.mark.parametrize(
    "limit", ["", "depth 1", "movetime 500", "nodes 100", "infinite", "p1time 900 p2time 5 p1inc 0"]
)
def test_it_finds_a_win_under_each_kind_of_limit(limit):
    assert answers(f"{START} moves {BEFORE_THE_WIN}", f"go {limit}") == ["bestmove Wc12"]


def test_it_answers_in_the_letters_of_the_position():
    position = "position fen - 12 rrbaaa/rrbbba A 1 moves RAB:Ab12 BAR:Rc11 Ra12 Ba11"
    assert answers(position, "go depth 1") == ["bestmove Bc12"]


def test_options_set_the_deal_and_the_level():
    lay_blue = "position startpos moves RBW:Bb12", "query gameover"
    assert answers(*lay_blue) == ["response false"]
    refused = answers("setoption name Deal value rrrrww/wwbbbb", *lay_blue)
    assert refused[0].startswith("info string error: ")
    assert refused[-1] == "response none"
    goes = [f"{START} moves {BEFORE_THE_WIN}", *["go"] * 5]
    assert len(set(answers("setoption name level value random", *goes, options=("--seed", 1)))) > 1


@pytest.mark.parametrize(
    "commands",
    [
        ["position fen nonsense", "go"],
        ["position", "go"],
        [f"{START} moves Ra12", "go"],
        [f"{START} moves {BEFORE_THE_WIN} Wc12", "go"],
        ["position fen - 12 ??????/?????? A 1", "go"],
        ["go depth x"],
        ["go movetime"],
    ],
)
def test_a_referee_is_never_left_waiting(commands):
    *complaints, last = answers(*commands, "isready")[:-1]
    assert complaints
    assert all(line.startswith("info string error: ") for line in complaints)
    assert last == "bestmove none"


@pytest.mark.parametrize(
    "command", [b"\xff\x1b[2J", b"setoption name hash value 1", b"setoption name level value x"]
)
def test_other_mistakes_are_reported_and_passed_over(command):
    complaint, ready = run("engine", input=command + b"\nisready\n").stdout.splitlines()
    assert complaint.startswith("info string error: ")
    assert "\x1b" not in complaint
    assert ready == "readyok"


@pytest.mark.slow
@pytest.mark.parametrize("limit", ["infinite", "depth 300", "movetime 1000000"])
def test_a_search_can_be_questioned_and_stopped(limit):
    with spawn("engine", text=True, bufsize=1) as engine:
        engine.stdin.write(f"{QUIET}\ngo {limit}\nisready\n")
        assert engine.stdout.readline() == "readyok\n"
        engine.stdin.write("stop\n")
        word, move = engine.stdout.readline().split()
        assert word == "bestmove"
        assert move in out("moves", "--position", QUIET.removeprefix("position fen ")).split()
        engine.stdin.write("quit\n")
        assert (engine.wait(), engine.stderr.read()) == (0, "")


@pytest.mark.slow
@pytest.mark.parametrize(
    "between", ["uginewgame", "position startpos\nsetoption name level value club"]
)
def test_stop_and_isready_do_not_wait_behind_other_commands(between):
    with spawn("engine", text=True, bufsize=1) as engine:
        engine.stdin.write(f"{QUIET}\ngo movetime 1000000\n{between}\nquery p1turn\nisready\n")
        assert engine.stdout.readline() == "readyok\n"
        engine.stdin.write("stop\n")
        assert engine.stdout.readline().startswith("bestmove ")
        assert engine.stdout.readline() == "response true\n"  # Of startpos: in QUIET, B moves.
        engine.stdin.write("quit\n")


def test_a_stop_is_for_the_last_go_before_it():
    deep = "position fen - 12 rrwwbb/rrwwbb A 1", "go depth 13"
    alone = answers(*deep, options=("--seed", 1))
    assert answers(*deep, "go infinite", "stop", options=("--seed", 1))[:1] == alone


def test_a_game_is_a_draw_after_so_many_moves():
    def state(moves, most):
        asked = f"{START} moves {moves}", "query gameover", "query result"
        return [line.split()[1] for line in answers(*asked, options=("--max-moves", most))]

    assert state(BEFORE_THE_WIN, 5) == ["false", "none"]
    assert state(BEFORE_THE_WIN, 4) == ["true", "draw"]
    assert state(f"{BEFORE_THE_WIN} Wc12", 5) == ["true", "p1win"]


@pytest.mark.parametrize("row", [999_999_999, -999_999_999])
def test_its_moves_are_on_rows_that_can_be_read(row):
    position = f"bwrA.. {row} rrbbb/rrwwwb B 2"
    options = "--level", "random", "--seed", 1
    moves = {
        line.split()[1]
        for line in answers(f"position fen {position}", *["go"] * 99, options=options)
    }
    assert len(moves) > 9
    assert moves <= set(out("moves", "--position", position).split())
    assert all(plank.Position(position).play(move) for move in moves)


def refereed_without_rules(commands, start):
    """A game as cutegames plays it: the engines say whose turn it is, and how it has ended."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    moves = []

    def ask(engine, line, awaited):
        history = f" moves {' '.join(moves)}" if moves else ""
        engine.stdin.write(f"position {start}{history}\n{line}\n")
        return next(words[-1] for words in map(str.split, engine.stdout) if words[0] == awaited)

    with ExitStack() as stack:
        engines = [
            stack.enter_context(subprocess.Popen(each, env=ENVIRONMENT, **pipes))
            for each in commands
        ]
        for engine in engines:
            ask(engine, "ugi\nsetoption name hash value 1", "ugiok")
            ask(engine, "uginewgame\nisready", "readyok")
        while True:
            mover = engines[ask(engines[0], "query p1turn", "response") == "false"]
            if ask(mover, "query gameover", "response") == "true":
                return moves, [ask(engine, "query result", "response") for engine in engines]
            moves.append(ask(mover, "go movetime 15", "bestmove"))


@pytest.mark.slow
@pytest.mark.parametrize("bot_is_first", [True, False])
@pytest.mark.parametrize("start", ["startpos", "fair", "late"])
def test_the_example_bot_plays_for_a_referee_that_knows_no_rules(start, bot_is_first):
    position = {
        "startpos": "- 12 rrwwbb/rrwwbb A 1",
        "fair": out("position", "--game", 1, EXAMPLES / "fair-starts.txt").strip(),
        "late": "- 12 rrwwbb/rrwwbb A 199",
    }[start]
    commands = [[*COMMAND, "engine", "--max-moves", "200"], [sys.executable, EXAMPLES / "bot.py"]]
    sent = start if start == "startpos" else f"fen {position}"
    moves, results = refereed_without_rules(commands[:: -1 if bot_is_first else 1], sent)
    end = plank.Game(plank.Position(position), moves).end
    assert results == [{"A": "p1win", "B": "p2win", None: "draw"}[end.winner]] * 2
    assert end.winner or end.number == 201
