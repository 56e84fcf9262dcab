"""Laying a figure over a grid. A figure is an array of pixels that is true on it.

The cells that it covers are part of a seed's maze, so all is done in whole numbers and fractions.
"""

import math
from fractions import Fraction
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mazewalk.kernels.core.constants import SOLID
from mazewalk.kernels.core.lattice import apply_mask
from mazewalk.model.grid import Grid
from mazewalk.shapes.paths import Integers
from mazewalk.shapes.shape import PARTS, Shape

Figure: TypeAlias = NDArray[np.bool_]

# A cell is probed at 4 x 4 points, which lie so far from its centre in each direction.
_PROBES = [eighths * PARTS // 8 for eighths in (-3, -1, 1, 3)]
_LEAST_HITS = 7  # Just under half, so that the cells along a diagonal edge are all covered.


def trimmed(figure: Figure) -> Figure:
    """Cut off the blank margins, unless all is blank."""
    rows, cols = np.flatnonzero(figure.any(axis=1)), np.flatnonzero(figure.any(axis=0))
    return figure[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1] if len(rows) else figure


def widened(grid: Grid, proportion: Fraction) -> Grid:
    """Return a grid of the same rows, about so many times as wide as high, if the shape has one."""
    if not isinstance(grid.size, tuple):
        return grid
    width, height = grid.tiling.whole_size
    cols = max(2, round(grid.cols * proportion * height / width))
    return Grid.of_size((grid.rows, cols), grid.shape)


def pixel_size(figure: Figure, tiling: Shape) -> Fraction:
    """Return the width of a pixel, in cells, at which the figure just fits."""
    (width, height), (down, across) = tiling.whole_size, figure.shape
    if tiling.disc:
        return Fraction(width, _diameter(figure)) / PARTS
    return min(Fraction(width, across), Fraction(height, down)) / PARTS


def fitted(figure: Figure, grid: Grid) -> Figure:
    """Return the cells that a figure covers, when it is centred and keeps its proportions."""
    scale = pixel_size(figure, grid.tiling) * PARTS
    height, width = figure.shape
    framed = np.pad(figure, 1)

    def hits(row: Integers, col: Integers) -> NDArray[np.uint8]:
        x, y = grid.tiling.whole_centre(row, col)
        lines = [_pixels_at(y + probe, scale, height) for probe in _PROBES]
        columns = [_pixels_at(x + probe, scale, width) for probe in _PROBES]
        count = np.zeros(len(row), np.uint8)
        for place in product(lines, columns):
            count += framed[place]
        return count

    allowed = np.frombuffer(grid.allowed_sides(), np.uint8).reshape(grid.dimensions)
    covered: Figure = (grid.tiling.byte_array(hits) >= _LEAST_HITS) & (allowed != SOLID)
    return covered


def without_spikes(covered: Figure, grid: Grid) -> Figure:
    """Drop each cell that hangs on by one side. A slanting edge of triangles is then straight."""
    sides = bytearray(grid.allowed_sides())
    apply_mask(grid.lattice, covered.tobytes(), sides)
    spikes = np.isin(np.frombuffer(sides, np.uint8), 1 << np.arange(6)).reshape(covered.shape)
    smooth: Figure = covered & ~spikes
    return smooth if smooth.sum() > spikes.sum() else covered


def _pixels_at(offsets: Integers, scale: Fraction, length: int) -> Integers:
    """Return the pixel, from 1, at each offset from the middle. Those beyond lie on the frame."""
    parts, pixels = scale.as_integer_ratio()
    # A point between two pixels takes the inner one, which keeps a symmetric figure symmetric.
    found: Integers = (length * parts + 2 * pixels * offsets - (offsets > 0)) // (2 * parts)
    return (found + 1).clip(0, length + 1)


def _diameter(figure: Figure) -> int:
    """Return the width, in pixels, of the circle round the figure's middle that just holds it."""
    height, width = figure.shape
    margins = np.minimum(figure.argmax(axis=1), figure[:, ::-1].argmax(axis=1)).astype(np.int64)
    heights = 2 * np.arange(height, dtype=np.int64) + 1 - height
    squares = (width - 2 * margins - 1) ** 2 + heights**2
    return math.isqrt(int(squares[figure.any(axis=1)].max(initial=0))) + 1
