"""Which sides of a maze face the outside, as against a hole that a mask leaves within it."""

import numpy as np
from numpy.typing import NDArray

from mazewalk.kernels.core.constants import SOLID
from mazewalk.kernels.core.counting import flood_from
from mazewalk.model.layout import Layout
from mazewalk.shapes.paths import Integers


def outer_sides(layout: Layout, cells: Integers) -> NDArray[np.uint8]:
    """Return, for each of these cell numbers, the set of its sides that face the outside."""
    grid = layout.grid
    allowed = np.frombuffer(grid.allowed_sides(), np.uint8)
    outer = _sides_on_rim(layout, allowed, cells)
    if layout.kind == "tiles":
        return outer
    masked = (np.frombuffer(layout.cells, np.uint8) == SOLID) & (allowed != SOLID)
    if not masked.any():
        return outer
    outside = _reached_from_rim(layout, allowed, masked)
    for side in range(grid.tiling.corner_count):
        inner = np.flatnonzero(allowed[cells] >> side & 1)
        outer[inner] |= outside[beyond(layout, cells[inner], side)] << side
    return outer


def beyond(layout: Layout, cells: Integers, side: int) -> Integers:
    """Return the number of the cell beyond one side of each of these, which must have one."""
    numbers = cells.astype(np.int32)
    layout.grid.lattice.step_all(numbers.data, side)
    return numbers


def _sides_on_rim(layout: Layout, allowed: NDArray[np.uint8], cells: Integers) -> NDArray[np.uint8]:
    geometry = layout.grid.geometry
    present = np.zeros(len(cells), np.uint8)
    for side in range(geometry.side_count):
        present |= geometry.has_side(cells, side).view(np.uint8) << side
    return present & ~allowed[cells]


def _reached_from_rim(
    layout: Layout, allowed: NDArray[np.uint8], masked: NDArray[np.bool_]
) -> NDArray[np.uint8]:
    """Return 1 for each masked cell from which masked cells on its floor lead to the rim."""
    level = np.uint8((1 << layout.grid.tiling.corner_count) - 1)
    incomplete = np.flatnonzero(masked & (allowed & level != level))
    on_rim = incomplete[_sides_on_rim(layout, allowed, incomplete) != 0].astype(np.int32)
    seen = (~masked).view(np.uint8)
    flood_from(layout.grid.lattice, (allowed & level).data, on_rim.data, seen.data)
    return seen & masked
