"""The checks of `scripts/check-windows`. On Windows itself, run: py scripts\\windows_checks.py"""

import gzip
import os
import subprocess
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import SkipTest

SCRIPTS = Path(__file__).resolve().parent
VENV = SCRIPTS.parent / ".venv" / "Scripts"
PLANK = str(VENV / "plank.exe")
GAME = '[Site "Málaga"]\n[Deal "rrwbbb/rrwwwb"]\n\n1. RBW:Bb12 2. WBR:Rc11 *\n\n'.encode()
CHECKS: list[Callable[[], None]] = []


def check(function: Callable[[], None]) -> Callable[[], None]:
    CHECKS.append(function)
    return function


def run(*command: str | Path, data: bytes = b"", status: int = 0) -> tuple[bytes, str]:
    done = subprocess.run(command, input=data, capture_output=True, timeout=1800)
    complaints = done.stderr.decode(errors="replace")
    assert done.returncode == status and "Traceback" not in complaints, (done, complaints)
    return done.stdout, complaints


def plank(arguments: str, data: bytes = b"", status: int = 0) -> bytes:
    return run(PLANK, *arguments.split(), data=data, status=status)[0]


@check
def the_scripts_set_themselves_up_once() -> None:
    shown = run(SCRIPTS / "demo.cmd", "--delay", "0")[0]
    assert b"B wins by resignation" in shown
    complaints = run(SCRIPTS / "plank.cmd", "validate", data=b"1. Ra12", status=1)[1]
    assert "1 error" in complaints and "Installing" not in complaints


@check
def a_game_goes_through_every_notation() -> None:
    data = GAME
    for notation in ("words", "json", "csv", "short"):
        data = plank(f"convert --to {notation}", data)
    assert data == GAME
    plank("convert -o games.xlsx", GAME)
    assert plank("convert games.xlsx") == GAME


@check
def the_main_commands_run() -> None:
    for command in ("annotate --horizon 1", "filter --unique", "replay", "render --format html"):
        assert "Málaga".encode() in plank(command, GAME)
    assert plank("stats", GAME) and b"12" in plank("solve --time 1", GAME)
    assert b"1. RBW:Bb12" in plank("play --seats human,human", b"RBW:Bb12\r\n")


@check
def pictures_are_drawn() -> None:
    assert b"<svg" in plank("render --format svg", GAME)
    if not Path(os.environ["SYSTEMROOT"], "System32", "bcryptprimitives.dll").exists():
        assert "cannot be loaded" in run(PLANK, "render", "-o", "a.png", data=GAME, status=2)[1]
        raise SkipTest("typst needs bcryptprimitives.dll, which this Wine lacks")
    for suffix, start in (("png", b"\x89PNG"), ("pdf", b"%PDF"), ("gif", b"GIF8")):
        plank(f"render -o board.{suffix}", GAME)
        assert Path(f"board.{suffix}").read_bytes().startswith(start)


@check
def spanish_keeps_its_accents() -> None:
    assert "ó".encode() in plank("--lang es --help")
    assert "ningún" in run(PLANK, "--lang", "es", "validate", "missing", status=2)[1]


@check
def wildcards_are_expanded_only_in_paths() -> None:
    for name in ("a.plank", "[b].plank", "niño.plank"):
        Path(name).write_bytes(GAME)
    assert plank("filter --count --result * *.plank") == b"3\n"
    assert plank("filter --count [?].plank") == b"1\n"
    plank("validate *.none", status=2)


@check
def files_are_rewritten_in_place() -> None:
    path, crlf = Path("a.plank"), GAME.replace(b"\n", b"\r\n")
    path.write_bytes(crlf)
    plank("fmt --check --line-ending keep a.plank")
    plank("fmt a.plank")
    assert path.read_bytes() == GAME
    plank("convert a.plank --to words -o a.plank")
    assert b"A lays" in path.read_bytes()
    Path("b.plank.gz").write_bytes(gzip.compress(crlf))
    plank("fmt b.plank.gz")
    assert gzip.decompress(Path("b.plank.gz").read_bytes()) == GAME
    assert sorted(os.listdir()) == ["a.plank", "b.plank.gz"]


@check
def a_file_that_is_open_elsewhere_is_left() -> None:
    with open("a.plank", "wb"):
        assert "another program" in run(PLANK, "example", "-o", "a.plank", status=2)[1]
    # Wine leaves an empty file of its own when ReplaceFile fails.
    assert [name for name in os.listdir() if not name.startswith("rf")] == ["a.plank"]


@check
def a_folder_does_not_read_its_own_output() -> None:
    Path("a.plank").write_bytes(GAME)
    with open("all.plank", "wb") as file:
        subprocess.run([PLANK, "convert", "."], stdout=file, check=True, timeout=120)
    assert Path("all.plank").read_bytes() == GAME


@check
def a_closed_pipe_is_silent() -> None:
    command, pipe = [PLANK, "generate", "--games", "1000000000"], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe) as process:
        assert process.stdout and process.stderr and process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@check
def many_jobs_give_the_same_output() -> None:
    command = "generate --games 300 --seed 1"
    assert plank(f"{command} --jobs 3") == plank(command)
    # Sleeping keeps every worker busy, so that all of them must be waited for at once.
    program = (
        "import time; from plank._files.jobs import ordered_map; "
        "print(len(list(ordered_map(time.sleep, [20] * 66, 100))))"
    )
    assert run(VENV / "python.exe", "-c", program)[0].strip() == b"66"


def in_a_console(program: str) -> bytes:
    """What a Python program prints when it has a console of its own."""
    command = [str(VENV / "python.exe"), "-c", program]
    flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    done = subprocess.run(command, input=b"", capture_output=True, creationflags=flags, timeout=300)
    assert done.returncode == 0, done
    return done.stdout.strip()


@check
def a_console_has_colour_switched_on() -> None:
    program = """
import ctypes, msvcrt
from plank.cli.console import Console
screen, mode, kernel = open("CONOUT$", "wb", 0), ctypes.c_ulong(), ctypes.windll.kernel32
handle = ctypes.c_void_p(msvcrt.get_osfhandle(screen.fileno()))
kernel.SetConsoleMode(handle, 3)
answers = Console().colours(screen), Console().colours(open("NUL", "w"))
kernel.GetConsoleMode(handle, ctypes.byref(mode))
print(*answers, mode.value)
"""
    assert in_a_console(program) == b"True False 7"


@check
def ctrl_c_is_quiet_while_workers_start() -> None:
    program = f"""
import ctypes, os, signal, subprocess
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
command = [{PLANK!r}, "generate", "--games", "1000000000", "--jobs", "8"]
process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
process.stdout.readline()
os.kill(0, signal.CTRL_C_EVENT)
try:
    print(process.communicate(timeout=120)[1], process.returncode)
finally:
    process.kill()
"""
    assert in_a_console(program) == b"b'' 130"


def main() -> int:
    failures = 0
    for function in CHECKS:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            os.chdir(folder)
            try:
                function()
                verdict = "ok"
            except SkipTest as reason:
                verdict = f"skipped, as {reason}"
            except Exception:
                traceback.print_exc()
                verdict, failures = "FAILED", failures + 1
            os.chdir(SCRIPTS)
        print(f"{verdict}: {function.__name__.replace('_', ' ')}", flush=True)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
