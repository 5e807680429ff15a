"""Work that is shared among processes.

These tests use private names, since no command lets them choose what a worker does.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from itertools import repeat

import pytest

from plank._files.jobs import WorkerLost, ordered_map

pytestmark = pytest.mark.slow


def die_at_three(number):
    if number == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return number


def test_a_killed_worker_is_an_error():
    with pytest.raises(WorkerLost):
        list(ordered_map(die_at_three, range(50), 2))
    assert not multiprocessing.active_children()


def test_stopping_early_does_not_wait_for_the_work_in_hand():
    results = ordered_map(time.sleep, [0, 3600, 3600, 3600], 2)
    next(results)
    results.close()
    assert not multiprocessing.active_children()


def test_stopping_early_does_not_wait_for_half_a_message():
    for _ in range(10):
        results = ordered_map(str.upper, repeat("a" * 1_000_000), 2)
        assert next(results)[0] == "A"
        results.close()


def test_an_error_in_a_worker_comes_in_its_turn():
    results = ordered_map(int, ["1", "2", "three", "4"], 2)
    assert [next(results), next(results)] == [1, 2]
    with pytest.raises(ValueError, match="three"):
        next(results)


def test_items_and_results_may_be_larger_than_a_pipe():
    items = [letter * 3_000_000 for letter in "abcde"]
    assert list(ordered_map(str.upper, items, 2)) == [item.upper() for item in items]


def test_ctrl_c_does_not_reach_a_worker_that_is_starting():
    """As on macOS, where a worker is a new Python."""
    program = """if True:
        import multiprocessing, os, signal
        from plank._files.jobs import ordered_map
        multiprocessing.set_start_method("spawn")
        def items():
            yield -7
            os.kill(multiprocessing.active_children()[0].pid, signal.SIGINT)
        print(*ordered_map(abs, items(), 2))
    """
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (done.stdout, done.stderr) == (b"7\n", b"")
