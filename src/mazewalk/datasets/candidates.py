"""The workers' part: making and solving candidates. Candidate i has the seed `mix(seed, i)`."""

from array import array
from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazewalk.datasets.arrays import Arrays
from mazewalk.datasets.exclusion import layout_hashes
from mazewalk.datasets.spec import DatasetSpec
from mazewalk.kernels import COMPILED
from mazewalk.kernels.bulk.datasets import BatchSolver
from mazewalk.model.grid import Grid
from mazewalk.model.route import addresses
from mazewalk.parallel.runner import run_in_order, worker_count
from mazewalk.support.blocks import spans

# The cells in a chunk: a few hundredths of a second of work, or more where it has to travel.
_LOCAL_CELLS = 1 << 19 if COMPILED else 1 << 13
_REMOTE_CELLS = 4 * _LOCAL_CELLS
_CELLS_OF_OVERHEAD = 16  # Beginning a maze costs about as much as this many cells.


class CandidateChunk(NamedTuple):
    """The candidates of a span that pass the filters. `mazes["cells"]` has their cell bytes."""

    span: range
    numbers: NDArray[np.int64]
    hashes: NDArray[np.uint64]
    mazes: Arrays


def chunks(
    spec: DatasetSpec, first: int, needed: int, workers: int | None, executor: Executor | None
) -> Generator[CandidateChunk, None, None]:
    """Yield the candidates from `first` on, without end. At least `needed` will be used."""
    cells = _LOCAL_CELLS if executor is None else _REMOTE_CELLS
    largest = max(1, cells // (spec.recipe.grid.count + _CELLS_OF_OVERHEAD))
    workers = worker_count(workers, executor)
    size = min(largest, -(-needed // workers))
    work = partial(make_chunk, spec)
    # Workers run ahead, so spare candidates are asked for only once some have been dropped.
    for part in spans(size, first + needed, first), _growing(first + needed, size, largest):
        yield from run_in_order(work, part, workers=workers, executor=executor)


def _growing(first: int, size: int, largest: int) -> Iterator[range]:
    while True:
        yield range(first, first + size)
        first, size = first + size, min(2 * size, largest)


def make_chunk(spec: DatasetSpec, span: range) -> CandidateChunk:
    recipe, grid = spec.recipe, spec.recipe.grid
    goals = None
    if recipe.endpoints == "corners":
        goals = memoryview(array("i", map(grid.index, recipe.goals)))
    batch = BatchSolver(recipe.generator(), goals, len(span))
    least = min(spec.min_steps, grid.count)
    most = grid.count if spec.max_steps is None else min(spec.max_steps, grid.count)
    kept = batch.gather(spec.seed, span.start, least, most, spec.unsolvable)
    numbers, seeds, cells, ends, routes, offsets = map(np.asarray, batch.buffers())
    ends = ends[: 4 * kept].reshape(kept, 2, 2)
    mazes = {
        "cells": cells[: kept * grid.count].reshape(kept, *grid.dimensions),
        "start": _with_floors(grid, ends[:, 0]),
        "goal": _with_floors(grid, ends[:, 1]),
        "path_cells": _with_floors(grid, routes[: 2 * offsets[kept]].reshape(-1, 2)),
        "path_offsets": offsets[: kept + 1],
        "seed": seeds[:kept],
    }
    # The kernel's buffers have room for the worst case. Copying the used part frees them.
    mazes = {name: column.copy() for name, column in mazes.items()}
    return CandidateChunk(span, numbers[:kept].copy(), layout_hashes(mazes["cells"]), mazes)


def _with_floors(grid: Grid, pairs: NDArray[np.int32]) -> NDArray[np.int32]:
    """Turn the kernel's rows and columns, whose rows run on through all floors, into cells."""
    if grid.floors == 1:
        return pairs
    return addresses(grid, (pairs[:, 0] * grid.cols + pairs[:, 1]).data)
