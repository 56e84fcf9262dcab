"""Steps from one cell to all others."""

from typing import TYPE_CHECKING

from mazewalk.kernels.core.buffers import zeros
from mazewalk.kernels.searching.search import measure_distances
from mazewalk.model.layout import warn_if_slow
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.shape import Cell

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def distances(maze: Maze, source: Cell | None = None) -> "NDArray[np.int32]":
    """Return each cell's steps from `source` (by default the start), or -1 where unreachable.

    >>> distances(Maze.from_tiles([[0, 0], [1, 0]])).tolist()
    [[0, 1], [-1, 2]]
    """
    import numpy as np

    steps = np.frombuffer(flat_distances(maze, source), np.int32)
    return steps.reshape(layout_of(maze).grid.dimensions)


def flat_distances(maze: Maze, source: Cell | None = None) -> memoryview:
    """Return the same as `distances`, by cell number and without NumPy."""
    layout = layout_of(maze)
    first = layout.grid.index(maze.start if source is None else source, "the source")
    warn_if_slow(layout.grid.count)
    steps = zeros(layout.grid.count, "i")
    measure_distances(layout.grid.lattice, layout.cells, first, steps)
    return steps
