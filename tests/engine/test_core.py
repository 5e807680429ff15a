"""The compiled core against its twin in Python, and the choice between them.

It uses private modules because nothing public runs both cores at once or counts their nodes.
"""

import importlib
import os
import shutil
import subprocess
import sys

import pytest

from plank._engine.search import NOT_YET, WON, prover
from plank._notation.positions import read_position, write_position
from plank._rules.pieces import Move, sides
from plank._rules.symmetry import MIRRORS_AND_COLOURS
from search_support import HARD, calm_positions, crowded_positions, need_compiled
from support import COMMAND, ENVIRONMENT, ROOT

MEMORY = 1 << 28
POSITION = read_position(HARD)[0]


@pytest.fixture
def core():
    need_compiled()
    return importlib.import_module("plank._core")


def carry_on():
    pass


def assert_twins_agree(core, positions, depth):
    compiled, python, proofs = core.Prover(MEMORY), prover.Prover(MEMORY), set()
    for position in positions:
        for turn in range(position.players):
            assert compiled.danger(position, turn) == python.danger(position, turn)
        for moves in range(1, depth + 1):
            for waiting in range(sides(position.players)):
                question = position, moves, waiting, carry_on
                proofs.add(proof := python.prove(*question))
                found = compiled.prove(*question), compiled.nodes
                assert found == (proof, python.nodes), write_position(position, "en")
    assert len(proofs) == 3


@pytest.mark.slow
@pytest.mark.parametrize(("players", "depth"), [(2, 5), (3, 4), (4, 4)])
def test_both_cores_prove_the_same_in_as_many_nodes(core, players, depth, seeds):
    assert_twins_agree(core, calm_positions(players, seeds(12), foresight=2), depth)


@pytest.mark.slow
def test_both_cores_agree_on_a_crowded_table(core, seeds):
    assert_twins_agree(core, crowded_positions(seeds(400)), 3)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_table_knows_a_position_in_any_mirror_and_colours(core, players):
    compiled, tried = core.Prover(MEMORY), 0
    for position in calm_positions(players, range(8), foresight=3):
        if position.faces and compiled.prove(position, 4, 0, carry_on) == NOT_YET:
            for symmetry in MIRRORS_AND_COLOURS:
                before = compiled.nodes
                assert compiled.prove(symmetry.position(position), 4, 0, carry_on) == NOT_YET
                assert compiled.nodes == before + 1
            tried += 1
    assert tried


@pytest.mark.slow
@pytest.mark.parametrize("memory", [0, 1 << 13, 1 << 15, 1 << 17])
def test_a_full_table_changes_no_answer(core, memory, seeds):
    small, large = core.Prover(memory), core.Prover(MEMORY)
    for position in calm_positions(2, seeds(20), foresight=3):
        for waiting in 0, 1:
            wins = (each.prove(position, 6, waiting, carry_on) == WON for each in (small, large))
            assert len(set(wins)) == 1, write_position(position, "en")
    assert small.nodes > large.nodes


def test_the_table_may_be_cleared_in_the_middle_of_a_search(core):
    compiled, start = core.Prover(MEMORY), read_position("- 12 rrwwbb/rrwwbb A 1")[0]
    assert [compiled.prove(start, moves, 0, compiled.clear) for moves in (6, 7)] == [NOT_YET, WON]


@pytest.mark.parametrize(
    "change",
    [
        {"faces": ((0, 1, 2),) * 13},
        {"faces": ((0, 1, 2),) * 2},
        {"faces": ((0, 0, 2),)},
        {"faces": ((0, 1, 3),)},
        {"faces": [(0, 1, 2)]},
        {"top": 1 << 70},
        {"top": "12"},
        {"markers": (1,)},
        {"markers": (1, 1)},
        {"markers": (8, 0)},
        {"markers": (-1, 0)},
        {"hands": ((5, 0, 0, 0), (0, 0, 0, 0))},
        {"hands": ((0, 0, 0, 0),) * 5},
        {"number": 0},
    ],
    ids=str,
)
def test_an_impossible_position_is_refused(core, change):
    position = POSITION._replace(**change)
    with pytest.raises((TypeError, ValueError)):
        core.Referee(position)
    with pytest.raises((TypeError, ValueError)):
        core.Prover(MEMORY).prove(position, 3, 0, carry_on)


def test_impossible_arguments_are_refused(core):
    for moves, waiting in (0, 0), (201, 0), (3, 2), (3, -1):
        with pytest.raises(ValueError, match="out of range"):
            core.Prover(MEMORY).prove(POSITION, moves, waiting, carry_on)
    with pytest.raises(IndexError):
        core.Prover(MEMORY).danger(POSITION, 2)
    with pytest.raises(IndexError):
        core.Referee(POSITION).run([], 0, 1)
    for move in None, (None, 0), Move((1, 1, 1), 0, None, 44), Move(None, 0, None, 1 << 70):
        with pytest.raises((TypeError, ValueError)):
            core.Referee(POSITION).run([move], 0, 1)


@pytest.mark.slow
def test_plank_pure_gives_the_same_bytes_from_python(core):
    def output(pure, *command):
        return subprocess.check_output(command, env={**ENVIRONMENT, "PLANK_PURE": pure}, text=True)

    loaded = "import plank._engine.search.search, plank._rules.core, sys; print(*sys.modules)"
    assert "plank._core" in output("0", sys.executable, "-c", loaded).split()
    assert "plank._core" not in output("1", sys.executable, "-c", loaded).split()
    for arguments in (
        ["solve", "--deal", "rrwbbb/rrwwwb", "--all-moves", "--max-moves", "5"],
        ["generate", "--games", "2", "--seed", "1", "--bot", "strong", "--bot", "club"],
    ):
        assert output("1", *COMMAND, *arguments) == output("", *COMMAND, *arguments)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="CC does not choose the compiler there")
def test_the_build_goes_on_without_a_compiler(tmp_path):
    pytest.importorskip("setuptools")
    shutil.copytree(ROOT / "core", tmp_path / "core")
    shutil.copy(ROOT / "setup.py", tmp_path)
    build = subprocess.run(
        [sys.executable, "setup.py", "build_ext"],
        cwd=tmp_path,
        env={**os.environ, "CC": str(tmp_path / "no-such-compiler")},
        capture_output=True,
        text=True,
    )
    assert build.returncode == 0, build.stderr
    assert 'building extension "plank._core" failed' in build.stderr
