"""The diffs that `--diff` prints.

Some tests use private names, since no command compares two texts of the test's choosing.
"""

import difflib
import re
import subprocess
from pathlib import Path
from random import Random

import pytest

from plank._files.diffs import games_of, unified_diff
from support import SOUND, need, out


def diff_of(old, new, old_starts=(), new_starts=()):
    games = games_of("".join(old), old_starts), games_of("".join(new), new_starts)
    return list(unified_diff(*games, "a"))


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


def test_the_diff_of_one_game_is_the_usual_one():
    rng = Random(1)
    for size in range(30):
        old, new = changed(rng, size, 9)
        assert "".join(diff_of(old, new)) == "".join(difflib.unified_diff(old, new, "a", "a"))


@pytest.mark.parametrize("kinds", [2, 50, 10**6])
def test_a_large_diff_gives_the_new_file(kinds):
    for seed in range(3):
        old, new = changed(Random(seed), 700, kinds)
        cuts = range(1, len(old), 50), range(1, len(new), 50 - 10 * seed)
        assert applied(old, diff_of(old, new, *cuts)) == new


def test_a_large_diff_marks_only_what_changed():
    old = [line for n in range(300) for line in ("[Event]\n", f"[Round {n}]\n", "\n", "moves\n")]
    new = [line.upper() if line == "moves\n" else line for line in old[4:]]
    marks = [line[0] for line in diff_of(old, new, range(1, 1200, 4), range(1, 1196, 4))[1:]]
    assert (marks.count("-"), marks.count("+")) == (299 + 4, 299)


@pytest.mark.parametrize("tool", ["patch -p0", "git apply -p0"])
@pytest.mark.parametrize("command", ["fmt", "validate"])
def test_other_programs_apply_a_diff(tool, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["a", "ana y luis", "4º B/año 1", 'a "b"', "a\tb", "a\\b", " a", "-x"]
    faulty = SOUND.replace("Rc11", "R11c")
    typed = {"fmt": SOUND.replace("1. ", "1."), "validate": faulty}[command]
    Path("4º B").mkdir()
    for name in names:
        Path(f"{name}.plank").write_text((typed + SOUND * 2) * 2, "utf-8")
    diff = out(command, "--diff", ".", status=1)
    program, *args = tool.split()
    subprocess.run([need(program), *args], input=diff.encode(), check=True, capture_output=True)
    assert {Path(f"{name}.plank").read_text() for name in names} == {SOUND * 6}
