"""Where a traced maze begins and ends: gaps, marks, arrows or words, and a room in the centre."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from mazewalk.model.maze import Maze
from mazewalk.solvers.distances import distances
from mazewalk.vision.arrays import Flags, Integers
from mazewalk.vision.hues import START_FIRST, hue_name
from mazewalk.vision.photos.proposals import Proposal
from mazewalk.vision.photos.regions import (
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
_LEAST_SIGN = 0.45
_ROOM_RADIUS = 0.8  # A crossing of two corridors has 0.71.
# Lengths in pitches.
_BESIDE = 3  # How far from the rim a sign or a mark may stand, and how far from its gap.
_LONGEST_SIGN = 8  # A caption is longer.
_BLUNT = 3  # A sign that faces a longer stretch of a closed rim does not point to one corridor.
# Shares of the maze's size.
_SIGN_SHARE, _BESIDE_SHARE = 0.2, 0.05  # In a fine maze, signs are large for its corridors.
_CENTRAL = 0.15
_OUTSTANDING = 1.2  # A room is this many times as wide as any other place.
_ROUND = 0.005  # A round rim is, on average, within this share of its size from an ellipse.
_WINDING = 0.6  # The one path of a labyrinth has at least this share of its corridors.
_ELONGATED = 1.5  # An arrow is at least this many times as long as it is wide.
_MOST_MARKS = 4  # More than these are decoration.
_SIGN_INK = 0.75  # An arrow or a word is about as dark as the walls. A crease is not.
_SLIGHT = 0.15  # A small speck with less than this share of the largest mark's area is noise.
_MOST_GROUPS = 200  # More signs than these are a texture, and none of them means anything.


class Candidate(NamedTuple):
    """What may be an end point. `point` is (x, y) on the floor."""

    what: str
    point: Integers
    colour: str = "plain"


class Candidates(NamedTuple):
    """All that was found, by kind."""

    gaps: list[Candidate]
    faint_gaps: list[Candidate]  # Crossed by a line that is fainter than the walls.
    marks: list[Candidate]  # Coloured, and within the rim.
    symbols: list[Candidate]  # In the walls' colour, and within the rim.
    signs: list[Candidate]  # Arrows, words and marks beside the rim.
    centre: list[Candidate]
    reach: float  # Candidates that are closer than this mean the same end point.

    def distinct(self) -> list[Candidate]:
        return self._merged(
            self.marks, self.gaps, self.signs, self.centre, self.faint_gaps, self.symbols
        )

    def pair(self) -> list[Candidate] | None:
        """Return the start and the goal, from the strongest evidence that gives just two."""
        signed = [gap for gap in self.gaps if self._near(gap, self.signs + self.marks)]
        gaps = signed if len(self.gaps) > 2 and signed else self.gaps
        plain = self._merged(gaps, self.marks)
        if len(self.marks) == 2:
            # Beside two gaps of their own, marks may be decoration, unless they are green and red.
            colours = {mark.colour for mark in self.marks}
            signals = "green" in colours and bool(colours & {"red", "orange"})
            return (
                self._ordered(self.marks) if signals or len(gaps) != 2 or len(plain) <= 3 else None
            )
        if len(gaps) == 2 and len(self.marks) > _MOST_MARKS:
            return self._ordered(gaps)
        if len(plain) >= 2:
            return self._ordered(plain) if len(plain) == 2 else None
        # Each weaker kind is added in turn. Two kinds that each offer a last end point cancel out.
        signed = self._merged(plain, self.signs)
        if len(signed) == 2 and not (
            self.centre and plain and not self._near(plain[0], self.signs)
        ):
            return self._ordered(signed)
        if len(signed) >= 2:
            return None
        rivals = [self._merged(signed, kind) for kind in (self.faint_gaps, self.centre)]
        rivals = [ends for ends in rivals if len(ends) == 2] or [self._merged(signed, self.symbols)]
        return self._ordered(rivals[0]) if len(rivals) == 1 and len(rivals[0]) == 2 else None

    def apart_from(self, given: Sequence[Integers], ends: list[Candidate]) -> list[Candidate]:
        """Return those of some end points that are not the ones which the user gave."""
        known = [Candidate("given", point) for point in given]
        return [end for end in ends if not self._near(end, known)]

    def _near(self, one: Candidate, others: Sequence[Candidate]) -> list[Candidate]:
        return [other for other in others if np.hypot(*(one.point - other.point)) < self.reach]

    def _merged(self, *kinds: list[Candidate]) -> list[Candidate]:
        """Join lists, leaving out what an earlier list has at the same place."""
        merged: list[Candidate] = []
        for kind in kinds:
            merged += [candidate for candidate in kind if not self._near(candidate, merged)]
        return merged

    def _ordered(self, ends: list[Candidate]) -> list[Candidate]:
        """Green is the start and the centre the goal. Else go by colour, then from the top."""

        def rank(end: Candidate) -> tuple[bool, bool, int, int]:
            colours = [other.colour for other in [end, *self._near(end, self.marks + self.signs)]]
            colour = next((name for name in colours if name != "plain"), "plain")
            level = abs(ends[0].point[1] - ends[1].point[1]) < self.reach
            central = bool(self._near(end, self.centre))
            return colour != "green", central, START_FIRST.index(colour), end.point[1 - level]

        return sorted(ends, key=rank)


def find_candidates(proposal: Proposal) -> Candidates:
    tracing = proposal.tracing
    outline, floor = tracing.outline, points_of(tracing.floor)
    size = float(np.ptp(floor, axis=0).max())
    reach = max(_BESIDE * outline.pitch, _BESIDE_SHARE * size)
    gaps, faint_gaps = _gaps(tracing)
    found = Candidates(gaps, faint_gaps, [], [], [], [], min(reach, size / 3))
    rim = points_of(tracing.rim)
    strokes = Components.of(tracing.ink > WALL_INK)
    dark = strokes.count_in(tracing.ink > _SIGN_INK) > outline.thickness * outline.corridor / 8
    attached = outline.walls | tracing.solid | margin_of(tracing.ink)
    loose = strokes.where(dark & (strokes.count_in(attached) == 0))
    marks = list(_groups(proposal.marks, outline.corridor))
    inner = [len(points) for points in marks if outline.inside[points[0, 1], points[0, 0]]]
    least = min(_SLIGHT * max(inner, default=0), (_GAP_RADIUS * outline.corridor) ** 2)
    for points in (points for points in marks if len(points) >= least):
        colour = hue_name(np.median(proposal.view.pixels[points[:, 1], points[:, 0]], axis=0))
        inside = outline.inside[points[:, 1], points[:, 0]].mean() > 0.5
        place = tracing.nearest_floor(points.mean(axis=0)) if inside else None
        if place is not None and (tracing.floor[place[1], place[0]] or not gaps):
            mark = Candidate(f"a mark in {colour}", place, colour)
            # Marks of one colour that are close together are the letters of a word.
            if all(other.colour != colour for other in found._near(mark, found.marks)):
                found.marks.append(mark)
        else:
            sign = _sign(tracing, points, rim, size, gaps)
            signs = [Candidate(f"a sign in {colour}", place, colour) for place in sign]
            found.signs[:] = found._merged(found.signs, signs)
    for points in _groups(loose & ~outline.inside, outline.corridor):
        signs = [Candidate("a sign", place) for place in _sign(tracing, points, rim, size, gaps)]
        found.signs[:] = found._merged(found.signs, signs)
    for points in _groups(loose & outline.inside, outline.corridor):
        place = tracing.nearest_floor(points.mean(axis=0))
        if place is not None and np.ptp(points, axis=0).min() >= _GAP_RADIUS * outline.corridor:
            found.symbols.append(Candidate("a symbol", place))
    for centre in _centre(tracing, floor, size, gaps):
        # A word or a picture in the room shows the very place.
        radius = tracing.clearance[centre.point[1], centre.point[0]]
        place, distance = nearest(np.array([it.point for it in found.symbols]), centre.point)
        found.centre.append(centre._replace(point=place) if distance < radius else centre)
    return found


def _gaps(tracing: Tracing) -> tuple[list[Candidate], list[Candidate]]:
    """Return the clear gaps in the rim, and those that a faint line crosses."""
    corridor = tracing.outline.corridor
    wide = tracing.openings & (tracing.clearance > _GAP_RADIUS * corridor)
    gaps: tuple[list[Candidate], list[Candidate]] = [], []
    for points in _groups(wide, corridor):
        x, y = middle = nearest(points, points.mean(axis=0))[0]
        reach = int(_GAP_RADIUS * corridor / 2) + 2
        around = tracing.ink[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
        place = tracing.nearest_floor(middle)
        if place is not None:
            gaps[bool(around.max() > FAINT_INK)].append(Candidate("a gap", place))
    return gaps


def _groups(region: Flags, corridor: float) -> Iterator[Integers]:
    """Yield the points of each cluster of a region."""
    points = points_of(region)
    if len(points):
        labels = Components.of(grown(region, _LETTER_SPACE * corridor)).labels[region]
        if labels.max() <= _MOST_GROUPS:
            yield from (points[labels == label] for label in np.unique(labels))


def _sign(
    tracing: Tracing, points: Integers, rim: Integers, size: float, gaps: list[Candidate]
) -> list[Integers]:
    """Return the place that something outside the rim points to, if it is an arrow or a word."""
    outline = tracing.outline
    longest = max(_LONGEST_SIGN * outline.pitch, _SIGN_SHARE * size)
    if not _LEAST_SIGN * outline.corridor < np.ptp(points, axis=0).max() < longest:
        return []
    apart = tracing.distance_outside[points[:, 1], points[:, 0]]
    reach = max(_BESIDE * outline.pitch, _BESIDE_SHARE * size)
    if apart.min() > reach:
        return []
    front = points[apart <= apart.min() + outline.corridor / 3]
    target = nearest(rim, front.mean(axis=0))[0]
    gap, distance = nearest(np.array([gap.point for gap in gaps]), target)
    if distance < reach:
        return [gap]
    if (aim := _aim(tracing, points, target, reach)) is not None:
        return [aim]
    sharp = np.ptp(front, axis=0).max() < _BLUNT * outline.pitch
    place = tracing.nearest_floor(target) if sharp else None
    return [] if place is None else [place]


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
    ellipse = cv2.fitEllipse(contour)
    middle = np.array(ellipse[0])
    widths = tracing.clearance[tracing.floor]
    widest = floor[widths.argmax()]
    if np.hypot(*(widest - middle)) < _CENTRAL * size:
        elsewhere = widths[np.hypot(*(floor - widest).T) > 2 * widths.max()].max(initial=0)
        if widths.max() > max(_ROOM_RADIUS * outline.corridor, _OUTSTANDING * elsewhere):
            return [Candidate("a room in the centre", widest)]
    (width, height), turn = ellipse[1], np.radians(ellipse[2])
    along, across = (
        np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
        @ (contour - middle).T
    )
    if np.abs(np.hypot(along / width, across / height) - 0.5).mean() < _ROUND:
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
