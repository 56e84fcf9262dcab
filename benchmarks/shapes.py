"""A million cells with floors, weaves and the other shapes, beside plain squares."""

from collections.abc import Iterator
from functools import partial

import mazewalk as mw
from benchmarks.harness import Row, side_by_side, slower

KINDS = {
    "4 floors of 500x500": ({"size": 500, "floors": 4}, 3),
    "1000x1000, `weave=0.3`": ({"size": 1000, "weave": 0.3}, 3),
    "1000x1000, `weave=1`": ({"size": 1000, "weave": 1}, 3),
    "1000x1000 `cairo`": ({"size": 1000, "shape": "cairo"}, None),
    "1000x1000 `organic`": ({"size": 1000, "shape": "organic"}, None),
}


def measure() -> Iterator[Row]:
    works = [partial(mw.generate, seed=1, **making) for making, _ in KINDS.values()]
    plain, *times = side_by_side(partial(mw.generate, 1000, seed=1), *works, rounds=3)
    for (kind, (_, at_most)), seconds in zip(KINDS.items(), times, strict=True):
        yield slower(f"`backtracker`, {kind}", seconds, "plain squares", plain, at_most)
