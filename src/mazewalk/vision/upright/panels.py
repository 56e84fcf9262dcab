"""Peeling off what surrounds a maze in a screenshot or a plot: a page, a title bar, a frame."""

from collections.abc import Iterator

import numpy as np

from mazewalk.vision.arrays import Flags
from mazewalk.vision.upright.boxes import BoundingBox, between_long_lines, main_block, whole
from mazewalk.vision.upright.colours import IndexedImage
from mazewalk.vision.upright.lattice import rim_of

_MOST_LAYERS = 5  # A window, a page, a figure, its frame and a margin.
_LEAST_SIDE = 12  # Pixels. A smaller panel holds no maze.
_OTHER_COLOUR = 36  # A distance in RGB, above most JPEG noise.
_EDGE = 24  # A step in lightness.
_MIXED_RIM = 0.6  # With this share of other colours round a box, no page runs round it.
_KEPT = 0.85  # Trimming that keeps less of the content than this has cut into the maze.


def panels(raster: IndexedImage) -> Iterator[BoundingBox]:
    """Yield ever smaller boxes, each without the colour that ran round the one before."""
    box = whole(raster.codes)
    shades = raster.rgb.mean(axis=1).astype(np.int16)
    edges = None
    for _ in range(_MOST_LAYERS):
        rim = rim_of(box.of(raster.codes))
        page = raster.rgb[np.bincount(rim).argmax()]
        differs = np.linalg.norm(raster.rgb - page, axis=1) > _OTHER_COLOUR
        if differs[rim].mean() > _MIXED_RIM:
            return
        if edges is None:
            lightness = raster.looked_up(shades)
            edges = np.abs(np.diff(lightness, prepend=lightness[:, :1])) > _EDGE
        content = raster.looked_up(differs)
        block = main_block(content, box, edges)
        if block is None:
            return
        inner = between_long_lines(content, block)  # This drops ticks, and JPEG's ripples.
        if not (inner and _keeps(inner, block, edges) and _keeps(inner, block, content)):
            inner = block
        if inner == box or min(inner.of(content).shape) < _LEAST_SIDE:
            return
        yield (box := inner)


def _keeps(inner: BoundingBox, outer: BoundingBox, flags: Flags) -> bool:
    return bool(np.count_nonzero(inner.of(flags)) >= _KEPT * np.count_nonzero(outer.of(flags)))
