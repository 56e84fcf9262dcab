"""Numbers and methods in the words of a report."""

from collections.abc import Sequence
from math import floor, log10

from mazewalk.experiments.estimate import Estimate

INTERVALS = (
    "Each share comes with a 95% Wilson interval. About 19 in 20 such intervals contain the true "
    "chance, so one that narrowly misses now and then is to be expected."
)
EXACT_METHOD = (
    "Exact values come from a frontier (transfer-matrix) calculation, which adds up the chances "
    "of all possible mazes row by row. Its cost grows exponentially with the shorter side."
)


def percent(share: float, places: int = 1) -> str:
    """Write a share with at least two significant digits.

    >>> percent(0.88205), percent(0.00324), percent(0)
    ('88.2%', '0.32%', '0.0%')
    """
    if 0 < share < 1e-8:
        return f"{100 * share:.1e}%"
    if share > 0:
        places = max(places, -1 - floor(log10(share)))
    return f"{share:.{places}%}"


def interval(low: float, high: float, places: int = 1) -> str:
    return f"{percent(low, places)} to {percent(high, places)}"


def dimensions(estimate: Estimate) -> str:
    return f"{estimate.rows}×{estimate.cols}"


def coverage(estimates: Sequence[Estimate]) -> str:
    """Say how often the simulation agrees with the exact values."""
    hits = [row.low <= row.exact <= row.high for row in estimates if row.exact is not None]
    return f"The interval contains the exact value in {sum(hits)} of {len(hits)} cases."
