"""Finding square cells in a maze that is tilted, seen at an angle, or on a page that bends."""

from contextlib import suppress
from typing import NamedTuple

import cv2
import numpy as np

from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell
from mazewalk.vision.arrays import Flags, Floats, Integers
from mazewalk.vision.photos.regions import contour_of, grown
from mazewalk.vision.photos.tracing import Tracing
from mazewalk.vision.upright.lattice import MismatchError
from mazewalk.vision.upright.outline import enclosed

_CORNER_TOLERANCES = (0.01, 0.02, 0.04)  # Shares of the rim's length. More allows for a bent page.
_SIDE_ENDS = 0.1  # Of a side's length. A corner may be rounded, or be a gap.
_PITCH_RANGE = (0.55, 2.2)  # Of the maze's usual pitch. Perspective squeezes one way only.
_HARMONIC = 0.35  # The pitch is the longest period that has this share of the strongest's power.
_LEAST_SQUARENESS = 0.4  # Corners, the ends of walls and an unsteady hand all lower it.
_LEAST_CELLS = 3  # A side.
_BEND_SCALE = 1.6  # Cells. Lines follow the bends that are wider than this.
_ALONG = (-0.28, -0.14, 0, 0.14, 0.28)  # Where a side is probed, in corridors from its middle.
_ACROSS = (-0.2, -0.1, 0, 0.1, 0.2)  # And in cells to either side, as lines are not quite true.
_DOUBTFUL_INK = (0.08, 0.7)  # The border between open and closed sides lies between these.
_CLEAR_MARGIN = 0.07  # Of ink, between the most inked opening and the faintest wall.
_HEAVY_WALL = 0.7  # Usual thicknesses from its middle to its edge, as the rim is often bolder.
_LEAST_EXPLAINED = 0.985  # Of the walls' pixels, the share that must lie on the lattice's walls.


class Cells(NamedTuple):
    """A maze of square cells, and the point (x, y) of each corner of each cell."""

    layout: Layout
    corners: Floats

    @property
    def centres(self) -> Floats:
        rows = (self.corners[:-1] + self.corners[1:]) / 2
        return (rows[:, :-1] + rows[:, 1:]) / 2

    def cell_at(self, point: Integers) -> Cell:
        distances = np.linalg.norm(self.centres - point, axis=2)
        return divmod(int(distances.argmin()), int(distances.shape[1]))


def find_cells(tracing: Tracing) -> Cells | None:
    """Return the cells, if a square lattice explains all the walls and leaves none in doubt."""
    corners = _lattice(tracing)
    if corners is None:
        return None
    outline = tracing.outline
    room = outline.corridor / outline.pitch
    west = _side_inks(tracing.ink, corners, room)
    north = _side_inks(tracing.ink, corners.swapaxes(0, 1), room).T
    # The widest gap among the inks of all sides parts the open ones from the closed.
    inks = np.unique(np.r_[west.ravel(), north.ravel(), 0, 1].clip(*_DOUBTFUL_INK))
    margins = np.diff(inks)
    if margins.max() < _CLEAR_MARGIN:
        return None
    level = inks[margins.argmax()] + margins.max() / 2
    closed = west > level, north > level
    if _explained(tracing, corners, *closed) < _LEAST_EXPLAINED:
        return None
    nothing = np.zeros((len(west), north.shape[1]), bool)
    with suppress(MismatchError):
        return Cells(enclosed(*closed, nothing, nothing, trusted=False)[0], corners)
    return None


def _lattice(tracing: Tracing) -> Floats | None:
    """Straighten the maze by its four corners, and follow its lines in each direction."""
    outline = tracing.outline
    frame = _quadrilateral(outline.inside, outline.thickness / 2)
    if frame is None:
        return None
    top, right, bottom, left = np.hypot(*(np.roll(frame, -1, axis=0) - frame).T)
    width, height = round((top + bottom) / 2), round((left + right) / 2)
    margin = round(outline.pitch)
    square = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) + margin
    matrix = cv2.getPerspectiveTransform(frame.astype(np.float32), square)
    walls = tracing.ink.clip(0, 1) * grown(outline.walls, 1)
    size = width + 2 * margin, height + 2 * margin
    flat = np.asarray(cv2.warpPerspective(walls, matrix, size), np.float32)
    if _squareness(flat) < _LEAST_SQUARENESS:
        return None
    cols, rows = (_count(image, margin, outline.pitch) for image in (flat, flat.T))
    if min(rows, cols) < _LEAST_CELLS:
        return None
    xs, ys = _lines(flat, margin, rows, cols), _lines(flat.T, margin, cols, rows).T
    return np.asarray(cv2.perspectiveTransform(np.dstack([xs, ys]), np.linalg.inv(matrix)))


def _quadrilateral(inside: Flags, inset: float) -> Floats | None:
    """Return where the middles of the rim's four sides meet, clockwise from the top left."""
    contour = contour_of(inside)
    hull = cv2.convexHull(contour)
    length = cv2.arcLength(hull, closed=True)
    shapes = (cv2.approxPolyDP(hull, share * length, closed=True) for share in _CORNER_TOLERANCES)
    rough = next((shape[:, 0] for shape in shapes if len(shape) == 4), None)
    if rough is None:
        return None
    middle = rough.mean(axis=0)
    rough = np.roll(rough, -int(rough.sum(axis=1).argmin()), axis=0)
    sides = []
    for one, other in zip(rough, np.roll(rough, -1, axis=0), strict=True):
        span = (other - one) / np.sum((other - one) ** 2)
        along, across = (contour - one) @ span, (contour - one) @ [-span[1], span[0]]
        points = contour[(np.abs(along - 0.5) < 0.5 - _SIDE_ENDS) & (np.abs(across) < _SIDE_ENDS)]
        if len(points) < 2:
            return None
        dx, dy, x, y = cv2.fitLine(points, cv2.DIST_L1, 0, 0.01, 0.01).ravel()
        line = np.array([dy, -dx, dx * y - dy * x], float)  # ax + by + c = 0
        sides.append(line * np.sign(line @ [*middle, 1]) - [0, 0, inset])
    meetings = np.cross(np.roll(sides, 1, axis=0), sides)
    if np.abs(meetings[:, 2]).min() < _SIDE_ENDS:  # Two sides are nearly in line.
        return None
    corners: Floats = meetings[:, :2] / meetings[:, 2:]
    return corners


def _squareness(flat: Floats) -> float:
    """Return 1 if all edges are level or upright, and 0 if they run every way, as hexagons' do."""
    across, down = (np.asarray(cv2.Scharr(flat, -1, dx, 1 - dx)) ** 2 for dx in (1, 0))
    energy = across + down
    return float(1 - 8 * (across * down / energy.clip(1e-6)).sum() / energy.sum())


def _count(flat: Floats, margin: int, pitch: float) -> int:
    """Count the columns from the period of the upright walls, in bands so that they may bend."""
    part = flat[margin:-margin, margin:-margin]
    bands = cv2.resize(part, (part.shape[1], _LEAST_CELLS), interpolation=cv2.INTER_AREA)
    power = (np.abs(np.fft.rfft(bands)) ** 2).sum(axis=0)
    periods = part.shape[1] / np.arange(len(power)).clip(0.5) / pitch
    power *= (periods > _PITCH_RANGE[0]) & (periods < _PITCH_RANGE[1])
    first = int(np.argmax(power >= _HARMONIC * power.max()))
    return first + int(power[first : first + 3].argmax())


def _lines(flat: Floats, margin: int, rows: int, cols: int) -> Floats:
    """Return the x of each corner, from the phase that the upright walls have near it."""
    height, width = np.array(flat.shape) - 2 * margin
    pitch = width / cols
    xs, ys = margin + pitch * np.arange(cols + 1), margin + height / rows * np.arange(rows + 1)
    upright = flat - cv2.blur(flat, (round(pitch) | 1, 1))
    wave = np.exp(-2j * np.pi * (np.arange(flat.shape[1]) - margin) / pitch).astype(np.complex64)

    def weights(places: Floats, length: int) -> Floats:
        spread = _BEND_SCALE * (places[1] - places[0])
        offsets = (np.arange(length) - places[:, None]) / spread
        return np.asarray(np.exp(-0.5 * offsets**2), np.float32)

    local = (weights(ys, flat.shape[0]) @ upright * wave) @ weights(xs, flat.shape[1]).T
    phase = np.unwrap(np.angle(local), axis=1)
    usual = np.median(phase, axis=1, keepdims=True)
    phase += np.unwrap(usual, axis=0) - usual
    phase -= 2 * np.pi * np.rint(np.median(phase) / (2 * np.pi))
    lines: Floats = xs - phase * pitch / (2 * np.pi)
    return lines


def _side_inks(ink: Floats, corners: Floats, room: float) -> Floats:
    """Return the ink on each upright side of each cell."""
    middles, down = (corners[:-1] + corners[1:]) / 2, np.diff(corners, axis=0)
    across = np.gradient(middles, axis=1)

    def probe(along: float, aside: float) -> Floats:
        places = (middles + along * room * down + aside * across).astype(np.float32)
        return np.asarray(cv2.remap(ink, places[..., 0], places[..., 1], cv2.INTER_LINEAR))

    strongest = [np.max([probe(along, aside) for aside in _ACROSS], axis=0) for along in _ALONG]
    inks: Floats = np.median(strongest, axis=0)
    return inks


def _explained(tracing: Tracing, corners: Floats, west: Flags, north: Flags) -> float:
    """Paint the lattice's walls and posts, and return the share of the walls that they cover."""
    outline, points = tracing.outline, corners.round().astype(np.int32)
    upright = np.stack([points[:-1][west], points[1:][west]], axis=1)
    level = np.stack([points[:, :-1][north], points[:, 1:][north]], axis=1)
    posts = points.reshape(-1, 1, 2).repeat(2, axis=1)
    painted = np.zeros(outline.walls.shape, np.uint8)
    cv2.polylines(painted, list(np.vstack([upright, level, posts])), isClosed=False, color=1)
    near = grown(painted > 0, outline.thickness * _HEAVY_WALL + _ACROSS[-1] * outline.corridor)
    return float(near[outline.walls].mean())
