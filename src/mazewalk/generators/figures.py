"""Laying a figure over a grid. A figure is an array of pixels that is true on it."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazewalk.kernels.core.lattice import apply_mask
from mazewalk.model.grid import Grid
from mazewalk.shapes.shape import Shape

Figure: TypeAlias = NDArray[np.bool_]

_PIXELS_A_CELL = 8
_COVERED = 115  # Of 255. At exactly a half, rounding would decide the cells along a diagonal.
_MOST_PIXELS = 32_000_000


def trimmed(figure: Figure) -> Figure:
    """Cut off the blank margins, unless all is blank."""
    rows, cols = np.flatnonzero(figure.any(axis=1)), np.flatnonzero(figure.any(axis=0))
    return figure[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1] if len(rows) else figure


def widened(grid: Grid, proportion: float) -> Grid:
    """Return a grid of the same rows, about so many times as wide as high, if the shape has one."""
    if not isinstance(grid.size, tuple):
        return grid
    box = grid.tiling.box
    cols = max(2, round(grid.cols * proportion * box.height / box.width))
    return Grid.of_size((grid.rows, cols), grid.shape)


def pixel_size(figure: Figure, tiling: Shape) -> float:
    """Return the width of a pixel, in cells, at which the figure just fits."""
    height, width = figure.shape
    box = tiling.box
    return min(box.width / width, box.height / height, _reach(tiling) / _radius(figure))


def fitted(figure: Figure, grid: Grid) -> Figure:
    """Return the cells that a figure covers, when it is centred and keeps its proportions."""
    box, size = grid.tiling.box, pixel_size(figure, grid.tiling)
    detail = min(_PIXELS_A_CELL, max(1, math.sqrt(_MOST_PIXELS / box.width / box.height)))
    detail = max(detail, min(1 / size, 2048 / max(box.width, box.height)))
    page = Image.new("L", (math.ceil(box.width * detail), math.ceil(box.height * detail)))
    # Equal margins keep a symmetric figure symmetric.
    left, top = (
        min(round((room - length * size * detail) / 2), (room - 1) // 2)
        for room, length in zip(page.size, figure.shape[::-1], strict=True)
    )
    picture = Image.fromarray(figure.view(np.uint8) * np.uint8(255))
    inner = page.width - 2 * left, page.height - 2 * top
    page.paste(picture.resize(inner, Image.Resampling.BILINEAR), (left, top))
    return (grid.tiling.sample(page) > _COVERED) & _cells_of(grid)


def without_spikes(covered: Figure, grid: Grid) -> Figure:
    """Drop each cell that hangs on by one side. A slanting edge of triangles is then straight."""
    sides = bytearray(grid.allowed_sides())
    apply_mask(grid.lattice, covered.tobytes(), sides)
    spikes = np.isin(np.frombuffer(sides, np.uint8), 1 << np.arange(6)).reshape(covered.shape)
    smooth: Figure = covered & ~spikes
    return smooth if smooth.sum() > spikes.sum() else covered


def _cells_of(grid: Grid) -> Figure:
    lengths = np.array([grid.row_length(row) for row in range(grid.rows)])
    return np.arange(grid.cols) < lengths[:, None]


def _reach(tiling: Shape) -> float:
    """Return how far the shape reaches from its middle: in a round one, less far than its box."""
    left, top, width, height = tiling.box
    cols = np.arange(tiling.cols)
    last_row = np.full_like(cols, tiling.rows - 1)
    corners = (tiling.place(*tiling.corner(last_row, cols, k)) for k in range(tiling.corner_count))
    middle_x, middle_y = left + width / 2, top + height / 2
    return max(float(np.hypot(x - middle_x, y - middle_y).max()) for x, y in corners)


def _radius(figure: Figure) -> float:
    """Return how far the figure reaches from its middle, in pixels."""
    height, width = figure.shape
    margins = np.minimum(figure.argmax(axis=1), figure[:, ::-1].argmax(axis=1))
    reaches = np.hypot(width / 2 - margins - 0.5, np.arange(height) + 0.5 - height / 2)
    return float(reaches[figure.any(axis=1)].max(initial=0.5))
