"""The ratings, on simulated players whose strength is known.

The simulations use the private module, because they have too many games to read quickly.
"""

from math import log10
from random import Random
from statistics import mean

import pytest

import plank
from plank._collection import ratings
from plank._collection.ratings import AVERAGE, rate
from support import json_lines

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


def records(scores):
    """Each different game with its count, given the wins of seats A and B for each pair."""
    for (one, other), wins in scores.items():
        for result, count in zip(("1-0", "0-1"), wins, strict=True):
            yield f'[PlayerA "{one}"] [PlayerB "{other}"] {result}\n', count


def rated(scores):
    games = [game for text, count in records(scores) for game in [*plank.parse_games(text)] * count]
    return sorted(plank.standings(games), key=lambda row: row.name)


def test_two_players_get_the_difference_that_elo_s_formula_gives():
    one, other = rated({(0, 1): [7500, 2500], (1, 0): [2500, 7500]})
    assert one.rating - other.rating == pytest.approx(400 * log10(3), abs=1)
    assert one.rating + other.rating == 2 * 1500


def test_the_first_seat_s_wins_are_not_taken_for_skill():
    scores = {(0, 1): [720, 180], (1, 0): [80, 20]}
    text = "".join(record * count for record, count in records(scores))
    [found] = json_lines("standings", "--format", "json", input=text)
    assert all(abs(player["rating"] - 1500) <= 2 for player in found["players"])
    assert found["first_seat"][0]["advantage"] == pytest.approx(400 * log10(4), abs=3)


def test_a_perfect_score_is_finite_and_proves_something_only_if_seats_change():
    winner, loser = rated({(0, 1): [10, 0], (1, 0): [0, 10]})
    assert loser.rating_high < winner.rating_low < winner.rating < 2200
    winner, loser = rated({(0, 1): [20, 0]})
    assert loser.rating_high > winner.rating_low


def test_groups_that_never_meet_are_not_compared():
    found = rated({pair: [500, 500] for pair in [(0, 1), (1, 0), (2, 3), (3, 2)]})
    assert len(found) == 4
    assert all(player.rating_high - player.rating_low > 700 for player in found)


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
