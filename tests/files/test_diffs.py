import difflib
import re
from random import Random

import pytest

from plank._files.diffs import unified_diff


def applied(old, diff):
    new, at = [], 0
    for line in diff[1:]:
        if hunk := re.match(r"@@ -(\d+)(,0)?\S* \+(\d+)(,0)?", line):
            start = int(hunk[1]) - (not hunk[2])
            new, at = new + old[at:start], start
            assert len(new) == int(hunk[3]) - (not hunk[4])
        elif line[0] == "+":
            new.append(line[1:])
        else:
            assert old[at] == line[1:]
            new += [old[at]] * (line[0] == " ")
            at += 1
    return new + old[at:]


def changed(rng, size, kinds):
    old = [f"{rng.randrange(kinds)}\n" for _ in range(size)]
    new = list(old)
    for _ in range(rng.randrange(20)):
        at = rng.randrange(len(new) + 1)
        new[at : at + rng.randrange(9)] = [f"{rng.randrange(kinds)}\n"] * rng.randrange(4)
    return old, new


def test_a_small_diff_is_the_usual_one():
    rng = Random(1)
    for size in range(30):
        old, new = changed(rng, size, 9)
        assert "".join(unified_diff(old, new, "a")) == "".join(
            difflib.unified_diff(old, new, "a", "a")
        )


@pytest.mark.parametrize("kinds", [2, 50, 10**6])
def test_a_large_diff_gives_the_new_file(kinds):
    for seed in range(3):
        old, new = changed(Random(seed), 700, kinds)
        assert applied(old, list(unified_diff(old, new, "a"))) == new


def test_a_large_diff_marks_only_what_changed():
    old = [line for n in range(300) for line in ("[Event]\n", f"[Round {n}]\n", "\n", "moves\n")]
    new = [line.upper() if line == "moves\n" else line for line in old[4:]]
    marks = [line[0] for line in list(unified_diff(old, new, "a"))[1:]]
    assert (marks.count("-"), marks.count("+")) == (299 + 4, 299)
