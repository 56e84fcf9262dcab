"""Finding what may show a traced maze's ends: gaps, marks, arrows, words, a room in the centre."""

from collections.abc import Iterator

import cv2
import numpy as np

from mazewalk.model.maze import Maze
from mazewalk.solvers.distances import distances
from mazewalk.vision.arrays import Flags, Floats, Integers
from mazewalk.vision.hues import hue_name
from mazewalk.vision.photos.ends import Candidate, Candidates, near
from mazewalk.vision.photos.proposals import Proposal
from mazewalk.vision.photos.regions import (
    FRINGE,
    Components,
    contour_of,
    grown,
    margin_of,
    nearest,
    points_of,
)
from mazewalk.vision.photos.tracing import FAINT_INK, WALL_INK, Tracing

# Lengths in corridor widths.
_GAP_RADIUS = 0.22  # A gap lets a disc of this radius through. A crack in the rim does not.
_LETTER_SPACE = 0.5  # Strokes that are closer than twice this are one word or one arrow.
_LEAST_SIGN = 0.45  # A smaller one is a speck.
_LEAST_STROKE = 1 / 8  # Of a sign, at the thickness of a wall.
_FRONT = 1 / 3  # The part of a sign that is this much further than its nearest point is its front.
_ROOM_RADIUS = 0.8  # A crossing of two corridors has 0.71.
# Lengths in pitches.
_BESIDE = 3  # How far from the rim a sign or a mark may stand, and how far from its gap.
_LONGEST_SIGN = 8  # A caption is longer.
_BLUNT = 3  # A sign that faces a longer stretch of a closed rim does not point to one corridor.
# Shares of the maze's size.
_SIGN_SHARE, _BESIDE_SHARE = 0.2, 0.05  # In a fine maze, signs are large for its corridors.
_CENTRAL = 0.15  # How far from the middle a central room may be.
_MOST_REACH = 1 / 3  # In a maze of few corridors, two end points may be as close as this.
# Other ratios, and counts.
_OUTSTANDING = 1.2  # A room is this many times as wide as any other place.
_ROUND = 0.005  # A round rim is, on average, within this share of its size from an ellipse.
_WINDING = 0.6  # The one path of a labyrinth has at least this share of its corridors.
_ELONGATED = 1.5  # An arrow is at least this many times as long as it is wide.
_SIGN_INK = 0.75  # An arrow or a word is about as dark as the walls. A crease is not.
_SLIGHT = 0.15  # A small speck with less than this share of the largest mark's area is noise.
_MOST_GROUPS = 200  # More signs than these are a texture, and none of them means anything.


def find_candidates(proposal: Proposal) -> Candidates:
    """Return every place that may be an end point."""
    tracing = proposal.tracing
    outline, floor = tracing.outline, points_of(tracing.floor)
    size = float(np.ptp(floor, axis=0).max())
    reach = min(_sign_reach(tracing, size), _MOST_REACH * size)
    rim, loose = points_of(tracing.rim), _loose_strokes(tracing)
    gaps, faint_gaps = _gaps(tracing, loose)

    marks: list[Candidate] = []
    outer: list[tuple[Integers, str]] = []  # The points and the colour of what may be signs.
    for points, colour in _coloured_groups(proposal):
        inside = outline.inside[points[:, 1], points[:, 0]].mean() > 0.5
        place = tracing.nearest_floor(points.mean(axis=0)) if inside else None
        if place is None or (gaps and not tracing.floor[place[1], place[0]]):
            outer.append((points, colour))
            continue
        mark = Candidate(f"a mark in {colour}", place, colour)
        # Marks of one colour that are close together are the letters of a word.
        if all(other.colour != colour for other in near(mark, marks, reach)):
            marks.append(mark)
    outer += [(points, "plain") for points in _groups(loose & ~outline.inside, outline.corridor)]

    signs: list[Candidate] = []
    for points, colour in outer:
        if (place := _pointed_at(tracing, points, rim, size, gaps)) is not None:
            sign = Candidate(
                "a sign" if colour == "plain" else f"a sign in {colour}", place, colour
            )
            if not near(sign, signs, reach):
                signs.append(sign)

    symbols = list(_symbols(tracing, loose))
    centre = [_at_symbol(tracing, it, symbols) for it in _centre(tracing, floor, size, gaps)]
    return Candidates(gaps, faint_gaps, marks, symbols, signs, centre, reach)


def _sign_reach(tracing: Tracing, size: float) -> float:
    return max(_BESIDE * tracing.outline.pitch, _BESIDE_SHARE * size)


def _loose_strokes(tracing: Tracing) -> Flags:
    """Return the dark strokes that touch neither the walls nor the edge of the page."""
    outline, strokes = tracing.outline, Components.of(tracing.ink > WALL_INK)
    least = _LEAST_STROKE * outline.corridor * outline.thickness
    dark = strokes.count_in(tracing.ink > _SIGN_INK) > least
    attached = outline.walls | tracing.solid | margin_of(tracing.ink)
    return strokes.where(dark & (strokes.count_in(attached) == 0))


def _coloured_groups(proposal: Proposal) -> Iterator[tuple[Integers, str]]:
    """Yield the points and the colour of each patch of paint that is more than a speck."""
    outline = proposal.tracing.outline
    groups = list(_groups(proposal.marks, outline.corridor))
    inner = [len(points) for points in groups if outline.inside[points[0, 1], points[0, 0]]]
    least = min(_SLIGHT * max(inner, default=0), (_GAP_RADIUS * outline.corridor) ** 2)
    for points in groups:
        if len(points) >= least:
            pixels = proposal.view.pixels[points[:, 1], points[:, 0]]
            yield points, hue_name(np.median(pixels, axis=0))


def _symbols(tracing: Tracing, loose: Flags) -> Iterator[Candidate]:
    outline = tracing.outline
    for points in _groups(loose & outline.inside, outline.corridor):
        place = tracing.nearest_floor(points.mean(axis=0))
        if place is not None and np.ptp(points, axis=0).min() >= _GAP_RADIUS * outline.corridor:
            yield Candidate("a symbol", place)


def _at_symbol(tracing: Tracing, centre: Candidate, symbols: list[Candidate]) -> Candidate:
    """Move the centre onto a word or a picture in its room, which shows the very place."""
    place, distance = nearest(np.array([symbol.point for symbol in symbols]), centre.point)
    # The room was measured beside the word, so the word lies just beyond its radius.
    if distance > 2 * tracing.clearance[centre.point[1], centre.point[0]]:
        return centre
    cols, rows = np.rint(np.linspace(centre.point, place, 2 * int(distance) + 2)).astype(int).T
    return centre if tracing.outline.walls[rows, cols].any() else centre._replace(point=place)


def _gaps(tracing: Tracing, loose: Flags) -> tuple[list[Candidate], list[Candidate]]:
    """Return the clear gaps in the rim, and those that a faint line crosses. An arrow is none."""
    ink = np.where(grown(loose & ~tracing.usual_walls, FRINGE), 0, tracing.ink)
    corridor = tracing.outline.corridor
    wide = tracing.openings & (tracing.clearance > _GAP_RADIUS * corridor)
    clear: list[Candidate] = []
    faint: list[Candidate] = []
    for points in _groups(wide, corridor):
        x, y = middle = nearest(points, points.mean(axis=0))[0]
        reach = int(_GAP_RADIUS * corridor / 2) + 2
        around = ink[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
        place = tracing.nearest_floor(middle)
        if place is not None:
            (faint if around.max() > FAINT_INK else clear).append(Candidate("a gap", place))
    return clear, faint


def _groups(region: Flags, corridor: float) -> Iterator[Integers]:
    """Yield the points of each cluster of a region."""
    points = points_of(region)
    if len(points):
        labels = Components.of(grown(region, _LETTER_SPACE * corridor)).labels[region]
        if labels.max() <= _MOST_GROUPS:
            yield from (points[labels == label] for label in np.unique(labels))


def _pointed_at(
    tracing: Tracing, points: Integers, rim: Integers, size: float, gaps: list[Candidate]
) -> Integers | None:
    """Return the place that something outside the rim points to, if it is an arrow or a word."""
    outline, reach = tracing.outline, _sign_reach(tracing, size)
    longest = max(_LONGEST_SIGN * outline.pitch, _SIGN_SHARE * size)
    if not _LEAST_SIGN * outline.corridor < np.ptp(points, axis=0).max() < longest:
        return None
    apart = tracing.distance_outside[points[:, 1], points[:, 0]]
    if apart.min() > reach:
        return None
    front = points[apart <= apart.min() + _FRONT * outline.corridor]
    target = nearest(rim, front.mean(axis=0))[0]
    gap, distance = nearest(np.array([gap.point for gap in gaps]), target)
    if distance < reach:
        return gap
    if (aim := _aim(tracing, points, target, reach)) is not None:
        return aim
    sharp = np.ptp(front, axis=0).max() < _BLUNT * outline.pitch
    return tracing.nearest_floor(target) if sharp else None


def _aim(tracing: Tracing, points: Integers, towards: Integers, reach: float) -> Integers | None:
    """Return the floor that a long sign points at. In a jagged rim that need not be the nearest."""
    middle = points.mean(axis=0)
    _, spreads, axes = np.linalg.svd(points - middle, full_matrices=False)
    if spreads[0] < _ELONGATED * spreads[1]:
        return None
    length = np.hypot(*(towards - middle)) + reach / 2
    ray = middle + np.arange(length)[:, None] * axes[0] * np.sign((towards - middle) @ axes[0])
    cols, rows = np.rint(ray).astype(int).clip(0, np.subtract(tracing.floor.shape[::-1], 1)).T
    hits = tracing.floor[rows, cols]
    return tracing.nearest_floor(ray[hits.argmax()]) if hits.any() else None


def _centre(
    tracing: Tracing, floor: Integers, size: float, gaps: list[Candidate]
) -> list[Candidate]:
    """Find a room in the middle, the hub of a round maze, or the far end of a labyrinth."""
    outline = tracing.outline
    contour = contour_of(outline.inside)
    centre, (width, height), degrees = cv2.fitEllipse(contour)
    middle = np.array(centre)
    widths = tracing.clearance[tracing.floor]
    widest = floor[widths.argmax()]
    if np.hypot(*(widest - middle)) < _CENTRAL * size:
        elsewhere = widths[np.hypot(*(floor - widest).T) > 2 * widths.max()].max(initial=0)
        if widths.max() > max(_ROOM_RADIUS * outline.corridor, _OUTSTANDING * elsewhere):
            return [Candidate("a room in the centre", widest)]
    if _distance_from_ellipse(contour - middle, width, height, degrees) < _ROUND:
        place = tracing.nearest_floor(middle)
        return [] if place is None else [Candidate("the centre", place)]
    if len(gaps) == 1:
        steps = distances(Maze.from_tiles(~tracing.floor), tuple(gaps[0].point[::-1].tolist()))
        far = np.array(np.unravel_index(steps.argmax(), steps.shape)[::-1])
        length = np.count_nonzero(outline.inside) / outline.pitch
        if steps.max() > _WINDING * length and np.hypot(*(far - middle)) < _CENTRAL * size:
            place = tracing.nearest_floor(far)
            return [] if place is None else [Candidate("the end of the path", place)]
    return []


def _distance_from_ellipse(points: Floats, width: float, height: float, degrees: float) -> float:
    """Return how far points lie from an ellipse about 0, 0: on average, as a share of its size."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    along, across = points @ [cos, sin], points @ [-sin, cos]
    return float(np.abs(np.hypot(along / width, across / height) - 0.5).mean())
