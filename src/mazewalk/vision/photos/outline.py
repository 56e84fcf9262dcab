"""Which strokes of a picture form a maze, how wide its corridors are, and where it ends."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from mazewalk.vision.arrays import Flags, Integers
from mazewalk.vision.photos.regions import (
    Components,
    border_of,
    contour_of,
    distance_to,
    grown,
    hull_of,
    margin_of,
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
_GAPS = 2.5  # Corridor widths of open rim that an entrance and an exit may account for.
_ALONGSIDE = 1.5  # Corridor widths for which two strokes of one maze run side by side, at least.
_STRAIGHT = 0.6  # Corridor widths. A stroke that strays less from a line has no wall branching off.
_ALIKE = 2.5  # The walls of one maze differ in thickness by less than this factor.
THICKEST = 4  # Walls so many times as wide as the corridors are surely the floor.
_DISC = 1.6  # Corridor widths. A disc of this radius rolls round the rim and enters no gap.
_FRAME = 0.95  # A frame encloses this share of its hull, and has this share of its ink at its edge.
_FRAME_DEPTH = 0.04  # Of its size. The walls that branch from a thick rim reach further in.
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
    for longest in np.argsort(-large):
        if large[longest] <= _MINOR * large.max():
            return
        if free[longest] and not _is_frame(strokes, longest):
            outline = _around(strokes, longest, free, lengths)
            free[longest] = False
            if outline:
                free &= strokes.count_in(outline.walls) == 0
                yield outline


def _is_frame(strokes: Components, stroke: int) -> bool:
    """Whether a stroke is a plain loop. The route must not run between it and the maze."""
    pixels = np.pad(strokes.cropped(stroke), 1)
    contour = contour_of(pixels)
    hull = cv2.convexHull(contour)
    if cv2.contourArea(contour) < _FRAME * cv2.contourArea(hull):
        return False
    depth = distance_to(~polygon(contour, pixels.shape))[pixels]
    thickness = np.count_nonzero(pixels) / cv2.arcLength(hull, closed=True)
    plain = (depth <= min(2 * thickness + 2, _FRAME_DEPTH * min(pixels.shape))).mean() > _FRAME
    return bool(plain and np.median(depth) < thickness)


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
        # The walls on the two sides of a route are two strokes, which run beside each other.
        alongside = alike & (beside > _ALONGSIDE * corridor * thickness)
        rules = [it for it in np.flatnonzero(others).tolist() if _is_rule(strokes, it, corridor)]
        alongside[rules] = False
        if not (others & alongside).any():
            # A rule, or a stroke of another weight, belongs only if it closes a tear in the rim.
            tear = _open_edge(walls, corridor)
            torn = np.count_nonzero(tear) > _GAPS * corridor
            alongside = torn & (strokes.count_in(grown(tear, reach)) > 0)
            for rule in np.intersect1d(rules, np.flatnonzero(alongside)):
                rest = _open_edge(walls | (strokes.labels == rule), corridor)
                alongside[rule] = np.count_nonzero(rest) < np.count_nonzero(tear)
        for stroke in np.flatnonzero(others & alongside).tolist():
            larger = strokes.extents[stroke] > strokes.extents[longest]
            chosen[stroke] = not (larger and _is_frame(strokes, stroke))
        if not (others & chosen).any():
            break
        walls = strokes.where(chosen)
    return walls


def _is_rule(strokes: Components, stroke: int, corridor: float) -> bool:
    """Whether a stroke is a bare line, as below a heading, or one that turns a single corner."""
    pixels, slack = np.pad(strokes.cropped(stroke), 1), _STRAIGHT * corridor
    corners = cv2.approxPolyDP(cv2.convexHull(contour_of(pixels)), slack, closed=True)
    return len(corners) <= 3 and not (pixels & shrunk(hull_of(pixels), slack)).any()


def _open_edge(walls: Flags, corridor: float) -> Flags:
    """Return where corridors, and not mere dents in the rim, meet the outside."""
    inside = _enclosed(walls, _DISC * corridor)
    floor = inside & ~grown(walls, _DENT * corridor)
    pieces = Components.of(floor, diagonal=False)
    edge = border_of(np.pad(inside, 1))[1:-1, 1:-1]
    return edge & pieces.where(pieces.areas > pieces.count_in(edge) * corridor / 2)


def _enclosed(walls: Flags, radius: float) -> Flags:
    """Return all that a disc cannot reach from beyond the picture."""
    margin = int(radius) + 2
    blocked = grown(np.pad(walls, margin), radius)
    reached = shrunk(polygon(contour_of(blocked), blocked.shape), radius)
    return reached[margin:-margin, margin:-margin]
