"""How near to a goal one can get."""

import numpy as np

from mazewalk.model.grid import Grid
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.paths import Floats, Integers
from mazewalk.shapes.shape import Cell
from mazewalk.solvers.pricing import least_costs

# Squared distances that differ by less than this share are equal, but for rounding.
_EQUAL_WITHIN = 1e-12
_CELLS_AT_A_TIME = 1 << 16


def nearest_reachable(maze: Maze, diagonal: bool) -> Cell | None:
    """Return the reachable cell whose centre is nearest to a goal's; of several, the cheapest.

    Return None if the start is a wall.
    """
    layout = layout_of(maze)
    grid = layout.grid
    costs = np.asarray(least_costs(layout, [grid.number(maze.start)], diagonal))
    goals = _positions(grid, np.array([grid.number(goal) for goal in maze.goals]))
    nearest, squares = np.zeros(0, np.intp), np.zeros(0)
    for first in range(0, grid.count, _CELLS_AT_A_TIME):
        reached = first + np.flatnonzero(costs[first : first + _CELLS_AT_A_TIME] < np.inf)
        if len(reached):
            nearest = np.append(nearest, reached)
            squares = np.append(squares, _least_squares(grid, reached, goals))
            kept = squares <= squares.min() * (1 + _EQUAL_WITHIN) + _EQUAL_WITHIN
            nearest, squares = nearest[kept], squares[kept]
    return grid.cell(int(nearest[costs[nearest].argmin()])) if len(nearest) else None


def _positions(grid: Grid, cells: Integers) -> Floats:
    """Return x, y and the floor of these cells, as 3 x n."""
    geometry = grid.geometry
    return np.vstack([geometry.centres(cells).T, geometry.levels(cells)])


def _least_squares(grid: Grid, cells: Integers, goals: Floats) -> Floats:
    """Return each cell's squared distance from the nearest goal."""
    positions = _positions(grid, cells)
    box = grid.tiling.box
    periods = np.array([[box.width], [box.height], [np.inf]])
    least = np.full(len(cells), np.inf)
    for goal in goals.T:
        gaps = np.abs(positions - goal[:, None])
        if grid.wrap:
            gaps = np.minimum(gaps, periods - gaps)
        least = np.minimum(least, (gaps * gaps).sum(axis=0))
    return least
