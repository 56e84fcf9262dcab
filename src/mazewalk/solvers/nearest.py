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
    reached = np.flatnonzero(costs < np.inf)
    if not len(reached):
        return None
    goals = _positions(grid, np.array([grid.number(goal) for goal in maze.goals]))
    parts = np.array_split(reached, 1 + len(reached) // _CELLS_AT_A_TIME)
    squares = np.concatenate([_least_squares(grid, part, goals) for part in parts])
    nearest = reached[squares <= squares.min() * (1 + _EQUAL_WITHIN) + _EQUAL_WITHIN]
    return grid.cell(int(nearest[costs[nearest].argmin()]))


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
