"""Guessing the lattice of a maze of tiles. `tiles` then checks each guess."""

from collections.abc import Iterator

import numpy as np

from mazewalk.vision.arrays import Flags, Floats, Integers
from mazewalk.vision.upright.boxes import BoundingBox
from mazewalk.vision.upright.lattice import (
    Axis,
    Runs,
    closest_spacing,
    distinct,
    filled_in,
    peaks,
    pixels_at,
)

FINE = 4  # Under this pitch, almost any lattice has a pixel of the right colour in each tile.
_EDGE_SHARES = (0.04, 0.2)  # Of the strongest edge. The rims of marks can pass for weak edges.
_FEW_EDGES = 4  # With no more, the closest spacing may not be the pitch.
_MOST_STRETCH = 1.8  # Tiles that seem more oblong than this are two tiles.
_LEAST_PITCH = 1.9  # Two pixels, less rounding.
_SLACK = (0.8, 0.08, 0.4)  # An edge may be off by pixels and a share of the pitch, up to a share.
_SLIVER = 0.25  # Of a tile. A row that is shallower is a frame, or rounding.
_SHALLOW = 0.7  # Of a tile. A plot's ticks are shorter.
_THIN_RUNS, _BRIDGE = 0.3, 8  # Edges within an eighth of the shorter runs' length are one edge.
_NARROW_FLOOR = 3  # Open tiles a row. With no more, a row with just one is not known to be a rim.
_ROOM_FOR_GAP = 8  # Tiles a side, from which one open tile in a border is its gap.


def exact_lattice(runs: tuple[Runs, Runs], box: BoundingBox) -> tuple[Axis, Axis] | None:
    """Return the lattice of a maze of single pixels that was enlarged two or three times."""
    edges = np.concatenate([ends for part in runs for ends in (part.starts, part.ends)])
    pitch = int(np.gcd.reduce(edges))
    spaces = np.concatenate([part.starts[1:] - part.ends[:-1] for part in runs])
    if not 1 < pitch < FINE or pitch not in spaces or any(part.width % pitch for part in runs):
        return None
    ys, xs = (Axis(np.arange(0.0, part.width + 1, pitch)) for part in runs)
    return ys.shifted(box.top), xs.shifted(box.left)


def tile_lattices(runs: tuple[Runs, Runs], box: BoundingBox) -> Iterator[tuple[Axis, Axis]]:
    """Yield the lattices on which all the edges of the ink lie, the likeliest first."""
    down, across = runs
    if not len(across.starts):
        return
    for ys, xs in distinct(_lattices(down, across)):
        yield ys.shifted(box.top), xs.shifted(box.left)


def _lattices(down: Runs, across: Runs) -> Iterator[tuple[Axis, Axis]]:
    for share in _EDGE_SHARES:
        ys, xs = _edges(down, share), _edges(across, share)
        if min(len(ys), len(xs)) < 2:
            return
        tall, wide = closest_spacing(ys), closest_spacing(xs)
        side = min(tall, wide)
        pitches = [(side, side)]
        if min(len(ys), len(xs)) > _FEW_EDGES and max(tall, wide) < _MOST_STRETCH * side:
            pitches.insert(0, (tall, wide))
        for tall, wide in pitches:
            rows, cols = _axis(ys, tall, down.width), _axis(xs, wide, across.width)
            if rows and cols:
                yield rows, cols


def _edges(runs: Runs, share: float) -> Floats:
    profile = np.bincount(np.concatenate([runs.starts, runs.ends]), minlength=runs.width + 1)
    profile[[0, 1, -2, -1]] = 0
    return peaks(profile, share, bridge=int(np.quantile(runs.lengths, _THIN_RUNS)) // _BRIDGE)


def _axis(edges: Floats, pitch: float, length: int) -> Axis | None:
    """Fill in the lines between the edges, and carry them on to both sides of the box."""
    pixels, share, most = _SLACK
    slack = min(pixels + share * pitch, most * pitch)
    lines = filled_in(edges, pitch, slack) if pitch >= _LEAST_PITCH else None
    if lines is None:
        return None
    pitch = Axis(lines).pitch
    before, after = (_tiles_in(float(space), pitch) for space in (lines[0], length - lines[-1]))
    first, last = lines[0] - pitch * np.arange(before, 0, -1), pitch * np.arange(1, after + 1)
    return Axis(np.concatenate([first, lines, lines[-1] + last]).clip(0, length))


def _tiles_in(space: float, pitch: float) -> int:
    """Count the tiles before the first edge. A thin frame is none; a rim of odd depth is one."""
    tiles = round(space / pitch)
    return tiles if abs(space - tiles * pitch) <= 1 + _SLIVER * pitch else 1


def between_walls(axis: Axis) -> Axis:
    """Return the tiles that walls as wide as their corridors make."""
    return Axis((axis.lines[:, None] + np.array([-0.25, 0.25]) * axis.pitch).ravel())


def trimmed(inked: Flags, box: BoundingBox, ys: Axis, xs: Axis) -> tuple[Axis, Axis]:
    """Drop the outer rows and columns that are not tiles of the maze."""
    ys, xs = _without_frame(ys, box.top, box.bottom), _without_frame(xs, box.left, box.right)
    return _without_stubs(inked, ys, xs), _without_stubs(inked.T, xs, ys)


def _without_frame(axis: Axis, begin: int, end: int) -> Axis:
    """Drop a first or last row of which only a sliver has ink: a thin frame is no tile."""
    depths = np.diff(axis.lines.clip(begin, end))
    first, last = (depths[[0, -1]] < _SLIVER * axis.pitch).tolist()
    return Axis(axis.lines[first : len(axis.lines) - last]) if axis.cells > _FEW_EDGES else axis


def _without_stubs(inked: Flags, ys: Axis, xs: Axis) -> Axis:
    """Drop a shallow first or last row outside a row of wall: it holds a plot's ticks."""
    if ys.cells <= _FEW_EDGES:
        return ys
    depths = np.diff(ys.lines)
    rows = inked[pixels_at(ys.centres[[1, -2]]).clip(0, len(inked) - 1)]
    walled = rows[:, pixels_at(xs.centres[1:-1]).clip(0, inked.shape[1] - 1)]
    shallow = depths[[0, -1]] < _SHALLOW * np.median(depths)
    first, last = (shallow & ((~walled).sum(axis=1) <= (xs.cells > _ROOM_FOR_GAP))).tolist()
    return Axis(ys.lines[first : len(ys.lines) - last])


def without_page(solid: Flags, ys: Axis, xs: Axis) -> tuple[Flags, Axis, Axis]:
    """Light walls merge with a white page. Keep one row of them, or end at a row with a gap."""

    def kept(floor: Integers) -> slice:
        first, last = np.flatnonzero(floor)[[0, -1]]
        gap = 1 if floor.max() > _NARROW_FLOOR else 0
        return slice(max(0, first - (floor[first] > gap)), last + 1 + (floor[last] > gap))

    rows, cols = (kept(np.count_nonzero(~solid, axis=axis)) for axis in (1, 0))
    ys, xs = Axis(ys.lines[rows.start : rows.stop + 1]), Axis(xs.lines[cols.start : cols.stop + 1])
    return solid[rows, cols], ys, xs
