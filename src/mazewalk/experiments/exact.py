"""The exact chance that a random maze has a path."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

from mazewalk.experiments.models import MODELS, Point, checked_points
from mazewalk.experiments.states import States, bond_states, site_states
from mazewalk.kernels.percolation.frontier import BondFrontier, SiteFrontier
from mazewalk.model.layout import warn_if_slow
from mazewalk.parallel.progress import progress_bar
from mazewalk.parallel.runner import run_in_order
from mazewalk.shapes.shape import Size
from mazewalk.support.blocks import spans
from mazewalk.support.checks import choose, probability
from mazewalk.support.errors import MazeError


class ExactMethod(NamedTuple):
    """One more cell across multiplies the states by less than `growth`."""

    frontier: type[BondFrontier | SiteFrontier]
    states: Callable[[int], States]
    widest: int
    growth: int

    def cost(self, width: int, length: int) -> int:
        """Return a bound on the states that are updated, over all cells."""
        return int(width * length * self.growth**width)

    def longest(self, width: int) -> int:
        """Return the length at which a strip costs as much as the widest square."""
        return self.cost(self.widest, self.widest) // self.cost(width, 1)


_WALLS = ExactMethod(BondFrontier, bond_states, widest=16, growth=4)
# A search tries a wall in one direction at most, so one-way passages give the same chance.
METHODS = {
    "directed": _WALLS,
    "bond": _WALLS,
    "site": ExactMethod(SiteFrontier, site_states, widest=18, growth=3),
}

# Wider frontiers take over 50 MB each, so they are worked out one at a time.
_WIDEST_IN_PARALLEL = 13
_COST_BETWEEN_REPORTS = 1 << 26
_COST_OF_A_CELL = 256  # Roughly what takes as long as generating one.


def exact_solvability(size: Size, p: float, *, model: str = "directed") -> float:
    """Return the chance that a random maze has a path from corner to corner.

    `model` is "directed", "bond" or "site". The shorter side can be up to 16, or 18 for "site";
    each step towards that takes three to four times as long. Past it, use `experiment`.

    >>> exact_solvability(2, 0.5)
    0.4375
    >>> round(exact_solvability((5, 10), 0.8, model="site"), 6)
    0.801778
    """
    check_model(model)
    (point,) = checked_points([size], [probability(p, "p")], model)
    check_reach(point)
    return dict(exact_values([point], workers=1))[point]


def check_model(model: str) -> None:
    if choose(model, MODELS, "model") not in METHODS:
        others = ", ".join(METHODS)
        raise MazeError(f"{model} has no exact method (these have: {others}); simulate it instead")


def check_reach(point: Point) -> None:
    """Refuse a point that would take too much memory or time."""
    check_model(point.model)
    method = METHODS[point.model]
    width, length = sorted((point.rows, point.cols))
    if width > method.widest:
        limit = f"a shorter side of at most {method.widest}"
    elif length > method.longest(width):
        limit = f"at most {width}x{method.longest(width)} for a shorter side of {width}"
    else:
        return
    advice = "estimate it by simulation (experiment, without exact)"
    raise MazeError(
        f"{point.rows}x{point.cols} is past the exact method's limit, {limit}; {advice}"
    )


def exact_values(points: Iterable[Point], workers: int | None) -> Iterator[tuple[Point, float]]:
    """Yield the chance at each checked point, the quickest first. This runs on local threads."""
    waiting = sorted(dict.fromkeys(points), key=_cost)
    if not waiting:
        return
    total = sum(map(_cost, waiting))
    warn_if_slow(total // _COST_OF_A_CELL)
    wide = any(min(point.rows, point.cols) > _WIDEST_IN_PARALLEL for point in waiting)
    with progress_bar(total, None, label="exact", at_once=wide) as advance:
        values = run_in_order(
            lambda point: _chance(point, advance), waiting, workers=1 if wide else workers
        )
        with closing(values):
            yield from zip(waiting, values, strict=True)


def _cost(point: Point) -> int:
    return METHODS[point.model].cost(*sorted((point.rows, point.cols)))


def _chance(point: Point, advance: Callable[[int], object]) -> float:
    assert point.p is not None
    method = METHODS[point.model]
    width, length = sorted((point.rows, point.cols))
    states = method.states(width)
    frontier = method.frontier(length, width, point.p, states.total, *states.tables)
    for rows in spans(max(1, _COST_BETWEEN_REPORTS // method.cost(width, 1)), length):
        frontier.cross(rows.start, rows.stop)
        advance(method.cost(width, len(rows)))
    chance = frontier.finish()
    # Below the least normal float, the digits mean nothing.
    return min(chance, 1.0) if chance >= sys.float_info.min else 0.0
