"""The line that shows a route."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.model.arrays import numbers_of
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.outline import beyond
from mazewalk.shapes.paths import MOVE, Floats, Integers, Path
from mazewalk.support.errors import MazeError

_OVERHANG = 0.7  # How far from a cell's centre a step through a wrapped rim is drawn.
_INTO_TUNNEL = 0.63  # The same for a step under a bridge, which ends beneath its rail.


def route_cells(grid: Grid, route: Any) -> Integers:
    """Return the numbers of a user's cells. They need not make a right answer."""
    try:
        cells = np.asarray(list(route) if isinstance(route, Iterator) else route)
    except ValueError:
        cells = np.asarray(None)
    parts = len(grid.dimensions)
    if cells.shape in ((0,), (0, parts)):
        return np.zeros(0, np.intp)
    if cells.ndim != 2 or cells.shape[1] != parts or cells.dtype.kind not in "iu":
        cell = "(row, col)" if parts == 2 else "(floor, row, col)"
        raise MazeError(f"route must be what solve returns, or a list of {cell} cells")
    return numbers_of(grid, cells, "the route's cell")


def sides_between(
    layout: Layout, exits: NDArray[np.uint8], here: Integers, there: Integers
) -> NDArray[np.uint8]:
    """Return the bit of the exit that leads from each cell to its partner, or 0 if none does."""
    found = np.zeros(len(here), np.uint8)
    for side in range(len(layout.grid.tiling.sides)):
        able = np.flatnonzero((exits[here] >> side & 1 != 0) & (found == 0))
        found[able[beyond(layout, here[able], side) == there[able]]] = 1 << side
    return found


def route_path(layout: Layout, cells: Integers) -> Path:
    """Return a line through the cells, of which there must be at least one."""
    grid = layout.grid
    if own := grid.tiling.own_route(*np.divmod(cells, grid.cols)):
        return own
    points, style = grid.geometry.centres(cells), grid.tiling.route_style
    if grid.wrap:
        return _without_straight_joints(_through_rim(grid, points))
    if grid.crossings:
        return _without_straight_joints(_through_tunnels(points))
    stairs = np.flatnonzero(np.diff(grid.geometry.levels(cells))) + 1
    floors = np.split(points, stairs)
    if style != "centres":
        floors = [
            _door_to_door(layout, part, style == "rounded") for part in np.split(cells, stairs)
        ]
    path = _line(np.concatenate(floors))
    path.verbs[np.cumsum([len(part) for part in floors[:-1]], dtype=np.intp)] = MOVE
    return _without_straight_joints(path)


def _door_to_door(layout: Layout, cells: Integers, rounded: bool) -> Floats:
    """Join the doors, not the centres, so that a corridor has no zigzags.

    A rounded line swings halfway to each centre, which keeps a sharp turn off the wall's end.
    """
    geometry, allowed = layout.grid.geometry, np.frombuffer(layout.grid.allowed_sides(), np.uint8)
    centres, sides = geometry.centres(cells), sides_between(layout, allowed, cells[:-1], cells[1:])
    doors = (centres[:-1] + centres[1:]) / 2  # For a wrong answer's jumps.
    for side in range(geometry.side_count):
        steps = np.flatnonzero(sides == 1 << side)
        doors[steps] = geometry.doors(cells[steps], side)[0]
    if rounded:
        swings = (doors[:-1] + doors[1:]) / 4 + centres[1:-1] / 2
        doors = np.insert(doors, np.arange(1, len(doors)), swings, axis=0)
    return np.concatenate([centres[:1], doors, centres[-1:]])


def _line(points: Floats) -> Path:
    return Path.of_figures(points[None])


def _through_rim(grid: Grid, points: Floats) -> Path:
    """Draw each step round the back as a stub that leaves and a stub that comes in."""
    steps = np.diff(points, axis=0)
    round_the_back = (np.abs(steps) > 1) & (np.abs(steps) == [grid.cols - 1, grid.rows - 1])
    jumps = np.flatnonzero(round_the_back.any(axis=1))
    return _broken(points, jumps, -np.sign(steps[jumps]) * _OVERHANG)


def _through_tunnels(points: Floats) -> Path:
    """Draw each step under a bridge as a stub that goes in and a stub that comes out."""
    steps = np.diff(points, axis=0)
    jumps = np.flatnonzero((np.abs(steps).max(axis=1, initial=0) == 2) & (steps == 0).any(axis=1))
    return _broken(points, jumps, np.sign(steps[jumps]) * _INTO_TUNNEL)


def _broken(points: Floats, jumps: Integers, stubs: Floats) -> Path:
    """Return the line through the points, with only a stub at each end of these steps."""
    added = np.stack([points[jumps] + stubs, points[jumps + 1] - stubs], axis=1).reshape(-1, 2)
    path = _line(np.insert(points, np.repeat(jumps + 1, 2), added, axis=0))
    path.verbs[jumps + 2 * np.arange(1, len(jumps) + 1)] = MOVE
    return path


def _without_straight_joints(path: Path) -> Path:
    steps = np.diff(path.points, axis=0)
    same = np.abs(np.diff(steps, axis=0)) < 1e-6
    needed = np.ones(len(path.verbs), bool)
    needed[1:-1] = (
        ~(same[:, 0] & same[:, 1]) | (path.verbs[1:-1] == MOVE) | (path.verbs[2:] == MOVE)
    )
    return Path(path.points[needed], path.verbs[needed])
