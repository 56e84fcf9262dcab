"""How far a counted share can be trusted."""

from math import ceil, sqrt

# The normal distribution has 95 % of its weight within this many standard deviations.
_Z = 1.959963984540054
_Z_SQUARED = _Z * _Z


def wilson(hits: int, trials: int) -> tuple[float, float]:
    """Return the 95 % score interval, which holds up near 0 and 1 and for few trials."""
    centre = hits + _Z_SQUARED / 2
    spread = _Z * sqrt(hits * (trials - hits) / trials + _Z_SQUARED / 4)
    low, high = ((centre + sign * spread) / (trials + _Z_SQUARED) for sign in (-1, 1))
    return (low if hits else 0.0), (high if hits < trials else 1.0)


def trials_for_width(share: float, width: float) -> int:
    """Return how many trials make the interval of this share that narrow."""
    variance = share * (1 - share)
    root = sqrt(4 * variance * variance + width * width * (1 - 4 * variance))
    return ceil(_Z_SQUARED * ((2 * variance + root) / (width * width) - 1))
