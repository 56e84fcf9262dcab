"""Which strokes of a picture form a maze, how wide its corridors are, and where it ends."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from mazewalk.vision.arrays import Flags, Floats, Integers
from mazewalk.vision.photos.regions import (
    FRINGE,
    Components,
    border_of,
    contour_of,
    distance_to,
    grown,
    hull_of,
    margin_of,
    points_of,
    polygon,
    ridge_of,
    shrunk,
)

LEAST_SIDE = 24  # Pixels. Anything smaller has no room for corridors.
_MINOR = 0.12  # Of the longest stroke's length or extent. Less is lettering, or a loose wall.
_ELSEWHERE = 0.05  # The weight of a stroke where no maze is expected.
_DOT = 4  # Wall thicknesses. A shorter stroke does not narrow a corridor.
_SHORTEST_WALL = 2.5  # Corridor widths. Letters and dots in the corridors are shorter.
_SHORTEST_RIM = 3.5  # Corridor widths. Arrows and letters beside the rim are shorter.
_NEXT_WALL = 1.5  # Pitches within which the next wall of the same maze lies.
_DENT = 0.2  # Corridor widths. Nearer to a wall than this, the dents in a rim run together.
_ONE_GAP = 1.5  # Corridor widths of open rim that an entrance may account for.
_GAPS = 2.5  # The same for an entrance and an exit.
_ALONGSIDE = 1.5  # Corridor widths for which two strokes of one maze run side by side, at least.
_STRAIGHT = 0.6  # Corridor widths. A stroke that strays less from a line has no wall branching off.
_ALIKE = 2.5  # The walls of one maze differ in thickness by less than this factor.
THICKEST = 4  # Walls so many times as wide as the corridors are surely the floor.
_DISC = 1.6  # Corridor widths. A disc of this radius rolls round the rim and enters no gap.
_FRAMED = 0.5  # The space in a frame is at least this share of the frame's hull.
_PLAIN = 1.15  # The way round that space, over its hull's. Walls that branch off make it longer.
_FRAME_EDGES = 4  # A loop has two edges as long as that way. A maze round a hole has many more.
_BOWED = 0.03  # Of its length. A rule on a bent page strays less, and a freehand wall more.
_BOX = 4  # Corners.
_BOX_DEPTH = 0.04  # Of a box's size. The walls that branch from a rim reach further in.
_MOST_ROUNDS = 12  # Of adding the next wall. Each ring of a round maze may be a stroke by itself.


class Outline(NamedTuple):
    """A maze's walls and all that lies within them. Widths are in pixels."""

    walls: Flags
    inside: Flags
    corridor: float
    thickness: float

    @property
    def pitch(self) -> float:
        return self.corridor + self.thickness


def outlines(inked: Flags, within: Flags, *, whole: bool) -> Iterator[Outline]:
    """Yield what may be mazes, the one with the longest stroke first.

    `within` is where the maze is expected. The grain of a table elsewhere may be far longer.
    Unless this is the `whole` picture, it was cut out round the maze.
    """
    strokes = Components.of(inked)
    edges = border_of(inked)
    lengths = strokes.count_in(edges)
    expected = strokes.count_in(edges & within)
    large = (expected + _ELSEWHERE * lengths) * (strokes.boxes[:, 2:].min(axis=1) >= LEAST_SIDE)
    # Strokes that run out of a close view are left out: a cut frame no longer looks like one.
    uncut = (strokes.count_in(margin_of(inked)) == 0) | whole
    free = (strokes.areas > 0) & (uncut | (expected > 0))
    for longest in _boxes_last(strokes, large):
        if free[longest] and not _is_frame(strokes, longest):
            outline = _around(strokes, longest, free, lengths)
            free[longest] = False
            if outline:
                free &= strokes.count_in(outline.walls) == 0
                yield outline


def _boxes_last(strokes: Components, sizes: Floats) -> Iterator[int]:
    """Yield the major strokes by size. A bare box waits, as it may be a frame that a title cuts."""
    boxes = []
    for stroke in np.argsort(-sizes)[: np.count_nonzero(sizes > _MINOR * sizes.max())].tolist():
        if _rule_corners(strokes, stroke, _BOX_DEPTH * strokes.boxes[stroke, 2:].min()) == _BOX:
            boxes.append(stroke)
        else:
            yield stroke
    yield from boxes


def _is_frame(strokes: Components, stroke: int) -> bool:
    """Whether a stroke is a plain loop, perhaps with a box for a title.

    The route must not run between it and the maze.
    """
    pixels = np.pad(strokes.cropped(stroke), 1)
    contour = contour_of(pixels)
    holes = polygon(contour, pixels.shape) & ~pixels
    if not holes.any():
        return False
    hole = cv2.approxPolyDP(contour_of(holes), FRINGE, closed=True)
    around = cv2.arcLength(cv2.convexHull(hole), closed=True)
    return bool(
        cv2.contourArea(hole) > _FRAMED * cv2.contourArea(cv2.convexHull(contour))
        and cv2.arcLength(hole, closed=True) < _PLAIN * around
        and np.count_nonzero(border_of(pixels)) < _FRAME_EDGES * around
    )


def _around(strokes: Components, longest: int, free: Flags, lengths: Integers) -> Outline | None:
    """Measure the corridors beside the longest stroke, and gather the maze that it belongs to."""
    walls = strokes.labels == longest
    thickness = 2 * float(strokes.areas[longest] / lengths[longest])
    clearance = distance_to(walls | strokes.where(strokes.extents > _DOT * thickness))
    middles = clearance[ridge_of(clearance) & hull_of(walls)]
    if len(middles) < LEAST_SIDE:
        return None
    corridor = 2 * float(np.median(middles)) - 1
    if thickness > THICKEST * corridor:
        return None
    ratios = 2 * strokes.areas.clip(1) / lengths.clip(1) / thickness
    alike = (ratios > 1 / _ALIKE) & (ratios < _ALIKE)
    walls = _gathered(strokes, longest, free, alike, corridor, thickness)
    return Outline(walls, _enclosed(walls, _DISC * corridor), corridor, thickness)


def _gathered(
    strokes: Components, longest: int, free: Flags, alike: Flags, corridor: float, thickness: float
) -> Flags:
    """Begin with one stroke, and add the `free` ones in and beside it until they have a rim."""
    walls: Flags = strokes.labels == longest
    long = free & (strokes.extents > _SHORTEST_WALL * corridor)
    reach = _NEXT_WALL * (corridor + thickness)
    chosen = np.arange(len(free)) == longest
    for _ in range(_MOST_ROUNDS):
        chosen |= long & (2 * strokes.count_in(grown(hull_of(walls), thickness)) > strokes.areas)
        walls = strokes.where(chosen)
        others = long & ~chosen & (strokes.extents > _SHORTEST_RIM * corridor)
        beside = strokes.count_in(grown(walls, reach)) if others.any() else 0
        others &= beside > 0
        if not others.any():
            break
        corners = np.zeros(len(free), int)
        for stroke in np.flatnonzero(others).tolist():
            slack = min(_STRAIGHT * corridor, _BOWED * strokes.extents[stroke] + thickness)
            corners[stroke] = _rule_corners(strokes, stroke, slack)
        # The walls on the two sides of a route are two strokes, which run beside each other.
        alongside = alike & (beside > _ALONGSIDE * corridor * thickness) & (corners == 0)
        if not (others & alongside).any():
            alongside = _closing_the_rim(strokes, corners, walls, corridor, reach)
        for stroke in np.flatnonzero(others & alongside).tolist():
            larger = strokes.extents[stroke] > strokes.extents[longest]
            chosen[stroke] = not (larger and _is_frame(strokes, stroke))
        if not (others & chosen).any():
            break
        walls = strokes.where(chosen)
    return walls


def _closing_the_rim(
    strokes: Components, corners: Integers, walls: Flags, corridor: float, reach: float
) -> Flags:
    """Flag the strokes at a tear in the rim. A rule must also leave less of the rim open."""
    tear = _open_edge(walls, corridor)
    torn = np.count_nonzero(tear) > _GAPS * corridor
    closing: Flags = torn & (strokes.count_in(grown(tear, reach)) > 0)
    for rule in np.flatnonzero(closing & (corners > 0) | (corners == _BOX)):
        rest = _open_edge(walls | (strokes.labels == rule), corridor)
        # A box round a whole rim may be the outermost of several, each with one way through.
        closing[rule] = rest.sum() < tear.sum() if torn else _is_one_gap(rest, corridor)
    return closing


def _rule_corners(strokes: Components, stroke: int, slack: float) -> int:
    """Return 2 for a bare line, as below a heading, 3 for an angle, 4 for a box, and else 0."""
    pixels = np.pad(strokes.cropped(stroke), 1)
    corners = len(cv2.approxPolyDP(cv2.convexHull(contour_of(pixels)), slack, closed=True))
    return 0 if corners > _BOX or (pixels & shrunk(hull_of(pixels), slack)).any() else corners


def _open_edge(walls: Flags, corridor: float) -> Flags:
    """Return where corridors, and not mere dents in the rim, meet the outside."""
    inside = _enclosed(walls, _DISC * corridor)
    floor = inside & ~grown(walls, _DENT * corridor)
    pieces = Components.of(floor, diagonal=False)
    edge = border_of(np.pad(inside, 1))[1:-1, 1:-1]
    return edge & pieces.where(pieces.areas > pieces.count_in(edge) * corridor / 2)


def _is_one_gap(edge: Flags, corridor: float) -> bool:
    points = points_of(edge)
    return len(points) > 0 and bool(np.ptp(points, axis=0).max() < _ONE_GAP * corridor)


def _enclosed(walls: Flags, radius: float) -> Flags:
    """Return all that a disc cannot reach from beyond the picture."""
    margin = int(radius) + 2
    blocked = grown(np.pad(walls, margin), radius)
    reached = shrunk(polygon(contour_of(blocked), blocked.shape), radius)
    return reached[margin:-margin, margin:-margin]
