"""Where the rim is open at a maze's end points."""

from typing import NamedTuple

import numpy as np

from mazewalk.drawing.walls import closed_sides, open_rim
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.paths import Floats

_SAME_WAY = 0.4  # The least cosine between two doors that are halves of one opening.


class Opening(NamedTuple):
    """The middle of a gap in the rim, and the unit vector that leaves by it."""

    door: Floats
    outward: Floats


def openings(maze: Maze) -> dict[int, Opening]:
    """Return the opening of each end point that has one, by the number of its cell."""
    layout = layout_of(maze)
    geometry, closed = layout.grid.geometry, closed_sides(layout)
    opened = closed.copy()
    open_rim(maze, opened)
    gaps = closed ^ opened
    found = {}
    for number in np.flatnonzero(gaps).tolist():
        cell = np.array([number])
        sides = [side for side in range(geometry.side_count) if gaps[number] >> side & 1]
        doors = [geometry.doors(cell, side) for side in sides if geometry.has_side(cell, side)[0]]
        if doors:
            # A ring's cell opens in two halves. A start that is a goal too opens on two sides.
            halves = [door for door in doors if door[1][0] @ doors[0][1][0] > _SAME_WAY]
            door, outward = np.mean(halves, axis=0)[:, 0]
            found[number] = Opening(door, outward / np.hypot(*outward))
    return found
