"""`plank engine`, as a referee would drive it."""

import pytest

from support import WON, out, run, spawn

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
