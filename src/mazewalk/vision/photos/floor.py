"""The floor on which a route may run, as a fine maze of tiles.

A wall can be faint, or cracked where the pen skipped, and a route through it looks as good as the
true one. So the floor is what remains when as much ink as possible counts as wall, and as wide a
disc as possible still gets from the start to the goal. If a reading that is nearly as strict takes
another way, the route depends on a threshold, and is refused.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from mazewalk.model.maze import Maze
from mazewalk.solvers.solving import solve
from mazewalk.vision.arrays import Flags, Floats, Integers, Pixels
from mazewalk.vision.photos.regions import (
    FRINGE,
    Components,
    distance_to,
    grown,
    nearest,
    points_of,
    polygon,
)
from mazewalk.vision.photos.tracing import CRACK, Tracing

# The most ink that is still floor, from the strictest. Each step of a third adds 1 to the doubt.
_LEVELS = (0.14, 0.19, 0.25, 0.32, 0.42, 0.55, 0.72)
# The disc's radius in corridor widths, and the doubt that each adds. Corridors vary in width far
# more often than walls crack, so the first step adds little.
_RADII = {0.27: 0.0, 0.2: 0.5, CRACK: 1.2, 0.0: 2.5}
_FROM_STRICTEST = sorted(
    (steps + more, level, radius)
    for (steps, level), (radius, more) in product(enumerate(_LEVELS), _RADII.items())
)
_RIVAL = 1  # A floor with no more extra doubt than this must give the same route.
_AS_LONG = 0.05  # Routes that differ in length by less than this share are equally good answers.
_AT_END = 3  # Pitches. A mark that is this near to an end point shows that point.
_MOST_CROSSED = 4  # More marks on a route than these are a dotted solution.
_WALL_COST = 12  # Of a tile beside a wall. One in the middle of a corridor costs 1.


class Floor(NamedTuple):
    """The tiles that a route may use, the end points on them, and a route as points (x, y)."""

    tiles: Flags
    clearance: Floats
    ends: list[Integers]
    route: Integers

    def costs(self, corridor: float) -> Pixels:
        """Return costs that keep a route to the middle of the corridors. A wall has 0."""
        nearness = 1 - np.minimum(self.clearance * (2 / corridor), 1)
        return np.asarray(np.rint(1 + (_WALL_COST - 1) * nearness) * self.tiles, np.uint8)


class LeakError(Exception):
    """The route depends on whether the ink at a point is a wall."""

    def __init__(self, point: Integers) -> None:
        self.point = point


def usual_floor(tracing: Tracing) -> Floor:
    """Return the floor for want of end points by which to find a stricter one."""
    return Floor(tracing.pieces.labels > 0, tracing.clearance, [], np.zeros((0, 2), int))


def strictest_floor(tracing: Tracing, ends: Sequence[Integers], marks: Flags) -> Floor | None:
    """Return the strictest floor that joins the end points, or None if no floor does."""
    best, most_doubt = None, np.inf
    clearance_at = cache(lambda level: distance_to(tracing.walls(level)))
    for doubt, level, radius in _FROM_STRICTEST:
        if doubt > most_doubt:
            break
        floor = _joining(tracing, ends, clearance_at(level), radius)
        if floor and best is None:
            best, most_doubt = floor, doubt + _RIVAL if doubt else 0
            if level > _LEVELS[0]:
                _refuse_if_avoidable(tracing, ends, floor, radius, *_darkest_spot(tracing, floor))
            for spot, barred in _marks_on_the_way(tracing, floor, marks):
                _refuse_if_avoidable(tracing, ends, floor, radius, spot, barred)
        elif floor and best and not same_way(tracing, best.route, floor.route):
            cols, rows = floor.route.T
            raise LeakError(floor.route[best.clearance[rows, cols].argmin()])
    return best


def _darkest_spot(tracing: Tracing, floor: Floor) -> tuple[Integers, Floats]:
    """Return where the route has the most ink, and the clearance if it may not pass there."""
    cols, rows = floor.route.T
    spot = floor.route[tracing.ink[rows, cols].argmax()]
    barred = floor.clearance.copy()
    cv2.circle(barred, spot.tolist(), round(tracing.outline.corridor), 0, cv2.FILLED)
    return spot, barred


def _marks_on_the_way(
    tracing: Tracing, floor: Floor, marks: Flags
) -> Iterator[tuple[Integers, Floats]]:
    """Yield each mark that the route crosses midway, and the clearance if that is a wall."""
    if not marks.any():
        return
    apart = np.linalg.norm(floor.route[:, None] - np.array(floor.ends), axis=2).min(axis=1)
    points = floor.route[apart > _AT_END * tracing.outline.pitch]
    patches = Components.of(grown(marks, FRINGE))
    labels = patches.labels[points[:, 1], points[:, 0]]
    crossed = np.unique(labels[labels > 0])
    for label in crossed if len(crossed) <= _MOST_CROSSED else ():
        barred = np.minimum(floor.clearance, distance_to(patches.labels == label))
        yield points[np.argmax(labels == label)], barred


def _refuse_if_avoidable(
    tracing: Tracing,
    ends: Sequence[Integers],
    floor: Floor,
    radius: float,
    spot: Integers,
    barred: Floats,
) -> None:
    """A smudge or a mark on the route may hide a wall, unless there is no other way."""
    other = _joining(tracing, ends, barred, radius)
    if other and not same_way(tracing, floor.route, other.route):
        raise LeakError(spot)


def same_way(tracing: Tracing, one: Integers, other: Integers) -> bool:
    """Whether two routes are as long as each other, or have no wall between them."""
    lengths = [np.abs(np.diff(route, axis=0)).sum() for route in (one, other)]
    if abs(lengths[0] - lengths[1]) <= _AS_LONG * max(lengths):
        return True
    between = polygon(np.vstack([one, other[::-1]]), tracing.ink.shape) & tracing.outline.walls
    return bool(np.count_nonzero(between) < tracing.outline.corridor * tracing.outline.thickness)


def _joining(
    tracing: Tracing, ends: Sequence[Integers], clearance: Floats, radius: float
) -> Floor | None:
    """Return the floor that a disc can roll on, if it joins the end points."""
    tiles = (clearance > radius * tracing.outline.corridor) & tracing.inside
    places = [_step_onto(tiles, end, tracing.clearance[end[1], end[0]]) for end in ends]
    start, *goals = ((int(y), int(x)) for x, y in places)
    route = solve(Maze.from_tiles(~tiles, start=start, goals=goals))
    return None if route is None else Floor(tiles, clearance, places, np.asarray(route)[:, ::-1])


def _step_onto(tiles: Flags, point: Integers, reach: float) -> Integers:
    """Return the nearest tile within a reach in which there is no wall."""
    left, top = corner = np.maximum(point - int(reach), 0)
    window = tiles[top : point[1] + int(reach) + 1, left : point[0] + int(reach) + 1]
    place, distance = nearest(points_of(window) + corner, point)
    return place if distance <= reach else point
