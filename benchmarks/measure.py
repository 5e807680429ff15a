"""Timing whole processes."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

Command = Sequence[str | Path]

PLANK = str(Path(sys.executable).with_name("plank"))
PEER = [sys.executable, str(Path(__file__).with_name("chess_peer.py"))]

# As a user would have it: cached bytecode and buffered output.
_UNUSUAL = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
_ENVIRONMENT = {key: value for key, value in os.environ.items() if key not in _UNUSUAL}


class Cost(NamedTuple):
    cpu: float
    wall: float


def run(command: Command, output: Path | None = None) -> Cost:
    with open(output or os.devnull, "wb") as sink:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=sink, stderr=subprocess.DEVNULL, env=_ENVIRONMENT
        )
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{' '.join(map(str, command))} ended with status {process.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start)


def compare(commands: dict[str, Command], rounds: int) -> dict[str, Cost]:
    """Median costs. The commands take turns, so that a busy spell slows them all alike."""
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            costs[name].append(run(command))
    return {name: Cost(*map(median, zip(*runs, strict=True))) for name, runs in costs.items()}


def peak_megabytes(command: Command) -> float:
    # A child's peak starts at its parent's size, so a small process must be the one to start it.
    script = (
        "import os, sys\n"
        "silence = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]\n"
        "pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=silence)\n"
        "print(os.wait4(pid, 0)[2].ru_maxrss)"
    )
    launcher = [sys.executable, "-S", "-c", script, *command]
    size = int(subprocess.check_output(launcher, env=_ENVIRONMENT))
    return size / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def row(measure: str, result: str, detail: str) -> None:
    print(f"| {measure} | {result} | {detail} |", flush=True)
