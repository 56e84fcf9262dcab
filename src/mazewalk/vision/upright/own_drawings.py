"""Reading our own drawings, whose label gives their size and whose pitch is whole pixels."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from mazewalk.model.layout import Layout
from mazewalk.vision.arrays import Flags
from mazewalk.vision.upright.boxes import BoundingBox, around_ink, likely_boxes
from mazewalk.vision.upright.colours import Inking
from mazewalk.vision.upright.lattice import Axis, Fit, MismatchError, Runs, pixels_at, rim_of
from mazewalk.vision.upright.wall_lines import wall_lattices
from mazewalk.vision.upright.walls import fit_walls

_WALL_INK = 0.8  # Our walls are crisp, and shading may be more than half as dark.
_TINY = 8  # Pixels a tile. In a smaller one, a mark reaches the corners.
_FLOOR_INK = 0.3  # Of ink and paint together, in a colour that is still the floor's.
_WHOLE = 0.1  # Pixels by which a measured pitch may miss a whole number.


def fit_own(inkings: list[Inking], kind: str, size: tuple[int, int]) -> Fit | None:
    """Return the maze of the stated kind and size, unless the picture was changed since."""
    inkings = _likeliest_first(inkings)
    guessers = [partial(_stated_lattices, kind=kind, size=size)]
    if kind == "cells":
        guessers.append(partial(_masked_lattices, size=size))
    for lattices in guessers:
        for inking in inkings:
            inked = inking.inked(_WALL_INK)
            guesses = ((box, *pair) for box in _boxes(inked) for pair in lattices(inked, box))
            for box, ys, xs in guesses:
                with suppress(MismatchError):
                    if kind == "tiles":
                        return _tiles(inking, inked, box, ys, xs)
                    return fit_walls(inking, ys, xs, trusted=True)
    return None


def _boxes(inked: Flags) -> Iterator[BoundingBox]:
    """A title may have more ink than a narrow maze, so also try all that is below the last gap."""
    yield from likely_boxes(inked)
    rows = np.flatnonzero(inked.any(axis=1))
    gaps = np.flatnonzero(np.diff(rows) > 1)
    if len(gaps):
        below = BoundingBox(int(rows[gaps[-1] + 1]), 0, *inked.shape)
        yield around_ink(inked, below) or below


def _likeliest_first(inkings: list[Inking]) -> list[Inking]:
    """Walls come first beyond a margin of floor; or, without a margin, at the picture's edge."""
    codes, counts = inkings[0].raster.codes, inkings[0].raster.counts
    corner, rim = codes[-1, 0], rim_of(codes)
    drawn = next((row[row != corner] for row in codes[::-1] if (row != corner).any()), codes[0])
    in_margin, at_edge = [], []
    wall = np.bincount(drawn).argmax()
    contrast = np.ptp(inkings[0].raster.rgb[[corner, wall]], axis=0).any()
    if contrast and (rim == corner).all():
        # Shading may cover far more than the walls do, so take their colour from the rim.
        exact = Inking.of_codes(inkings[0].raster, corner, int(wall))
        if any(inking.light_walls == exact.light_walls for inking in inkings):
            in_margin.append(exact)
    for inking in inkings:
        floor = inking.ink + inking.paint < _FLOOR_INK
        if floor[rim].all() and inking.ink[drawn].max() > _WALL_INK:
            in_margin.append(inking)
        elif (inking.ink[rim] > _WALL_INK).any():
            rim_ink = float(inking.ink[rim].mean().round(1))
            at_edge.append((-rim_ink, -int(counts[floor].sum()), inking))
    return in_margin[:2] + [inking for *_, inking in sorted(at_edge, key=lambda row: row[:2])][:2]


def _stated_lattices(
    inked: Flags, box: BoundingBox, kind: str, size: tuple[int, int]
) -> Iterator[tuple[Axis, Axis]]:
    part = box.of(inked)
    (height, width), (rows, cols) = part.shape, size
    thinnest = min(int(runs.lengths.min()) for runs in Runs.both_ways(part))
    # Thin walls straddle the rim. Tiles may have a frame, which solid ones can hide.
    for rim in [thinnest] if kind == "cells" else _frames(part, thinnest):
        pitch, spare = divmod(width - rim, cols)
        if pitch > rim * (kind == "cells") and not spare and height - rim == rows * pitch:
            ys, xs = (rim / 2 + pitch * np.arange(count + 1.0) for count in size)
            thickness = rim if kind == "cells" else 0
            yield Axis(box.top + ys, thickness), Axis(box.left + xs, thickness)


def _masked_lattices(
    inked: Flags, box: BoundingBox, size: tuple[int, int]
) -> Iterator[tuple[Axis, Axis]]:
    """A mask may leave whole rows and columns blank."""
    for ys, xs in wall_lattices(Runs.both_ways(box.of(inked)), box):
        fits = size[0] * ys.pitch <= inked.shape[0] and size[1] * xs.pitch <= inked.shape[1]
        whole_pixels = abs(ys.pitch - round(xs.pitch)) + abs(xs.pitch - round(xs.pitch)) < _WHOLE
        if fits and whole_pixels and ys.cells <= size[0] and xs.cells <= size[1]:
            yield ys, xs


def _frames(part: Flags, thinnest: int) -> list[int]:
    inside = [int(runs.ends.min()) for runs in Runs.both_ways(part)]
    return sorted({0, 2 * thinnest, *(2 * depth for depth in inside)})


def _tiles(inking: Inking, inked: Flags, box: BoundingBox, ys: Axis, xs: Axis) -> Fit:
    """Look at the corners of the tiles, which marks and straight routes leave free."""
    corners = [
        inked[np.ix_(pixels_at(down), pixels_at(across))]
        for down in (ys.lines[:-1], ys.lines[1:] - 1)
        for across in (xs.lines[:-1], xs.lines[1:] - 1)
    ]
    solid = corners[0] | corners[1] | corners[2] | corners[3]
    centres = np.ix_(pixels_at(ys.centres), pixels_at(xs.centres))
    marked = inking.paint[inking.raster.codes[centres]] > 1
    torn = solid & ~(corners[0] & corners[1] & corners[2] & corners[3])
    # Shading is paint too, so paint excuses a torn tile only if a mark could reach its corners.
    if ((solid != inked[centres]) & ~marked).any() or (torn & ~(marked & (xs.pitch < _TINY))).any():
        raise MismatchError
    if xs.lines[0] == box.left and not rim_of(solid).all():
        raise MismatchError  # Tiles without a border have a frame, so this is the floor's colour.
    layout = Layout.of_tiles(ys.cells, xs.cells, solid.tobytes())
    return Fit(layout, ys, xs, inking)
