"""The parts of the search in Python, each against the plain rules.

It uses private modules because nothing public shows what any one of these parts answers.
"""

from random import Random

import pytest

from plank._engine.search.boards import SQUARES, USABLE, Boards
from plank._engine.search.judgement import can_block, can_wait, has_hope
from plank._engine.search.move_generator import EVERYWHERE, THREATENING, successors
from plank._notation.positions import read_position
from plank._rules.moves import legal_moves, threats
from plank._rules.symmetry import MIRRORS_AND_COLOURS
from search_support import calm_positions, crowded_positions, open_positions
from support import CASES, out, random_moves, random_position


def danger(board, marks, hands, turn=0):
    return board.threats[marks[turn]] & ~sum(marks) & USABLE[hands[turn]]


@pytest.mark.slow
def test_the_shortcuts_near_the_horizon_agree_with_trying_every_move(seeds):
    """A loss by having to move is too rare to meet by chance, so this tests the claims instead."""
    boards, waited, blocks = Boards(), 0, set()
    for position in crowded_positions(seeds(4000)):
        board, marks, hands = boards.state(position)
        may_wait = can_wait(board, *marks)
        for child in successors(board, marks, hands, EVERYWHERE):
            grown, (theirs, mine), _ = child
            squares = danger(*child, turn=1)
            if not squares and may_wait:
                assert any(not danger(*each) for each in successors(*child, SQUARES))
                waited += 1
            elif squares & SQUARES and squares.bit_count() == 1:
                blocks.add(
                    expected := any(not danger(*each) for each in successors(*child, squares))
                )
                assert can_block(grown, mine, theirs, squares) == expected
    assert waited > 1000
    assert blocks == {False, True}


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_the_search_generates_the_legal_moves(players, seeds):
    boards = Boards()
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
@pytest.mark.slow
def test_table_keys_are_equal_exactly_for_symmetric_positions(players):
    boards, forms = Boards(), {}
    for seed in range(300):
        position = random_position(Random(seed), players, 4 if seed % 2 else 30)
        if position.faces and position.seat == 0:
            images = [
                each.position(position)._replace(top=0, number=1) for each in MIRRORS_AND_COLOURS
            ]
            [key] = {board.key(*rest) for board, *rest in map(boards.state, images)}
            assert forms.setdefault(key, min(images)) == min(images)


@pytest.mark.slow
def test_the_search_finds_every_threatening_move(seeds):
    """Also those far from any marker, as when the sixth frees the others to move."""
    boards = Boards()
    for seed in seeds(60):
        start = random_position(Random(seed), 2, 1)
        position = start.after(random_moves(Random(seed), start, 8 + seed % 6))
        if position.winner() is None and not threats(position, position.seat):
            afters = map(position.play, legal_moves(position))
            expected = {boards.state(each) for each in afters if threats(each, position.seat)}
            assert set(successors(*boards.state(position), EVERYWHERE, THREATENING)) == expected


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_seat_without_hope_cannot_win_even_with_help(players, seeds):
    boards, hopeless = Boards(), 0
    for position in calm_positions(players, seeds(40)):
        board, marks, _ = state = boards.state(position)
        states = [state]
        for turn in range(1, min(players, 3)):
            states = [child for each in states for child in successors(*each, EVERYWHERE)]
            if not has_hope(board, marks, turn):
                assert not any(danger(*each) for each in states)
                hopeless += 1
    assert hopeless > 5
