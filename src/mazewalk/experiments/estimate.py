"""A counted share, and how far it can be trusted."""

from dataclasses import dataclass
from math import ceil, sqrt

from mazewalk.experiments.models import Point

# The normal distribution has 95 % of its weight within this many standard deviations.
_Z = 1.959963984540054
_Z_SQUARED = _Z * _Z


@dataclass(frozen=True)
class Estimate:
    """Of `trials` random mazes, `solved` had a path from corner to corner.

    `low` and `high` bound the 95 % Wilson interval of `share`. `p` is None for a model without
    one, and `exact` is None unless it was asked for. The same model, size, `p`, `trials` and
    `seed` give the same count again, alone or in any sweep.
    """

    model: str
    rows: int
    cols: int
    p: float | None
    trials: int
    solved: int
    share: float
    low: float
    high: float
    seed: int
    exact: float | None = None


def estimate_of(point: Point, trials: int, solved: int, seed: int) -> Estimate:
    return Estimate(*point, trials, solved, solved / trials, *wilson(solved, trials), seed)


def wilson(solved: int, trials: int) -> tuple[float, float]:
    """Return the 95 % score interval, which holds up near 0 and 1 and for few trials."""
    centre = solved + _Z_SQUARED / 2
    spread = _Z * sqrt(solved * (trials - solved) / trials + _Z_SQUARED / 4)
    low, high = ((centre + sign * spread) / (trials + _Z_SQUARED) for sign in (-1, 1))
    return (low if solved else 0.0), (high if solved < trials else 1.0)


def trials_for_width(share: float, width: float) -> int:
    """Return how many trials make the interval of this share that narrow."""
    variance = share * (1 - share)
    root = sqrt(4 * variance * variance + width * width * (1 - 4 * variance))
    return ceil(_Z_SQUARED * ((2 * variance + root) / (width * width) - 1))
