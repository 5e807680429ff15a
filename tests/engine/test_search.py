"""The search, in whichever core is in use, against the plain rules.

It uses private modules because no command asks the search one question or shows its limits.
"""

from itertools import count, product
from random import Random

import pytest

from plank._engine.search import NEVER, WON
from plank._engine.search.levels import random_deal
from plank._engine.search.search import MAX_MOVES, OutOfTime, Search
from plank._engine.teaching.mistakes import fitting_starts
from plank._notation.positions import read_position, write_position
from plank._rules.moves import broken_rule, legal_moves, threats
from plank._rules.pieces import side_of, sides
from plank._rules.position import dealt, unknown_deal
from search_support import HARD, calm_positions, crowded_positions, naive_wins, open_positions
from support import out, random_moves


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_the_search_agrees_with_naive_minimax(players, seeds):
    search, wins = Search(), 0
    for position in open_positions(players, seeds(30)):
        choices = len(legal_moves(position))
        if players == 3 and choices > 20:
            continue
        deep = choices < 7 and players != 3
        for side in range(sides(players)):
            for moves in range(1, 4 if deep else 3):
                expected = naive_wins(position, side, moves)
                assert search.wins(position, side, moves) == expected, write_position(
                    position, "en"
                )
                wins += expected and moves > 1
        naive_wins.cache_clear()
    assert wins > 3


@pytest.mark.slow
def test_wins_in_two_on_a_crowded_table(seeds):
    search, answers = Search(), set()
    for position in crowded_positions(seeds(200)):
        answers.add(expected := naive_wins(position, 0, 2))
        assert search.wins(position, 0, 2) == expected, write_position(position, "en")
        naive_wins.cache_clear()
    assert answers == {False, True}


@pytest.mark.slow
@pytest.mark.parametrize(("players", "moves"), [(2, 4), (3, 4), (4, 4)])
def test_a_deep_answer_follows_from_those_one_legal_move_on(players, moves, seeds):
    """Minimax is too slow here. This is its step, with a second search that shares no table."""
    search, other, answers = Search(), Search(), set()
    for position in calm_positions(players, seeds(12)):
        for side in range(sides(players)):
            ours = side_of(position.seat, players) == side
            afters = map(position.play, legal_moves(position))
            results = (other.wins(after, side, moves - ours) for after in afters)
            answers.add(expected := any(results) if ours else all(results))
            assert search.wins(position, side, moves) == expected, write_position(position, "en")
    assert answers == {False, True}


def is_beaten(search, position, side, moves):
    """Plays out a claim of NEVER on the plain rules: every move of the side, to another's line."""
    winner, players = position.winner(), position.players
    if winner is not None:
        return side_of(winner, players) != side
    if side_of(position.seat, players) == side:
        afters = map(position.play, legal_moves(position))
        return moves > 0 and all(is_beaten(search, each, side, moves - 1) for each in afters)
    return bool(threats(position, position.seat)) or any(
        search.prove(each, side, 4) == NEVER and is_beaten(search, each, side, moves)
        for each in map(position.play, legal_moves(position))
    )


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_never_means_that_the_others_force_a_line(players, seeds):
    claims = 0
    for position in calm_positions(players, seeds(25)):
        side = side_of(position.seat, players)
        if Search().prove(position, side, 3) == NEVER:
            assert is_beaten(Search(), position, side, 2), write_position(position, "en")
            claims += 1
    assert claims


@pytest.mark.parametrize("players", [2, 3, 4])
def test_ways_to_win_are_the_threats_of_the_rules(players):
    search, found = Search(), set()
    for position in open_positions(players, range(12)):
        for seat in range(players):
            found.add(expected := bool(threats(position, seat)))
            assert bool(search.ways_to_win(position, seat)) == expected
    assert found == {False, True}


@pytest.mark.parametrize(("players", "games"), [(2, 25), (3, 4), (4, 2)])
def test_the_deals_to_search_are_those_under_which_the_moves_are_legal(players, games):
    hands = [(*hand, 0) for hand in product(range(5), repeat=3) if sum(hand) == 12 // players]
    starts = [
        dealt(each)
        for each in product(hands, repeat=players)
        if [*map(sum, zip(*each, strict=True))] == [4, 4, 4, 0]
    ]
    for rng in map(Random, range(games)):
        played = random_moves(rng, random_deal(players, rng), 7 * players)
        fitting = [each for each in starts if not any(map(broken_rule, each.walk(played), played))]
        assert sorted(fitting_starts(unknown_deal(players), played)) == sorted(fitting)


def test_limits_stop_the_search_and_leave_it_sound():
    position, search = read_position("- 12 rrwbbb/rrwwwb A 1")[0], Search()
    search.budget = 0
    with pytest.raises(OutOfTime):
        search.wins(read_position(HARD)[0], 0, 12)
    assert search.nodes == 512
    search.budget, search.deadline = None, 0
    with pytest.raises(OutOfTime):
        search.wins(read_position(HARD)[0], 0, 12)
    search.deadline = None
    assert [search.wins(position, 0, moves) for moves in (4, 5)] == [False, True]


def test_the_clock_is_seen_when_no_question_counts_a_node(monkeypatch):
    """As in the moving phase, where every depth up to 200 may be answered from the table."""
    asked, ticks = [], count()
    monkeypatch.setattr(Search, "wins", lambda self, position, side, moves: asked.append(moves))
    monkeypatch.setattr("time.monotonic", lambda: next(ticks) / 1000)
    [answer] = out("engine", input=f"position fen {HARD}\ngo movetime 15").splitlines()
    assert answer.startswith("bestmove ")
    assert 2 <= max(asked) <= 3


def test_the_deepest_question_fits_on_the_stack():
    position = read_position("- 12 rrrrwb/wwwbbb A 1")[0]
    assert Search().prove(position, 0, 10 * MAX_MOVES) == WON
