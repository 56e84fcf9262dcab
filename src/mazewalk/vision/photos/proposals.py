"""Proposing readings of a picture: a glance at all of it, then a close look at each likely maze."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazewalk.vision.arrays import Flags, Floats, Integers, Pixels
from mazewalk.vision.findings import Point
from mazewalk.vision.photos.lighting import Ink, find_ink
from mazewalk.vision.photos.outline import LEAST_SIDE, outlines
from mazewalk.vision.photos.regions import FRINGE, Components, as_bytes, grown, shrunk
from mazewalk.vision.photos.tracing import WALL_INK, Tracing

_GLANCE_PIXELS = 900_000  # Enough to see a maze of 150 cells a side that fills the picture.
_GLANCE_ZOOM = 2  # A small picture is enlarged, so that thin walls have a middle.
_GLANCE_SPAN = 0.12  # Of the picture's longer side: the thickest wall that a glance finds.
_GLANCE_RIM = 8  # The rim that a glance gives a wide area is this many times as thin as that.
_COLOURFUL = 0.02  # With this share of coloured ink, a drawn route may hide the corridors.
_MOST_OUTLINES = 3  # For each shade of wall.
_PROMISING = 0.5  # Of the best score at a glance. What has less gets no close look.
_CORRIDOR_PIXELS = 14  # A close look is scaled to this, which leaves room to tell cracks from gaps.
_LEAST_CLOSE_SIDE = 500  # Pixels. With fewer, a maze of a few wide corridors loses thin walls.
_MOST_PIXELS = 3_500_000  # Of a close look. This bounds the time and the memory.
_MOST_ZOOM = 3  # Enlarging further shows nothing new.
_MARGIN = 0.2  # Of the maze's size, kept round it for arrows and words.
_LEAST_MARGIN = 5  # Pitches, for the same.
_SPAN = 3  # Pitches. Anything wider is lighting, or a solid area.
_LONGEST_MARK = 5  # Pitches. Longer paint is a wall or a drawn route.
_STOUT = 0.2  # Corridor widths. Paint that holds a disc of this radius is a blob and no line.
_MOST_GATES = 3  # Thin marks that touch a wall. Where there are more, they are bits of the walls.
_GAINS = (1, 1.8)  # Where the rim seems torn, part of it may merely be faint.
_FAR = 1e9  # Pixels. This is far off any picture, yet fits in a whole number.
_LEAST_CONTRAST = 0.08  # Fainter strokes are the paper's texture, or print on its other side.


class View(NamedTuple):
    """A part of the picture at some scale. Points are (x, y), with a pixel's centre at 0, 0."""

    pixels: Pixels
    corner: Floats
    scale: Floats

    @classmethod
    def of(cls, picture: Pixels, low: NDArray[Any], high: NDArray[Any], scale: float) -> "View":
        left, top = np.maximum(low, 0).astype(int)
        part = picture[top : int(high[1]) + 1, left : int(high[0]) + 1]
        before = np.array(part.shape[1::-1])
        after = np.maximum(before * scale, 1).round().astype(int)
        method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        pixels = np.asarray(cv2.resize(part, after.tolist(), interpolation=method), np.uint8)
        return cls(pixels, np.array([left, top], float), after / before)

    def to_picture(self, points: NDArray[Any]) -> Floats:
        return np.asarray((points + 0.5) / self.scale - 0.5 + self.corner)

    def from_picture(self, points: NDArray[Any]) -> Floats:
        return np.asarray((points - self.corner + 0.5) * self.scale - 0.5)


class Proposal(NamedTuple):
    """A tracing, and how it was come by."""

    view: View
    light_walls: bool
    tracing: Tracing
    marks: Flags  # Paint that is neither wall nor route.

    @property
    def middle(self) -> Integers:
        left, top, width, height = cv2.boundingRect(as_bytes(self.tracing.outline.inside))
        return np.array([left + width // 2, top + height // 2])

    def floor_at(self, point: Point) -> Integers | None:
        """Return the middle of the corridor that a point of the picture is in or beside."""
        return self.tracing.nearest_floor(self._in_view(point))

    def is_wall(self, point: Point) -> bool:
        """Whether a point of the picture is on a wall."""
        x, y = np.rint(self._in_view(point)).astype(int)
        walls = self.tracing.outline.walls
        return bool(0 <= y < walls.shape[0] and 0 <= x < walls.shape[1] and walls[y, x])

    def overlaps(self, other: "Proposal") -> bool:
        """Whether the two are readings of the same part of the picture."""
        theirs = _carried_over(other.tracing.outline.inside, other.view, self.view)
        ours = self.tracing.outline.inside
        return bool(2 * np.count_nonzero(ours & theirs) > min(ours.sum(), theirs.sum()) > 0)

    def _in_view(self, point: Point) -> Floats:
        return self.view.from_picture(np.clip(point, -_FAR, _FAR))


def proposals(picture: Pixels, shades: Sequence[bool]) -> list[Proposal]:
    """Return the readings, the best first. `shades` has False for dark walls and True for light."""
    size = np.array(picture.shape[1::-1])
    scale = min(np.sqrt(_GLANCE_PIXELS / size.prod()), _GLANCE_ZOOM)
    whole = View.of(picture, np.zeros(2), size, scale)
    glances = [glance for light in shades for glance in _glances(whole, light)]
    glances.sort(key=lambda glance: -glance.tracing.score.value)
    likely: list[Proposal] = []
    for glance in glances:
        promising = glance.tracing.score.value > _PROMISING * glances[0].tracing.score.value
        seen = (it.light_walls == glance.light_walls and it.overlaps(glance) for it in likely)
        if promising and not any(seen):
            likely.append(glance)
    found = [proposal for glance in likely for proposal in _close_looks(picture, glance)]
    return sorted(found, key=lambda proposal: -proposal.tracing.score.value)


def _glances(view: View, light_walls: bool) -> Iterator[Proposal]:
    height, width = view.pixels.shape[:2]
    if min(height, width) < LEAST_SIDE:
        return
    span = int(min(_GLANCE_SPAN * max(height, width), min(height, width) / 2))
    # The edges of a picture often show a table, whose shades would mislead.
    middle = np.zeros((height, width), bool)
    middle[height // 5 : height - height // 5, width // 5 : width - width // 5] = True
    ink = find_ink(view.pixels, span, middle, light_walls=light_walls)
    if ink.contrast < _LEAST_CONTRAST:
        ink = find_ink(view.pixels, span, np.ones_like(middle), light_walls=light_walls)
    if ink.contrast < _LEAST_CONTRAST:
        return
    amount, nothing = _with_solids(ink, span / _GLANCE_RIM), np.zeros_like(ink.paint)
    colourful = ink.vivid.sum() > _COLOURFUL * np.count_nonzero(amount > WALL_INK)
    for erased in (nothing, ink.tinted) if colourful else (nothing,):
        kept = np.where(erased, np.float32(0), amount)
        for outline in islice(outlines(kept > WALL_INK, middle, whole=True), _MOST_OUTLINES):
            tracing = Tracing(kept, outline, erased & ink.paint, ink.solid)
            yield Proposal(view, light_walls, tracing, nothing)


def _with_solids(ink: Ink, depth: float) -> Floats:
    """Add the edges of wide areas that walls run into, as when a maze is cut out of a dark page."""
    if not ink.solid.any():
        return ink.amount
    strokes = Components.of((ink.amount > WALL_INK) & ~ink.solid)
    walls = strokes.where(strokes.areas > depth**2)
    edges = Components.of(ink.solid & grown(~ink.solid, depth)).touching(grown(walls, FRINGE))
    return np.maximum(ink.amount, edges)


def _close_looks(picture: Pixels, glance: Proposal) -> Iterator[Proposal]:
    """Read one maze at the scale that suits it, with long coloured strokes as walls and without."""
    rough, zoom = glance.tracing.outline, float(glance.view.scale[0])
    view = _close_view(picture, glance)
    within = _carried_over(rough.inside, glance.view, view)
    pitch = rough.pitch * view.scale[0] / zoom
    ink = find_ink(view.pixels, int(_SPAN * pitch), within, light_walls=glance.light_walls)
    if ink.contrast < _LEAST_CONTRAST:
        return
    marks, strokes = _marks_and_strokes(ink, within, pitch, pitch * rough.corridor / rough.pitch)
    with_solids = _with_solids(ink, pitch / 2)
    nothing = np.zeros_like(strokes)
    for erased in (nothing, strokes) if (strokes & within).any() else (nothing,):
        amount = np.where(marks | erased, np.float32(0), with_solids)
        for gain in _GAINS:
            found = islice(outlines(amount * gain > WALL_INK, within, whole=False), _MOST_OUTLINES)
            outline = next((it for it in found if it.inside[within].mean() > 0.5), None)
            if outline:
                tracing = Tracing(amount * gain, outline, erased & ink.paint, ink.solid)
                yield Proposal(view, glance.light_walls, tracing, marks & ink.paint)
                if not tracing.is_torn:
                    break


def _close_view(picture: Pixels, glance: Proposal) -> View:
    """Cut out the maze with a margin, and scale it by the width of its corridors."""
    rough, zoom = glance.tracing.outline, float(glance.view.scale[0])
    left, top, width, height = cv2.boundingRect(as_bytes(rough.inside))
    margin = max(_MARGIN * max(width, height), _LEAST_MARGIN * rough.pitch)
    corners = np.array([[left, top], [left + width, top + height]]) + np.array(
        [[-margin], [margin]]
    )
    low, high = glance.view.to_picture(corners).clip(0, picture.shape[1::-1])
    wanted = max(_CORRIDOR_PIXELS / rough.corridor, _LEAST_CLOSE_SIDE / max(width, height))
    largest = min(np.sqrt(_MOST_PIXELS / (high - low).prod()), _MOST_ZOOM)
    return View.of(picture, low, high, min(zoom * wanted, largest))


def _marks_and_strokes(
    ink: Ink, within: Flags, pitch: float, corridor: float
) -> tuple[Flags, Flags]:
    """Part the paint into marks, and strokes that may be walls of another colour or a route."""
    if not ink.paint.any():
        return ink.paint, ink.paint
    blots = Components.of(ink.tinted)
    small = blots.extents < _LONGEST_MARK * pitch
    inner = blots.count_in(within) > 0
    thin = blots.count_in(shrunk(ink.paint, _STOUT * corridor)) == 0
    walls = (ink.amount > WALL_INK) & ~grown(ink.tinted, FRINGE)
    like_walls = inner & thin & (blots.count_in(grown(walls, 2 * FRINGE)) > 0)
    # JPEG tints bits of the walls, but never vividly.
    blemishes = small & like_walls & (blots.count_in(ink.vivid) == 0)
    if ink.coloured:  # Beside such walls it also leaves specks, in their hue and its opposite.
        half = blots.count_in(ink.paint) / 2
        dots = ~thin & (blots.count_in(ink.paint & (ink.amount > WALL_INK)) > half)
        blemishes |= small & ~dots & (blots.count_in(ink.vivid) < half)
    painted = (blots.count_in(ink.paint) > 0) & ~blemishes
    marks, inner, like_walls = painted & small, painted & inner, painted & like_walls
    if np.count_nonzero(like_walls) > _MOST_GATES or (inner & ~marks).any():
        marks &= ~like_walls
    return blots.where(marks), blots.where(painted & ~marks)


def _carried_over(region: Flags, source: View, target: View) -> Flags:
    """Return a region of one view as it lies in another."""
    shift = target.from_picture(source.to_picture(np.zeros(2)))
    matrix = np.column_stack([np.diag(target.scale / source.scale), shift])
    return np.asarray(cv2.warpAffine(as_bytes(region), matrix, target.pixels.shape[1::-1])) > 0
