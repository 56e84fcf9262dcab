"""The lines of a maze's walls, and the openings in its rim."""

import numpy as np
from numpy.typing import NDArray

from mazewalk.kernels.core.constants import SOLID
from mazewalk.kernels.core.lattice import apply_mask
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.model.outline import outer_sides
from mazewalk.shapes.geometry import Geometry
from mazewalk.shapes.paths import Integers, Path
from mazewalk.shapes.shape import Shape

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


def rim_sides(layout: Layout) -> NDArray[np.uint8]:
    """Return a bit for each side that has no cell beyond it, or only one that a mask leaves out."""
    if layout.kind == "tiles":
        return closed_sides(layout)
    joined = np.frombuffer(without_inner_walls(layout), np.uint8)
    return np.where(joined == SOLID, 0, ~joined)


def without_inner_walls(layout: Layout) -> bytearray:
    """Return thin-walled cells with every side open that has a cell beyond it on the page."""
    grid = Grid(layout.grid.rows, layout.grid.cols, layout.grid.shape, floors=layout.grid.floors)
    joined = bytearray(grid.allowed_sides())
    apply_mask(grid.lattice, (np.frombuffer(layout.cells, np.uint8) != SOLID).tobytes(), joined)
    return joined


def wall_path(geometry: Geometry, closed: NDArray[np.uint8]) -> Path:
    """Return each closed side once."""
    stride = geometry.shape.extent[0] + 1
    find = _merged_walls if geometry.shape.straight_walls else _single_walls
    j, i = np.divmod(find(geometry, closed, stride), stride)
    return geometry.shape.figures(i, j)


def frame_of_tiles(geometry: Geometry, closed: NDArray[np.uint8], width: float) -> Path:
    """Return the middle line of a frame of this width, which lies just outside the tiles."""
    frame = wall_path(geometry, closed)
    frame.points[frame.points == 0] = -width / 2
    frame.points[frame.points == geometry.shape.extent] += width / 2
    return frame


def _single_walls(geometry: Geometry, closed: NDArray[np.uint8], stride: int) -> Integers:
    """Return the two ends of each wall, as corners numbered `j * stride + i`."""
    count = stride * (geometry.shape.extent[1] + 1)
    keys = []
    for side in range(geometry.side_count):
        i, j = geometry.side_ends(np.flatnonzero(closed & (1 << side)), side)
        ends = j.astype(np.int64) * stride + i
        keys.append(ends.min(axis=1) * count + ends.max(axis=1))
    walls = np.column_stack(np.divmod(np.unique(np.concatenate(keys)), count))
    proper: Integers = walls[walls[:, 0] != walls[:, 1]]
    return proper


def _merged_walls(geometry: Geometry, closed: NDArray[np.uint8], stride: int) -> Integers:
    """Do as `_single_walls`, but join the walls that continue one another.

    Every corner gets two bits for each direction: a side begins here, and a side ends here. A run
    begins or ends where only one of them is set, so the work is linear in the cells.
    """
    corners = np.zeros(stride * (geometry.shape.extent[1] + 1), np.uint8)
    for first in range(0, len(closed), _CHUNK):
        for side in range(geometry.side_count):
            cells = first + np.flatnonzero(closed[first : first + _CHUNK] & (1 << side) != 0)
            _mark_ends(geometry.shape, cells.astype(np.int32), side, corners)
    runs = [
        np.column_stack([_run_ends(corners, stride, direction, bit) for bit in (1, 2)])
        for direction in (_LEVEL, *_SLANTS)
    ]
    return np.concatenate(runs)


def _mark_ends(shape: Shape, cells: Integers, side: int, corners: NDArray[np.uint8]) -> None:
    row, col = np.divmod(cells, shape.cols)
    (i0, j0), (i1, j1) = shape.corner(row, col, side), shape.side_end(row, col, side)
    stride = shape.extent[0] + 1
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


def open_rim(maze: Maze, closed: NDArray[np.uint8]) -> None:
    """Open a side for each end point on the rim: upward for the start, downward for a goal."""
    if maze.wrap:  # There a gap in the rim is a passage.
        return
    layout = layout_of(maze)
    geometry = layout.grid.geometry
    goals = maze.goals if len(maze.goals) <= _MOST_OPENINGS else ()
    ends = np.array([layout.grid.number(cell) for cell in (maze.start, *goals)])
    for place, outer in enumerate(outer_sides(layout, ends)):
        end = ends[place]
        sides = [side for side in range(geometry.side_count) if (outer & closed[end]) >> side & 1]
        if sides and not layout.is_solid(end):
            toward = (0.5, 1) if place else (-0.5, -1)
            fits = {side: geometry.doors(ends, side)[1][place] @ toward for side in sides}
            best_first = sorted(sides, key=fits.__getitem__, reverse=True)
            closed[end] &= 0xFF ^ geometry.shape.opening(best_first)
