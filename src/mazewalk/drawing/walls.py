"""The lines of a maze's walls, and the openings in its rim."""

import numpy as np
from numpy.typing import NDArray

from mazewalk.drawing.geometry import Geometry
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.shapes import SHAPES, Cell
from mazewalk.shapes.paths import Integers, Path

# The directions of sides on the lattice: level, then the steps of i for one step down.
_LEVEL, _SLANTS = 0, {1: -1, 2: 0, 3: 1}
_CHUNK = 1 << 16
_MOST_OPENINGS = 8  # More goals than this would leave little of the rim.


def closed_sides(layout: Layout) -> NDArray[np.uint8]:
    """Return a bit for each side that gets a line: the rim of tiles, or every thin wall."""
    if layout.kind == "tiles":
        return np.frombuffer(layout.grid.allowed_sides(), np.uint8) ^ np.uint8(0b1111)
    cells = np.frombuffer(layout.two_way()[0], np.uint8)
    return np.where(cells == SOLID, 0, ~cells)


def wall_path(geometry: Geometry, closed: NDArray[np.uint8]) -> Path:
    """Return each closed side once, with those that continue one another merged.

    Every corner gets two bits for each direction: a side begins here, and a side ends here. A run
    begins or ends where only one of them is set, so the work is linear in the cells.
    """
    stride = geometry.extent[0] + 1
    corners = np.zeros(stride * (geometry.extent[1] + 1), np.uint8)
    for first in range(0, len(closed), _CHUNK):
        for side in range(geometry.side_count):
            cells = first + np.flatnonzero(closed[first : first + _CHUNK] & (1 << side) != 0)
            _mark_ends(geometry, cells.astype(np.int32), side, corners)
    runs = [
        np.column_stack([_run_ends(corners, stride, direction, bit) for bit in (1, 2)])
        for direction in (_LEVEL, *_SLANTS)
    ]
    j, i = np.divmod(np.concatenate(runs), stride)
    return geometry.figures(i, j)


def _mark_ends(geometry: Geometry, cells: Integers, side: int, corners: NDArray[np.uint8]) -> None:
    row, col = np.divmod(cells, geometry.grid.cols)
    (i0, j0), (i1, j1) = geometry.corner(row, col, side), geometry.corner(row, col, side + 1)
    stride = geometry.extent[0] + 1
    one, other = j0 * stride + i0, j1 * stride + i1
    begins, ends = np.minimum(one, other), np.maximum(one, other)
    directions = np.where(j0 == j1, _LEVEL, 2 + np.sign((i1 - i0) * (j1 - j0)))
    for direction in (_LEVEL, *_SLANTS):
        chosen = (directions == direction) & (begins != ends)
        corners[begins[chosen]] |= 1 << 2 * direction
        corners[ends[chosen]] |= 2 << 2 * direction


def _run_ends(corners: NDArray[np.uint8], stride: int, direction: int, bit: int) -> Integers:
    """Return the corners that have only this one of a direction's bits, line by line."""
    found = np.flatnonzero(corners & (3 << 2 * direction) == bit << 2 * direction).astype(np.int32)
    if direction == _LEVEL:
        return found
    j, i = np.divmod(found, stride)
    line = i - _SLANTS[direction] * j
    line -= line.min(initial=0)
    # NumPy sorts 16-bit numbers by radix.
    order: Integers = line.astype(np.min_scalar_type(line.max(initial=0))).argsort(kind="stable")
    return found[order]


def open_rim(maze: Maze, geometry: Geometry, closed: NDArray[np.uint8]) -> None:
    """Open a side for each end point on the rim: upward for the start, downward for a goal."""
    if maze.wrap:  # There a gap in the rim is a passage.
        return
    layout = layout_of(maze)
    goals = maze.goals if len(maze.goals) <= _MOST_OPENINGS else ()
    for cell, toward in [(maze.start, (-0.5, -1)), *((goal, (0.5, 1)) for goal in goals)]:
        index = layout.grid.index(cell)
        if layout.is_solid(index):
            continue
        facing = {}
        for side in range(geometry.side_count):
            outward = geometry.doors(np.array([index]), side)[1][0]
            if closed[index] >> side & 1 and outward.any() and _sees_outside(layout, cell, side):
                facing[side] = outward @ toward
        if facing:
            # The outer side of a ring's cell may be in two halves.
            sides = 0b11 if maze.shape == "polar" else 1 << max(facing, key=facing.__getitem__)
            closed[index] &= 0xFF ^ sides


def _sees_outside(layout: Layout, cell: Cell, side: int) -> bool:
    """Whether only masked cells lie beyond this side, so that it is not the edge of a hole."""
    grid = layout.grid
    if grid.shape == "polar" and side != 0:
        return False
    beside = SHAPES["square" if grid.shape == "triangle" else grid.shape].beside
    beyond = beside(*cell)[side]
    while beyond and grid.contains(*beyond):
        if not layout.is_solid(beyond[0] * grid.cols + beyond[1]):
            return False
        beyond = beside(*beyond)[side]
    return True
