"""plank as a real process."""

import gzip
import lzma
import os
import re
import select
import signal
import subprocess
import zlib

import pytest

from support import CASES, COMMAND, ENVIRONMENT, SOUND, need, out, run, spawn

PATIENCE = 60

pytestmark = pytest.mark.slow


def hear_hang_ups():
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def first_line(process):
    assert select.select([process.stdout], [], [], PATIENCE)[0], "nothing was written"
    return process.stdout.readline()


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("form", ["short", "one line", "words", "json", "csv", "gzip", "xz"])
def test_a_game_comes_out_while_the_input_is_open(form, jobs):
    if form == "gzip":
        packer = zlib.compressobj(wbits=31)
        data = packer.compress(SOUND.encode()) + packer.flush(zlib.Z_SYNC_FLUSH)
    elif form == "xz":
        data = lzma.compress(SOUND.encode())
    elif form == "one line":
        data = SOUND.replace("\n", " ").encode()
    else:
        data = out("convert", "--to", form, input=SOUND).encode()
    with spawn("convert", "--jobs", jobs) as process:
        process.stdin.write(data)
        process.stdin.flush()
        assert first_line(process) == b'[Event "Sound"]\n'
        process.kill()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_is_silent(jobs):
    with spawn("generate", "--games", 10**9, "--jobs", jobs) as process:
        first_line(process)
        process.stdout.close()
        assert process.wait(PATIENCE) == 141
        assert process.stderr.read() == b""


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c(jobs):
    with spawn("generate", "--games", 10**9, "--jobs", jobs, start_new_session=True) as process:
        first_line(process)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=PATIENCE)[1] == b""
        assert process.returncode == 130


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_command_leaves_its_output_file_alone(tmp_path, number):
    target = tmp_path / "games.plank"
    target.write_text("old")
    with spawn("convert", "-o", target, preexec_fn=hear_hang_ups) as process:
        process.stdin.write(f"{SOUND}1. Ra12 *\n".encode())
        process.stdin.flush()
        assert b"error" in process.stderr.readline()
        process.send_signal(number)
        assert process.wait(PATIENCE) == 128 + number
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(target.name, "old")]


def test_a_hang_up_does_not_lose_a_game_in_play():
    with spawn("play", "--seats", "human,human", preexec_fn=hear_hang_ups) as process:
        process.stdin.write(b"RBW:Bb12\nBb12\n")
        process.stdin.flush()
        assert any(b"square-taken" in line for line in process.stderr)
        process.send_signal(signal.SIGHUP)
        assert process.wait(PATIENCE) == 129
        assert b"1. RBW:Bb12 *" in process.stdout.read()


def test_nohup_is_respected():
    with subprocess.Popen(
        [need("nohup"), *COMMAND, "convert"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(SOUND.encode())
        process.stdin.flush()
        first_line(process)
        process.send_signal(signal.SIGHUP)
        process.communicate(timeout=PATIENCE)
        assert process.returncode == 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("args", [["example"], ["--help"], ["example", "-o", "/dev/full"]])
def test_a_full_disk(args):
    with open("/dev/full", "w") as full, spawn(*args, stdout=full) as process:
        [complaint] = process.stderr.read().splitlines()
    assert process.returncode == 2
    assert b"no space left" in complaint


def test_an_ascii_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with spawn("replay", env=ENVIRONMENT | ascii_only) as process:
        shown, complaint = process.communicate("1. RBW:Bb12 {ñ} *\n{ñ} 1. Ra12".encode())
    assert (process.returncode, "ñ".encode() in shown) == (1, True)
    assert b"no-such-square" in complaint


def test_a_missing_file_does_not_stop_the_others(tmp_path):
    result = run("convert", tmp_path / "missing", "-", input=SOUND + "1. Ra12", status=2)
    assert result.stdout == SOUND
    assert "cannot read" in result.stderr


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_file_is_summed_up_in_its_turn(tmp_path, monkeypatch, jobs):
    monkeypatch.chdir(tmp_path)
    for name, text in {"a": SOUND * 2, "b": "", "d": "1. Ra12 *\n" + SOUND}.items():
        (tmp_path / name).write_text(text)
    lines = out("validate", "--format", "summary", "--jobs", jobs, *"abcd", status=2).splitlines()
    assert [re.split("  +", line)[:3] for line in lines] == [
        ["a", "valid", "2 games"],
        ["b", "empty", "0 games"],
        ["c", "unreadable", "0 games"],
        ["d", "invalid (1 error)", "2 games"],
    ]


@pytest.mark.parametrize(
    "args",
    [
        ["validate"],
        ["convert", "--to", "csv"],
        ["filter", "--unique", "--game", "2-900"],
        ["stats"],
        ["annotate", "--horizon", "1"],
    ],
)
def test_jobs_change_nothing(args, tmp_path):
    names = ["awkward.plank", "illegal.plank", "legal.plank"]
    data = b"\n".join((CASES / name).read_bytes() for name in names)
    path = tmp_path / "games.gz"
    path.write_bytes(gzip.compress(data * (1 if args[0] == "annotate" else 6)))
    (tmp_path / "empty").touch()
    paths = [path, tmp_path / "empty", CASES / "illegal.plank", tmp_path / "missing"]
    one, three = (
        subprocess.run([*COMMAND, *args, "--jobs", jobs, *paths], capture_output=True, timeout=300)
        for jobs in "13"
    )
    assert (one.returncode, one.stdout, one.stderr) == (2, three.stdout, three.stderr)
    assert three.returncode == 2


def test_a_plain_game_needs_no_heavy_import():
    done = subprocess.run(
        [COMMAND[0], "-X", "importtime", *COMMAND[1:], "validate"],
        input=SOUND,
        capture_output=True,
        text=True,
    )
    modules = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in modules
    assert not modules & {"lark", "tqdm", "prompt_toolkit", "multiprocessing"}


def test_shell_completion():
    script = """
        eval "$(_PLANK_COMPLETE=bash_source plank)"
        COMP_WORDS=(plank va) COMP_CWORD=1; _plank_completion plank; echo "${COMPREPLY[@]}"
        COMPREPLY=() COMP_WORDS=(plank convert --to w) COMP_CWORD=3
        _plank_completion plank; echo "${COMPREPLY[@]}"
    """
    done = subprocess.run(
        [need("bash"), "-c", script], env=ENVIRONMENT, capture_output=True, text=True
    )
    assert done.stdout.split() == ["validate", "words"]
