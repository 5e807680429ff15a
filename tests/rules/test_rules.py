from random import Random

import pytest

from plank._notation.moves import square_name
from plank._notation.positions import read_position, write_position
from plank._rules.legality import broken_rule, with_colour
from plank._rules.moves import legal_moves, threats
from plank._rules.pieces import FACES, PASS, UNSTATED, Move, square_at
from plank._rules.position import unknown_deal
from plank._rules.referee import Referee
from plank._rules.symmetry import MIRRORS_AND_COLOURS
from support import out, random_moves, random_position, run, table


def positions(count):
    for seed in range(count):
        rng = Random(seed)
        players = 2 + seed % 3
        if seed % 4:
            yield rng, random_position(rng, players, 60)
        else:
            start = unknown_deal(players)
            yield rng, start.after(random_moves(rng, start, rng.randrange(1, 40)))


@pytest.mark.parametrize("row", table("perft.tsv"), ids=lambda row: row["position"][-24:])
def test_perft(row):
    for depth in 1, 2, 3:
        assert out("perft", depth, "--position", row["position"]) == row[f"depth{depth}"] + "\n"


def test_perft_deep_enough_to_show_progress_counts_the_same():
    row = min(table("perft.tsv"), key=lambda row: int(row["depth4"]) or 10**9)
    assert out("perft", 4, "--position", row["position"]) == row["depth4"] + "\n"
    assert out("perft", 0, "--position", row["position"]) == "1\n"


def test_generator_legality_check_and_referee_agree():
    for rng, position in positions(90):
        if not position.faces:
            continue
        legal = set(legal_moves(position))
        rows = range(position.top - 2, position.rows.stop + 2)
        squares = [square_at(row, column) for row in rows for column in range(3)]
        origins = [None, *position.squares_of(position.seat), *rng.sample(squares, 2)]
        candidates = {PASS, *legal} | {
            Move(face, rng.choice((0, 1, 2, UNSTATED)), origin, target)
            for face in (None, *rng.sample(FACES, 3))
            for origin in origins
            for target in squares
        }
        for move in candidates:
            allowed = (with_colour(position, move) if move.colour == UNSTATED else move) in legal
            assert (broken_rule(position, move) is None) == allowed, (position, move)
            referee = Referee(position)
            assert referee.run([move], 0, 1) == allowed, (position, move)
            if allowed:
                after = position.play(move)
                assert (referee.position(), referee.winner) == (after, after.winner())


def test_symmetries_keep_the_legal_moves():
    for rng, position in positions(60):
        if position.faces:
            symmetry = rng.choice(MIRRORS_AND_COLOURS)._replace(shift=rng.randrange(-9, 9))
            mapped = set(map(symmetry.move, legal_moves(position)))
            assert mapped == set(legal_moves(symmetry.position(position)))


@pytest.mark.parametrize("language", ["en", "es"])
def test_position_strings_come_back(language):
    for _, position in positions(90):
        assert read_position(write_position(position, language))[0] == position


@pytest.mark.parametrize(
    ("position", "winner"),
    [
        ("rbwAAA/wbrB.B 12 rrwbb/rrwww B", 0),  # Along a plate.
        ("rbwA../wbrA.B/bwrA.B 12 rrbb/rrwww B", 0),  # Down a column.
        ("rbwA../wbrA.B/rwbA.B 12 rrbb/rrwww B", None),  # A colour repeats.
        ("rbwA../bwrBA./rwbB.A 12 rrbbb/rrww B", None),  # A diagonal.
        ("rbwACA/wbrB.D 12 rw/rw/rwb/rwb B", None),  # Partners do not share a line.
    ],
)
def test_what_is_a_line(position, winner):
    assert read_position(position)[0].winner() == winner


def test_threats_need_the_plate_and_the_marker():
    def squares(text):
        return sorted(map(square_name, threats(read_position(text)[0], 0)))

    assert squares("wbr..B/rbw.A./bwr.A. 11 rrbb/rrwww B") == ["b14"]
    assert squares("wbr..B/rbw.A./bwr.A. 11 wwbb/rrrrw B") == []


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("rbw.A. 12 rrwbb/rrwwwb", "3 fields"),
        ("rbw.A. 12 rrwbb/rrwwwb A 2", "move 2 is B's"),
        ("rrw.A. 12 rrwbb/rrwwwb B", "repeats a colour"),
        ("rbw.C. 12 rrwbb/rrwwwb B", "no seat C"),
        ("rbw.A. 12 rrwbb/rrwww B", "3 blue plates"),
        ("rbwAAA/wbrBBB 12 rrwbb/rrwww A", "two sides have lines"),
        ("- 0 rrwbbb/rrwwwb A", "at least 1"),
        ("rbw.A 12 rrwbb/rrwwwb B", "needs a row"),
    ],
)
def test_bad_positions_are_refused(text, why):
    error = run("moves", "--position", text, status=1).stderr
    assert "error[bad-position]" in error
    assert why in error


def test_a_missing_move_number_is_the_lowest_that_fits():
    assert out("position", "--position", "rbw.A. 12 rrwbb/rrwwwb A").endswith(" A 3\n")
