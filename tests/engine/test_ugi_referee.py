"""Other people's engines in `generate` and `play`, including ones that misbehave.

Two tests use private names, to shorten the wait for an engine and to split words as on Windows.
"""

import os
import shlex
import sys
import time

import pytest
from plank.cli.options.engines import words_of

from plank._engine.playing import referee
from support import COMMAND, EXAMPLES, codes, findings, json_lines, out, run, spawn

ENGINE = """
import os, subprocess, sys, time
def note(text):
    with open(sys.argv[0] + ".log", "a") as log:
        log.write(text)
for line in sys.stdin:
    note(line)
    word = line.split()[0]
    if word == "go":
        {go}
    elif word in ("ugi", "isready"):
        print({{"ugi": "ugiok", "isready": "readyok"}}[word], flush=True)
"""
HANG_WITH_A_CHILD = (
    "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)']); "
    "note(f'pids {os.getpid()} {child.pid}\\n'); time.sleep(99)"
)
SMALL_BOT = "mine=" + shlex.join([sys.executable, str(EXAMPLES / "bot.py")])


@pytest.fixture
def engine(tmp_path):
    """Makes the options for an engine called bad, which does something of its own at `go`."""

    def make(go):
        (tmp_path / "my bot.py").write_text(ENGINE.format(go=go))
        return "--engine", "bad=" + shlex.join([sys.executable, "-S", str(tmp_path / "my bot.py")])

    make.log = tmp_path / "my bot.py.log"
    return make


def games(text):
    return json_lines("convert", "--to", "json", input=text)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def pids(log):
    lines = log.read_text().splitlines() if log.exists() else []
    return [pid for line in lines if line.startswith("pids") for pid in line.split()[1:]]


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as status:
            return status.read().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.slow
@pytest.mark.parametrize(
    ("go", "reason"),
    [
        (
            "print('bestmove pass', flush=True)",
            "illegal move 'pass': {} has a legal move, so may not pass",
        ),
        ("print('bestmove', flush=True)", "illegal move '': '' is not one move"),
        ("sys.exit(3)", "crashed with status 3"),
        ("while True: print('info ' * 99)", "too much output"),
        ("while True: print('x' * 999, end='')", "too much output"),
        ("while True: print('x' * 999, file=sys.stderr)", "out of time, with no 'bestmove'"),
        ("time.sleep(99)", "out of time, with no 'bestmove'"),
    ],
)
def test_misconduct_forfeits_one_game_and_the_match_goes_on(engine, go, reason):
    seconds = 0 if "out of time" in reason else 30
    seats = "--bot", "bad", "--bot", "random"
    result = run("generate", *engine(go), *seats, "--paired", "--move-time", seconds)
    assert [(game["result"], game["tags"]["Termination"]) for game in games(result.stdout)] == [
        ("0-1", f"forfeit by A: {reason.format('A')}"),
        ("1-0", f"forfeit by B: {reason.format('B')}"),
    ]
    assert f"plank: bad forfeits game 2: {reason.format('B')}" in result.stderr
    assert codes(result.stdout) == []


@pytest.mark.slow
def test_what_the_referee_sends_and_what_it_shows_of_a_crash(engine):
    result = run(
        "generate", *engine("1 / 0"), "--bot", "BAD", "--deal", "rrbaaa/rrbbba", "--move-time", 25
    )
    assert engine.log.read_text().splitlines() == [
        *("ugi", "isready", "uginewgame"),
        *("position fen - 12 rrwbbb/rrwwwb A 1", "isready", "go movetime 25000"),
    ]
    assert "  | ZeroDivisionError" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("players", "result"), [(3, "*"), (4, "0-1")])
def test_a_forfeit_with_more_players(engine, players, result):
    [game] = games(out("generate", *engine("sys.exit()"), "--bot", "bad", "--players", players))
    assert (game["result"], game["tags"]["Termination"][:12]) == (result, "forfeit by A")


def test_a_program_that_does_not_speak_the_protocol(monkeypatch):
    monkeypatch.setattr(referee, "START_TIME", 0.1)
    mute = shlex.join([sys.executable, "-S", "-c", "import time; time.sleep(99)"])
    assert "with no 'ugiok'" in out("generate", "--engine", f"mute={mute}", "--bot", "mute")


@pytest.mark.slow
@pytest.mark.skipif(not os.path.isdir("/proc/self"), reason="it looks for processes in /proc")
@pytest.mark.parametrize(("jobs", "signal"), [(1, None), (1, 2), (1, 9), (2, 15)])
def test_no_process_is_left_behind(engine, jobs, signal):
    options = "--bot", "bad", "--jobs", jobs, "--move-time", 60 if signal else 1
    with spawn("generate", *engine(HANG_WITH_A_CHILD), *options) as process:
        wait_until(lambda: pids(engine.log))
        if signal:
            assert all(map(is_running, pids(engine.log)))
            process.send_signal(signal)
        assert b"Traceback" not in process.communicate()[1]
    wait_until(lambda: not any(map(is_running, pids(engine.log))))


@pytest.mark.slow
def test_the_example_bot_plays_planks_own_engine():
    own = "own=" + shlex.join([*COMMAND, "engine", "--level", "club", "--seed", "1"])
    options = "--engine", SMALL_BOT, "--engine", own, "--bot", "mine", "--bot", "own"
    played = games(
        out("generate", *options, "--paired", "--games", 4, "--seed", 1, "--move-time", 30)
    )
    assert [game["tags"]["PlayerA"] for game in played] == ["mine", "own"] * 2
    assert all(game["moves"][-1]["mark"] == "#" for game in played)


@pytest.mark.slow
def test_playing_and_resuming_against_an_engine(tmp_path):
    path, options = tmp_path / "game.plank", ("--engine", SMALL_BOT, "--move-time", 30)
    start = "--seats", "human,mine", "--deal", "rrwbbb/rrwwwb", "-o", path
    assert "B prefers to play on" in run("play", *options, *start, input="RBW:Bb12\ndraw\n").stderr
    run("play", *options, "--resume", path, input=out("moves", path).split()[0])
    [game] = games(path.read_text())
    assert (len(game["moves"]), game["tags"]["PlayerB"]) == (4, "mine")


@pytest.mark.slow
def test_a_forfeit_in_play(engine):
    result = run("play", *engine("sys.exit(3)"), "--seats", "bad,human", "--move-time", 30)
    assert "A forfeits the game: crashed with status 3" in result.stderr
    assert result.stdout.endswith("\n0-1\n\n")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("mine", "needs a name of one word"),
        ("a,b=x", "needs a name of one word"),
        ("mine='x", "not closed"),
        ("mine=no-such-program-here", "there is no program"),
        (f"Club={shlex.quote(sys.executable)}", "already in use"),
    ],
)
def test_a_bad_engine_option(text, complaint):
    assert complaint in run("generate", "--engine", text, status=2).stderr


def test_a_command_is_split_into_words_and_nothing_more(engine):
    option, command = engine("note(repr(sys.argv[1:])); sys.exit()")
    run("generate", option, f"{command} a 'b c' $HOME; #d > *", "--bot", "bad", "--move-time", 30)
    assert engine.log.read_text().splitlines()[-1] == repr(["a", "b c", "$HOME;", "#d", ">", "*"])


def test_on_windows_a_backslash_is_part_of_a_path():
    assert words_of(r'"C:\My Bots\a.exe" b\c', True) == [r"C:\My Bots\a.exe", r"b\c"]


@pytest.mark.slow
@pytest.mark.parametrize("move", [b"Ra99", b"RBW:Rb12", b"RWB:Wb0", b"xyz", b'\xff\x1b"'])
def test_a_forfeit_says_why_the_move_is_illegal_as_validate_does(engine, move):
    options = engine(f"os.write(1, b'bestmove ' + {move!r} + b'\\n')")
    result = run("generate", *options, "--bot", "bad", "--move-time", 30, "--deal", "rrwwbb/rrwwbb")
    [game], typed = games(result.stdout), move.decode(errors="replace")
    why = findings(f"1. {typed} *")[0]["message"].rpartition("as typed, ")[2]
    assert game["tags"]["Termination"].startswith("forfeit by A: illegal move '")
    assert game["tags"]["Termination"].endswith(f"': {why}")
    assert why in result.stderr
    assert "\x1b" not in result.stdout + result.stderr


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_the_log_has_what_was_sent_and_answered(engine, tmp_path, jobs):
    log = tmp_path / "match.log"
    log.write_text("old\n")
    options = engine("print('info \\x1b[2J', flush=True); sys.exit('so sorry')")
    options += "--bot", "bad", "--bot", "random", "--paired", "--deal", "rrwbbb/rrwwwb"
    run("generate", *options, "--move-time", 30, "--log", log, "--jobs", jobs)
    lines = log.read_text().splitlines()
    assert [line.removeprefix("1 A bad ") for line in lines if line[0] != "2"] == [
        *("> ugi", "< ugiok", "> isready", "< readyok", "> uginewgame"),
        *("> position fen - 12 rrwbbb/rrwwwb A 1", "> isready", "< readyok"),
        *("> go movetime 30000", "< info \\x1b[2J", "! so sorry"),
    ]
    assert sum(line.startswith("2 B bad ") for line in lines) == 11


def test_the_log_takes_no_other_file_s_place(tmp_path):
    path = tmp_path / "openings.txt"
    path.write_text("rrwbbb/rrwwwb")
    for other in "--openings", "-o":
        run("generate", other, path, "--log", path, status=2)
    run("generate", "--log", "-", status=2)
    assert "cannot write" in run("generate", "--log", tmp_path / "no" / "log", status=2).stderr
    assert path.read_text() == "rrwbbb/rrwwwb"
    assert "will be empty" in run("generate", "--log", tmp_path / "log").stderr


@pytest.mark.slow
def test_the_example_bot_stays_on_rows_that_can_be_read():
    options = "--engine", SMALL_BOT, "--bot", "mine", "--move-time", 30, "--max-moves", 10
    text = out("generate", *options, "--position", "- 999999999 rrwwbb/rrwwbb A 1")
    assert codes(text) == []
    assert "forfeit" not in text


def test_a_log_whose_reader_has_gone_is_an_error(engine):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb"):
        result = run(
            "generate", *engine("pass"), "--bot", "bad", "--log", f"/dev/fd/{writing}", status=2
        )
    assert "cannot write /dev/fd/" in result.stderr
