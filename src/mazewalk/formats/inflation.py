"""Thickening walls by a robot's radius, so that the robot can be planned for as a point."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from mazewalk.model.arrays import as_array
from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell
from mazewalk.support.blocks import rectangles

_LONG_ROW = 2048  # The loops run over rows. A tall map with shorter ones is quicker on its side.


def inflated(layout: Layout, radius: float, tile_length: float) -> Layout:
    """Make a wall of each tile whose centre is at most `radius` from the centre of a wall."""
    grid = layout.grid
    # Divide the decimals as they were written: in floats, 0.15 / 0.05 falls short of 3.
    tiles = Fraction(str(radius)) / Fraction(str(tile_length))
    squared = min(math.floor(tiles**2), grid.rows**2 + grid.cols**2)
    walls = _walls(layout)
    if grid.cols < min(grid.rows, _LONG_ROW):
        near = _transposed(_dilated(_transposed(walls), squared))
    else:
        near = _dilated(walls, squared)
    narrowed = Layout.of_tiles(grid.rows, grid.cols, near.data.cast("B"))
    if layout.costs is None:
        return narrowed
    return narrowed.with_costs(np.asarray(layout.costs.view()).reshape(near.shape))


def wall_distance(layout: Layout, cell: Cell) -> float:
    """Return the distance in tiles from a tile to the nearest wall. There must be a wall."""
    walls, (row, col), reach = _walls(layout), cell, 1
    while True:
        top, left = max(row - reach, 0), max(col - reach, 0)
        rows, cols = walls[top : row + reach + 1, left : col + reach + 1].nonzero()
        distance = float(np.hypot(rows + top - row, cols + left - col).min(initial=math.inf))
        if distance <= reach:
            return distance
        reach *= 2


def _walls(layout: Layout) -> NDArray[np.bool_]:
    return as_array(layout.grid, layout.solids()).view(bool)


def _transposed(tiles: NDArray[np.bool_]) -> NDArray[np.bool_]:
    turned = np.empty(tiles.shape[::-1], bool)
    for rows, cols in rectangles(*tiles.shape):
        turned[cols, rows] = tiles[rows, cols].T
    return turned


def _dilated(walls: NDArray[np.bool_], squared: int) -> NDArray[np.bool_]:
    """Mark the tiles whose squared distance from a wall is at most `squared`.

    A wall that is d rows away covers a run of sqrt(squared - d²) tiles to each side of its column.
    Only the nearest wall of each column matters, and running extremes join the runs of a row, so
    the time does not depend on the radius.
    """
    rows, cols = walls.shape
    far = min(math.isqrt(squared) + 1, rows)
    half_runs = np.array([*(math.isqrt(squared - d * d) for d in range(far)), -1], np.int32)
    rows_away = np.empty(walls.shape, np.min_scalar_type(far + 1))
    above = below = np.full(cols, far, rows_away.dtype)
    for row in range(rows):
        rows_away[row] = above = np.minimum(above + 1, far) * ~walls[row]
    near, columns = np.empty(walls.shape, bool), np.arange(cols, dtype=np.int32)
    for row in reversed(range(rows)):
        below = np.minimum(below + 1, rows_away[row])
        half_run = half_runs.take(below)
        from_left = np.maximum.accumulate(columns + half_run) >= columns
        from_right = np.minimum.accumulate((columns - half_run)[::-1])[::-1] <= columns
        near[row] = from_left | from_right
    return near
