"""The shapes of cells. A shape states only who is next to whom; the rest is derived."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from mazewalk.kernels.core.constants import METRIC_LARGER, METRIC_ROWS, METRIC_SUM

Cell: TypeAlias = tuple[int, int]


class Shape(NamedTuple):
    """Sides are numbered clockwise. `beside` gives the cell beyond each, on an endless grid."""

    side_names: tuple[str, ...]
    beside: Callable[[int, int], list[Cell | None]]
    metric: int


def _beside_square(row: int, col: int) -> list[Cell | None]:
    return [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]


def _beside_triangle(row: int, col: int) -> list[Cell | None]:
    """Cell (0, 0) points up, so it has no north side; its neighbours point down."""
    beside = _beside_square(row, col)
    beside[0 if (row + col) % 2 == 0 else 2] = None
    return beside


def _beside_hex(row: int, col: int) -> list[Cell | None]:
    """Hexagons have a corner on top, and odd rows lie half a cell to the right."""
    right = col + row % 2
    left = right - 1
    above, below = row - 1, row + 1
    return [
        (above, right),
        (row, col + 1),
        (below, right),
        (below, left),
        (row, col - 1),
        (above, left),
    ]


def ring_length(ring: int) -> int:
    """Return a ring's number of cells, which doubles at rings 2, 3, 6, 12, 24 and so on."""
    if ring < 3:
        return (1, 6, 12)[ring]
    return 12 << (ring // 3).bit_length()


def _beside_polar(ring: int, position: int) -> list[Cell | None]:
    """Positions run clockwise from twelve o'clock. The centre's six sides all lead out."""
    if ring == 0:
        return [(1, place) for place in range(6)]
    length = ring_length(ring)
    splits = ring_length(ring + 1) > length
    return [
        (ring + 1, position * 2 if splits else position),
        (ring + 1, position * 2 + 1) if splits else None,
        (ring, (position + 1) % length),
        (ring - 1, position * ring_length(ring - 1) // length),
        (ring, (position - 1) % length),
        None,
    ]


SHAPES = {
    "square": Shape(("N", "E", "S", "W"), _beside_square, METRIC_SUM),
    "hex": Shape(("NE", "E", "SE", "SW", "W", "NW"), _beside_hex, METRIC_LARGER),
    "triangle": Shape(("N", "E", "S", "W"), _beside_triangle, METRIC_SUM),
    "polar": Shape(("OUT1", "OUT2", "CW", "IN", "CCW", ""), _beside_polar, METRIC_ROWS),
}
DIAGONAL_NAMES = ("NE", "SE", "SW", "NW")
CENTRE_NAMES = ("OUT1", "OUT2", "OUT3", "OUT4", "OUT5", "OUT6")
