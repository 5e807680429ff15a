"""Ratings on the Elo scale, with 95% intervals.

The model is Bradley and Terry's: a side's chance of winning is in proportion to exp(strength).
A team's strength is the mean of its partners', and the side of seat A gets an advantage, one for
each number of players. A draw counts as an equal share of a win. Every strength and advantage has
a normal prior, which keeps a perfect score's rating finite.

Newton's method finds the likeliest values, and the intervals come from the curvature there.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp, log, sqrt
from operator import mul
from typing import NamedTuple

AVERAGE = 1500
PRIOR_DEVIATION = 400
MOST_EXACT = 400
"""With more unknowns than this, an interval takes the opponents' ratings as known."""

_ELO = 400 / log(10)
"""Rating points for each unit of strength."""
_PRIOR_WEIGHT = (_ELO / PRIOR_DEVIATION) ** 2
_DEVIATIONS = 1.96
_TOLERANCE = 1e-4
_MOST_STEPS = 100

Pairing = tuple[int, ...]
"""The player in each seat. Players are numbered from 0."""

_Side = list[tuple[int, float]]
"""A side's strength, as a weighted sum of unknowns."""
_Matrix = list[defaultdict[int, float]]
"""Symmetric, and sparse."""


class Estimate(NamedTuple):
    value: int
    low: int
    high: int


_PRIOR_MARGIN = round(_DEVIATIONS * PRIOR_DEVIATION)
UNRATED = Estimate(AVERAGE, AVERAGE - _PRIOR_MARGIN, AVERAGE + _PRIOR_MARGIN)
"""For someone who has played no game."""


class Ratings(NamedTuple):
    players: list[Estimate]
    advantages: dict[int, Estimate]
    """What seat A is worth in rating points, by the number of players."""


def rate(count: int, scores: Mapping[Pairing, Sequence[float]]) -> Ratings:
    """Rate so many players, from the points that each side of each pairing has made in all."""
    if not scores:
        return Ratings([], {})
    sizes = sorted({len(pairing) for pairing in scores})
    meetings = [
        (_sides(pairing, len(points), count + sizes.index(len(pairing))), points)
        for pairing, points in sorted(scores.items())
    ]
    values = [0.0] * (count + len(sizes))
    for _ in range(_MOST_STEPS):
        slope, curvature = _derivatives(meetings, values)
        step = _solve(curvature, slope)
        longest = max(map(abs, step))
        values = [value + each / max(1, longest) for value, each in zip(values, step, strict=True)]
        if longest < _TOLERANCE:
            break

    # Games say nothing about the players' mean. It is 0, with all the uncertainty that the prior
    # gave it, and a rating is measured from it.
    exact = len(values) <= MOST_EXACT
    variances = _inverse_diagonal(curvature) if exact else _reciprocals(curvature)
    of_mean = 1 / (_PRIOR_WEIGHT * count) if exact else 0
    return Ratings(
        [_estimate(AVERAGE, values[at], variances[at] - of_mean) for at in range(count)],
        {size: _estimate(0, values[at], variances[at]) for at, size in enumerate(sizes, count)},
    )


def _sides(pairing: Pairing, count: int, advantage: int) -> list[_Side]:
    teams = [pairing[side::count] for side in range(count)]
    sides = [[(player, 1 / len(team)) for player in team] for team in teams]
    sides[0].append((advantage, 1))
    return sides


def _estimate(origin: int, strength: float, variance: float) -> Estimate:
    rating, margin = origin + _ELO * strength, _ELO * _DEVIATIONS * sqrt(max(0, variance))
    return Estimate(round(rating), round(rating - margin), round(rating + margin))


def _derivatives(
    meetings: list[tuple[list[_Side], Sequence[float]]], values: list[float]
) -> tuple[list[float], _Matrix]:
    """The gradient of the log of the posterior, and the negative of its Hessian."""
    slope = [-_PRIOR_WEIGHT * value for value in values]
    curvature = [defaultdict(float, {at: _PRIOR_WEIGHT}) for at in range(len(values))]
    for sides, points in meetings:
        strengths = [sum([values[at] * weight for at, weight in side]) for side in sides]
        odds = [exp(strength - max(strengths)) for strength in strengths]
        chances, games = [each / sum(odds) for each in odds], sum(points)
        for side, chance, made in zip(sides, chances, points, strict=True):
            for at, weight in side:
                slope[at] += weight * (made - games * chance)
                row = curvature[at]
                for other, other_chance in zip(sides, chances, strict=True):
                    covariance = weight * games * chance * ((other is side) - other_chance)
                    for other_at, other_weight in other:
                        row[other_at] += covariance * other_weight
    return slope, curvature


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return float(sum(map(mul, one, other)))


def _reciprocals(matrix: _Matrix) -> list[float]:
    """Of the diagonal."""
    return [1 / row[at] for at, row in enumerate(matrix)]


def _solve(matrix: _Matrix, wanted: list[float]) -> list[float]:
    """The vector that a matrix takes to `wanted`, by preconditioned conjugate gradients."""
    scales, residual = _reciprocals(matrix), wanted
    solution = [0.0] * len(wanted)
    direction = list(map(mul, scales, residual))
    error = first_error = _dot(residual, direction)
    for _ in range(len(wanted) + _MOST_STEPS):
        if error <= first_error * _TOLERANCE**2:
            break
        image = [sum(map(mul, row.values(), map(direction.__getitem__, row))) for row in matrix]
        length = error / _dot(direction, image)
        solution = _added(solution, length, direction)
        residual = _added(residual, -length, image)
        scaled = list(map(mul, scales, residual))
        last_error, error = error, _dot(residual, scaled)
        direction = _added(scaled, error / last_error, direction)
    return solution


def _added(vector: list[float], times: float, other: list[float]) -> list[float]:
    return [one + times * two for one, two in zip(vector, other, strict=True)]


def _inverse_diagonal(matrix: _Matrix) -> list[float]:
    """By Cholesky's factorisation."""
    lower: list[list[float]] = []
    for at, entries in enumerate(matrix):
        row: list[float] = []
        for column, above in enumerate(lower):
            row.append((entries.get(column, 0) - _dot(row, above)) / above[column])
        lower.append([*row, sqrt(entries[at] - _dot(row, row))])
    diagonal = []
    for at in range(len(lower)):
        inverse = [1 / lower[at][at]]
        for row in lower[at + 1 :]:
            inverse.append(-_dot(row[at:], inverse) / row[-1])
        diagonal.append(_dot(inverse, inverse))
    return diagonal
