"""A robot's radius against SciPy's distance transform, and a file of costs against NumPy."""

import io
from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.ndimage import distance_transform_edt

import mazewalk as mw
from benchmarks.harness import Row, agree, faster, side_by_side, slower
from mazewalk.formats.inflation import inflated
from mazewalk.model.maze import layout_of


def measure() -> Iterator[Row]:
    rng = np.random.default_rng(1)
    walls = rng.random((2000, 2000)) < 0.0005
    layout = layout_of(mw.Maze.from_tiles(walls))

    def by_scipy(radius: float) -> np.ndarray:
        return distance_transform_edt(~walls) <= radius

    for radius in (4.4, 40):
        ours, theirs = partial(inflated, layout, radius, 1), partial(by_scipy, radius)
        agree(ours().solids() == theirs().tobytes(), "the tiles within a radius")
        our_time, their_time = side_by_side(ours, theirs, rounds=2)
        work = f"a radius of {radius} tiles at 2000x2000"
        yield faster(work, our_time, "SciPy's distance transform", their_time, None)

    text = mw.dumps(mw.Maze.from_costs(rng.integers(1, 100, (1000, 1000))), format="costs")

    def loadtxt() -> np.ndarray:
        return np.loadtxt(io.StringIO(text), delimiter=",")

    load = partial(mw.loads, text, format="costs")
    agree(np.array_equal(load().costs, loadtxt()), "the costs of a file")
    our_time, their_time = side_by_side(load, loadtxt, rounds=2)
    yield slower("load 1000x1000 costs from CSV", our_time, "numpy.loadtxt", their_time, None)
