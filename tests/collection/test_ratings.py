"""The ratings, on simulated players whose strength is known."""

from math import log10
from random import Random
from statistics import mean

import pytest

from plank._collection import ratings
from plank._collection.ratings import AVERAGE, rate

ADVANTAGE = 150


def tournament(rng, strengths, players, games, first=None):
    """`first`, if given, has seat A in nine of ten of their games."""
    scores, sides = {}, 3 if players == 3 else 2
    for _ in range(games):
        seats = rng.sample(range(len(strengths)), players)
        if first in seats:
            seats.remove(first)
            seats.insert(0 if rng.random() < 0.9 else 1, first)
        teams = [mean(strengths[each] for each in seats[side::sides]) for side in range(sides)]
        teams[0] += ADVANTAGE
        [winner] = rng.choices(range(sides), [10 ** (team / 400) for team in teams])
        scores.setdefault(tuple(seats), [0] * sides)[winner] += 1
    return scores


def test_two_players_get_the_difference_that_elo_s_formula_gives():
    one, other = rate(2, {(0, 1): [7500, 2500], (1, 0): [2500, 7500]}).players
    assert one.value - other.value == pytest.approx(400 * log10(3), abs=1)
    assert one.value + other.value == 2 * AVERAGE


def test_the_first_seat_s_wins_are_not_taken_for_skill():
    found = rate(2, {(0, 1): [720, 180], (1, 0): [80, 20]})
    assert all(abs(player.value - AVERAGE) <= 2 for player in found.players)
    assert found.advantages[2].value == pytest.approx(400 * log10(4), abs=3)


def test_a_perfect_score_is_finite_and_proves_something_only_if_seats_change():
    winner, loser = rate(2, {(0, 1): [10, 0], (1, 0): [0, 10]}).players
    assert loser.high < winner.low < winner.value < 2200
    winner, loser = rate(2, {(0, 1): [20, 0]}).players
    assert loser.high > winner.low


def test_groups_that_never_meet_are_not_compared():
    found = rate(4, {pair: [500, 500] for pair in [(0, 1), (1, 0), (2, 3), (3, 2)]})
    assert all(player.high - player.low > 700 for player in found.players)


def coverage(players, size, games, rounds):
    rng, hits, advantage_hits = Random(players), [], []
    for _ in range(rounds):
        strengths = [rng.gauss(0, 200) for _ in range(size)]
        found = rate(size, tournament(rng, strengths, players, games, first=0))
        for strength, rating in zip(strengths, found.players, strict=True):
            hits.append(rating.low <= AVERAGE + strength - mean(strengths) <= rating.high)
        advantage = found.advantages[players]
        advantage_hits.append(advantage.low <= ADVANTAGE <= advantage.high)
    return mean(hits), mean(advantage_hits)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "size", "games", "rounds"),
    [(2, 2, 100, 400), (2, 8, 56, 100), (2, 8, 400, 100), (3, 6, 200, 100), (4, 6, 200, 60)],
)
def test_intervals_hold_the_true_strength_19_times_in_20(players, size, games, rounds):
    of_ratings, of_advantage = coverage(players, size, games, rounds)
    assert 0.92 <= of_ratings <= 0.985
    assert of_advantage >= 0.88


@pytest.mark.slow
def test_a_large_field_s_quicker_intervals_are_close_to_the_exact_ones(monkeypatch):
    rng = Random(1)
    scores = tournament(rng, [rng.gauss(0, 200) for _ in range(100)], 2, 2000)
    exact = rate(100, scores).players
    monkeypatch.setattr(ratings, "MOST_EXACT", 50)
    for quick, sure in zip(rate(100, scores).players, exact, strict=True):
        assert quick.value == sure.value
        assert quick.high - quick.low == pytest.approx(sure.high - sure.low, rel=0.1)
