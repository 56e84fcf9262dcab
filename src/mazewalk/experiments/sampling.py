"""Which random numbers a trial uses, and which kernel runs it. Both are fixed for ever."""

from typing import NamedTuple

from mazewalk.experiments.models import MODELS, Point
from mazewalk.kernels import COMPILED
from mazewalk.kernels.core.rng import mix
from mazewalk.kernels.percolation.bit_parallel import BitParallelTrials
from mazewalk.kernels.percolation.trials import SearchTrials
from mazewalk.support.seeds import threshold

# Flooding 64 whole mazes at once beats searching each up to about this many cells.
_MOST_CELLS_BIT_PARALLEL = 900
TRIALS_PER_WORD = 64
# The steps in the smallest chunk, where a trial takes about `rows + cols` of them.
_FEWEST_STEPS = 1 << 19 if COMPILED else 1 << 13
_LARGEST_LOCAL, _LARGEST_REMOTE = 8, 64  # As multiples of the smallest chunk.


class TrialChunk(NamedTuple):
    """Some of the trials of the point at `slot` in a sweep."""

    slot: int
    point: Point
    seed: int
    trials: range


def point_seed(seed: int, point: Point) -> int:
    """Give each point numbers of its own, whatever else is in the sweep."""
    for part in (MODELS[point.model].stream, point.rows, point.cols, threshold(point.p or 0)):
        seed = mix(seed, part)
    return seed


def count_solved(chunk: TrialChunk) -> tuple[TrialChunk, int]:
    """Run a chunk, and return it with the number of its mazes that have a path."""
    _, rows, cols, p = chunk.point
    tiles = MODELS[chunk.point.model].tiles
    kernel: BitParallelTrials | SearchTrials
    if p is not None and rows * cols <= _MOST_CELLS_BIT_PARALLEL:
        kernel = BitParallelTrials(rows, cols, threshold(p), tiles)
    else:
        kernel = SearchTrials(rows, cols, threshold(p or 0), tiles, algorithm_a=p is None)
    seed = point_seed(chunk.seed, chunk.point)
    return chunk, kernel.count(seed, chunk.trials.start, chunk.trials.stop)


def chunk_size(point: Point, share: int, remote: bool) -> int:
    """Choose the trials in a chunk, as near to `share` as two limits allow.

    A chunk must outweigh the cost of handing it out, yet end soon enough to show progress.
    """
    least = _FEWEST_STEPS // (point.rows + point.cols) + 1
    size = max(least, min(share, least * (_LARGEST_REMOTE if remote else _LARGEST_LOCAL)))
    return size if size < TRIALS_PER_WORD else size - size % TRIALS_PER_WORD
