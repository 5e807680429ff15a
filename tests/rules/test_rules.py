"""The rules of the game.

Some tests use private modules, because nothing public shows the referees, the symmetries or the
squares of a threat by themselves.
"""

from collections import Counter
from random import Random

import pytest

import plank
from plank._notation.moves import square_name
from plank._notation.positions import read_position
from plank._rules import python_referee
from plank._rules.core import Referee
from plank._rules.moves import broken_rule, legal_moves, threats, with_colour
from plank._rules.pieces import FACES, PASS, UNSTATED, Move, square_at
from plank._rules.position import unknown_deal
from plank._rules.symmetry import MIRRORS_AND_COLOURS, Symmetry, alike_moves
from support import CASES, out, random_moves, random_position, run, table

REFEREES = [pytest.param(Referee, id="in use"), pytest.param(python_referee.Referee, id="Python")]


def positions(count):
    for seed in range(count):
        rng = Random(seed)
        players = 2 + seed % 3
        if seed % 4:
            yield rng, random_position(rng, players, 60)
        else:
            start = unknown_deal(players)
            yield rng, start.after(random_moves(rng, start, rng.randrange(1, 40)))


@pytest.mark.slow
@pytest.mark.parametrize("row", table("perft.tsv"), ids=lambda row: row["position"][-24:])
def test_perft(row):
    for depth in 1, 2, 3:
        assert out("perft", depth, "--position", row["position"]) == row[f"depth{depth}"] + "\n"


@pytest.mark.slow
def test_perft_deep_enough_to_show_progress_counts_the_same():
    row = min(table("perft.tsv"), key=lambda row: int(row["depth4"]) or 10**9)
    assert out("perft", 4, "--position", row["position"]) == row["depth4"] + "\n"
    assert out("perft", 0, "--position", row["position"]) == "1\n"


@pytest.mark.slow
@pytest.mark.parametrize("referee_type", REFEREES)
def test_generator_legality_check_and_referee_agree(referee_type, seeds):
    for rng, position in positions(len(seeds(45))):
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
            referee = referee_type(position)
            assert referee.run([move], 0, 1) == allowed, (position, move)
            if allowed:
                after = position.play(move)
                assert (referee.position(), referee.winner) == (after, after.winner())


@pytest.mark.parametrize("referee_type", REFEREES)
@pytest.mark.parametrize("shift", [0, -14, -999_999_980, 999_999_970])
def test_the_referee_follows_a_game_in_pieces_on_any_rows(referee_type, shift):
    for rng, position in positions(12):
        start = Symmetry(shift=shift).position(position)
        moves = random_moves(rng, start, 30)
        typed = [move._replace(colour=UNSTATED) for move in moves]
        referee, cut, end = referee_type(start), len(moves) // 2, start.after(moves)
        assert referee.run(typed, 0, cut) == cut
        assert referee.position() == start.after(moves[:cut])
        assert referee.run(typed, cut, len(moves)) == len(moves)
        assert (referee.position(), referee.winner, referee.number) == (
            end,
            end.winner(),
            end.number,
        )
        assert typed == moves
        assert {type(move) for move in typed} <= {Move}
        assert hash(referee.position()) == hash(end)


@pytest.mark.parametrize("referee_type", REFEREES)
def test_the_first_plate_goes_on_any_row_from_one_up(referee_type):
    for row, legal in (-1, False), (0, False), (1, True), (999_999_999, True):
        move, referee = Move(FACES[0], 1, None, square_at(row, 1)), referee_type(unknown_deal(2))
        assert referee.run([move], 0, 1) == legal
        assert not legal or referee.position() == unknown_deal(2).play(move)


@pytest.mark.slow
def test_the_referee_allows_only_a_forced_pass():
    answers = set()
    for line in out("position", "--all", CASES / "legal.plank").splitlines():
        position = read_position(line)[0]
        answers.add(forced := legal_moves(position) == [PASS])
        for referee in Referee(position), python_referee.Referee(position):
            assert referee.run([PASS], 0, 1) == forced, line
    assert answers == {False, True}


@pytest.mark.slow
def test_moves_are_alike_only_if_they_lead_to_symmetric_positions():
    def form(position):
        return min(each.position(position)._replace(top=0) for each in MIRRORS_AND_COLOURS)

    sizes = {}
    for text in (
        "- 12 rrwwbb/rrwwbb A 1",
        "- 12 rrwbbb/rrwwwb A 1",
        "rwb.A. -3 rrwbb/rrwwbb B 2",
        "rwb.A./bwr.../rwb.B. 7 rrbb/rrwbb A 3",
        "rwbA.A/rwbB.B 7 rrwbb/rrwbb A 5",
    ):
        position = read_position(text)[0]
        groups = alike_moves(position, legal_moves(position))
        assert Counter(move for group in groups for move in group) == Counter(legal_moves(position))
        assert all(len({form(position.play(move)) for move in group}) == 1 for group in groups)
        assert len({form(position.play(group[0])) for group in groups}) == len(groups)
        sizes[text] = len(groups)
    assert list(sizes.values())[:2] == [2, 9]


def test_symmetries_keep_the_legal_moves():
    for rng, position in positions(60):
        if position.faces:
            symmetry = rng.choice(MIRRORS_AND_COLOURS)._replace(shift=rng.randrange(-9, 9))
            mapped = set(map(symmetry.move, legal_moves(position)))
            assert mapped == set(legal_moves(symmetry.position(position)))


@pytest.mark.parametrize("language", ["en", "es"])
def test_position_strings_come_back(language):
    games = []
    for seed in range(90):
        rng, players = Random(seed), 2 + seed % 3
        if seed % 4:
            position = plank.Position.random_deal(players, seed=seed)
        else:
            position = plank.Position(f"- 12 {'/'.join(['?' * (12 // players)] * players)} A")
        start, moves, most = position, [], rng.randrange(60)
        while len(moves) < most and (legal := position.legal_moves()):
            moves.append(rng.choice(legal))
            position = position.play(moves[-1])
        games.append(plank.Game(start, moves))
    lines = out("position", "--lang", language, input="".join(map(str, games))).splitlines()
    assert list(map(plank.Position, lines)) == [game.end for game in games]


@pytest.mark.parametrize(
    ("position", "winner"),
    [
        ("rbwAAA/wbrB.B 12 rrwbb/rrwww B", "A"),  # Along a plate.
        ("rbwA../wbrA.B/bwrA.B 12 rrbb/rrwww B", "A"),  # Down a column.
        ("rbwA../wbrA.B/rwbA.B 12 rrbb/rrwww B", None),  # A colour repeats.
        ("rbwA../bwrBA./rwbB.A 12 rrbbb/rrww B", None),  # A diagonal.
        ("rbwACA/wbrB.D 12 rw/rw/rwb/rwb B", None),  # Partners do not share a line.
    ],
)
def test_what_is_a_line(position, winner):
    assert plank.Position(position).winner == winner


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
