"""The result of an experiment at one point."""

from dataclasses import dataclass

from mazewalk.experiments.models import Point
from mazewalk.support.intervals import wilson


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
