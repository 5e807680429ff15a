import signal
from functools import cache
from random import Random

import pytest

from plank._engine.boards import SQUARES, USABLE
from plank._engine.bots import random_deal
from plank._engine.move_generator import EVERYWHERE, successors
from plank._engine.search import Search, _can_block, _can_wait
from plank._notation.positions import read_position, write_position
from plank._rules.moves import legal_moves, threats
from plank._rules.pieces import FACES, ROW, side_of, sides
from plank._rules.position import Position
from plank._rules.symmetry import MIRRORS_AND_COLOURS
from support import (
    CASES,
    SOUND,
    WON,
    codes,
    json_lines,
    out,
    random_moves,
    random_position,
    run,
    spawn,
    table,
)

HARD = "bwrA.. 12 rrbbb/rrwwwb B 2"


def solved(*args, **options):
    return json_lines("solve", "--format", "json", *args, **options)


@cache
def naive_wins(position, side, moves):
    """Minimax on the rules alone."""
    winner = position.winner()
    if winner is not None or not moves:
        return winner is not None and side_of(winner, position.players) == side
    ours = side_of(position.seat, position.players) == side
    results = (naive_wins(position.play(m), side, moves - ours) for m in legal_moves(position))
    return any(results) if ours else all(results)


def open_positions(players, seeds):
    found = (random_position(Random(seed), players, 45) for seed in seeds)
    return [position for position in found if position.winner() is None]


def assert_line_wins(answer):
    record = f'[Position "{answer["position"]}"] {" ".join(answer["line"])}'
    [game] = json_lines("convert", "--to", "json", input=record)
    assert game["moves"][-1]["mark"] == "#"
    assert game["moves"][-1]["seat"] in answer["winners"]
    assert sum(move["seat"] in answer["winners"] for move in game["moves"]) == answer["moves"]


def test_the_solved_table_with_lines():
    rows = table("solved.tsv")
    answers = solved("--positions", "-", input="".join(row["position"] + "\n" for row in rows))
    assert [(a["outcome"], str(a["moves"])) for a in answers] == [
        (row["outcome"], row["moves"]) for row in rows
    ]
    for answer in answers:
        assert_line_wins(answer)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_search_agrees_with_naive_minimax(players, seeds):
    search, wins = Search(), 0
    for position in open_positions(players, seeds(40)):
        choices = len(legal_moves(position))
        if players == 3 and choices > 20:
            continue
        deep = choices < 9 and players != 3
        for side in range(sides(players)):
            for moves in range(1, 4 if deep else 3):
                expected = naive_wins(position, side, moves)
                assert search.wins(position, side, moves) == expected, write_position(
                    position, "en"
                )
                wins += expected and moves > 1
        naive_wins.cache_clear()
    assert wins > 3


def crowded_positions(seeds):
    """Two players with five or six markers each on a few plates, and no win in one."""
    for rng in map(Random, seeds):
        kinds = rng.sample([0, 1, 2] * 4, 12)
        rows, laid = rng.choice([(4, 2), (5, 2), (5, 3), (6, 0), (6, 3)])
        faces = tuple(rng.choice([f for f in FACES if f[1] == kind]) for kind in kinds[:rows])
        held = kinds[rows : rows + 6 - laid], kinds[rows + 6 - laid :]
        hands = tuple((*map(hand.count, range(3)), 0) for hand in held)
        squares = []
        for colour in rng.sample(range(3), 3):
            squares += rng.sample([row * ROW + f.index(colour) for row, f in enumerate(faces)], 4)
        squares = squares[: rng.choice([10, 12, 12])]
        markers = tuple(sum(1 << square for square in squares[seat::2]) for seat in (0, 1))
        position = Position(faces, 12, markers, hands, len(squares) + 1)
        if position.winner() is None and not threats(position, 0):
            yield position


def test_wins_in_two_on_a_crowded_table(seeds):
    search, answers = Search(), set()
    for position in crowded_positions(seeds(200)):
        answers.add(expected := naive_wins(position, 0, 2))
        assert search.wins(position, 0, 2) == expected, write_position(position, "en")
        naive_wins.cache_clear()
    assert answers == {False, True}


def danger(board, marks, hands, turn=0):
    return board.threats[marks[turn]] & ~sum(marks) & USABLE[hands[turn]]


def test_the_shortcuts_near_the_horizon_agree_with_trying_every_move(seeds):
    """A loss by having to move is too rare to meet by chance, so this tests the claims instead."""
    boards, waited, blocks = Search().boards, 0, set()
    for position in crowded_positions(seeds(4000)):
        board, marks, hands = boards.state(position)
        can_wait = _can_wait(board, *marks)
        for child in successors(board, marks, hands, EVERYWHERE):
            grown, (theirs, mine), _ = child
            squares = danger(*child, turn=1)
            if not squares and can_wait:
                assert any(not danger(*each) for each in successors(*child, SQUARES))
                waited += 1
            elif squares & SQUARES and squares.bit_count() == 1:
                blocks.add(
                    expected := any(not danger(*each) for each in successors(*child, squares))
                )
                assert _can_block(grown, mine, theirs, squares) == expected
    assert waited > 1000
    assert blocks == {False, True}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_lines_replay_to_their_wins(players):
    listing = "\n".join(write_position(p, "en") for p in open_positions(players, range(40)))
    answers = [a for a in solved("--positions", "-", "--max-moves", 3, input=listing) if a["moves"]]
    assert {answer["outcome"] for answer in answers} == {"win", "loss"}
    for answer in answers:
        assert_line_wins(answer)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_search_generates_the_legal_moves(players, seeds):
    boards = Search().boards
    passing = [
        read_position(line)[0]
        for line in out("position", "--all", CASES / "legal.plank").splitlines()
    ]
    passing = [each for each in passing[::7] if not each.hidden and each.winner() is None]
    for position in open_positions(players, seeds(60)) + passing[:: 5 - players]:
        expected = [boards.state(position.play(move)) for move in legal_moves(position)]
        found = list(successors(*boards.state(position), EVERYWHERE))
        assert (len(found), set(found)) == (len(expected), set(expected))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_table_keys_are_equal_exactly_for_symmetric_positions(players):
    boards, forms = Search().boards, {}
    for seed in range(300):
        position = random_position(Random(seed), players, 4 if seed % 2 else 30)
        if position.faces and position.seat == 0:
            images = [
                each.position(position)._replace(top=0, number=1) for each in MIRRORS_AND_COLOURS
            ]
            [key] = {board.key(*rest) for board, *rest in map(boards.state, images)}
            assert forms.setdefault(key, min(images)) == min(images)


def test_the_search_finds_every_threatening_move(seeds):
    """Also those far from any marker, as when the sixth frees the others to move."""
    boards = Search().boards
    for seed in seeds(60):
        start = random_deal(2, Random(seed))
        position = start.after(random_moves(Random(seed), start, 8 + seed % 6))
        if position.winner() is None and not threats(position, position.seat):
            afters = map(position.play, legal_moves(position))
            expected = {boards.state(each) for each in afters if threats(each, position.seat)}
            assert set(successors(*boards.state(position), EVERYWHERE, quiet=False)) == expected


def test_a_limit_gives_unknown_and_how_far_it_looked():
    [answer] = solved("--deal", "rrwbbb/rrwwwb", "--max-moves", 4)
    assert [answer[key] for key in ("outcome", "moves", "line", "depth")] == [
        "unknown",
        None,
        [],
        4,
    ]
    assert solved("--position", HARD, "--time", 0)[0]["outcome"] == "unknown"
    assert "no player alone" in out("solve", "--deal", "rrwb/rwwb/rwbb", "--max-moves", 2)


def test_a_small_table_changes_no_answer():
    assert solved("--deal", "rrwbbb/rrwwwb", "--memory", 1) == solved("--deal", "rrwbbb/rrwwwb")


def test_a_finished_game():
    [answer] = solved(input=WON)
    assert [answer[key] for key in ("outcome", "moves", "winners")] == ["loss", 0, ["A"]]


def test_every_move_is_graded():
    [answer] = solved("--at", 8, "--all-moves", CASES / "book-game.plank")
    grades = {grade["move"]: (grade["outcome"], grade["moves"]) for grade in answer["grades"]}
    assert sorted(grades) == sorted(out("moves", "--at", 8, CASES / "book-game.plank").split())
    assert grades.pop("Ra12") == ("loss", 2)
    assert set(grades.values()) == {("loss", 1)}
    [answer] = solved("--all-moves", "--max-moves", 4, input=SOUND)
    assert (answer["grades"][0]["outcome"], answer["grades"][0]["moves"]) == (
        "win",
        answer["moves"],
    )


def test_bad_positions_in_a_list_are_reported_and_the_rest_solved():
    listing = "nonsense\n\n- 12 ??????/?????? A 1\n- 12 rrrrwb/wwwbbb A 1"
    result = run("solve", "--positions", "-", input=listing, status=1)
    assert "<stdin>:1:1: error[bad-position]" in result.stderr
    assert "<stdin>:3:1: error[unknown-deal]" in result.stderr
    assert "A wins in 4 moves" in result.stdout
    assert codes("RBW:Bb12") == []
    assert "deal is unknown" in run("solve", input="RBW:Bb12", status=1).stderr


def test_ctrl_c_gives_what_is_known():
    with spawn("solve", "--positions", "-", "--format", "json", "--time", 600) as process:
        process.stdin.write(f"- 12 rrrrwb/wwwbbb A 1\n{HARD}\n".encode())
        process.stdin.flush()
        assert b'"win"' in process.stdout.readline()
        with pytest.raises(Exception, match="timed out"):
            process.wait(0.5)
        process.send_signal(signal.SIGINT)
        shown, complaints = process.communicate(timeout=60)
    assert (process.returncode, complaints) == (130, b"")
    assert b'"unknown"' in shown
