"""Hexagons with a corner on top. Odd rows lie half a cell to the right."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from mazewalk.kernels.core.constants import METRIC_LARGER
from mazewalk.shapes.shape import Cell, LineArt, Shape, averaged

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazewalk.shapes.paths import Integers
    from mazewalk.shapes.shape import Points


class Hex(Shape):
    name = "hex"
    sides = ("NE", "E", "SE", "SW", "W", "NW")
    metric = METRIC_LARGER
    repeats = straight_walls = True
    spacing = (0.5, math.sqrt(3) / 6)
    room = 0.5
    arrow_size = 0.75

    def beside(self, row: int, col: int) -> list[Cell | None]:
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

    @property
    def extent(self) -> tuple[int, int]:
        return 2 * self.cols + (self.rows > 1), 3 * self.rows + 1

    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        i, j = _middle(row, col)
        return i + (0, 1, 1, 0, -1, -1)[k], j + (-2, -1, 1, 2, 1, -1)[k]

    def centre(self, row: Integers, col: Integers) -> Points:
        return self.place(*_middle(row, col))

    def line_art(self) -> LineArt:
        return LineArt(
            size=(2 * self.rows + 1, 4 * self.cols + 3),
            centre=lambda row, col: (2 * row + 1, 4 * col + 2 + 2 * (row % 2)),
            doors=[(-1, 1), (0, 2), (1, 1), (1, -1), (0, -2), (-1, -1)],
            headings=[1, 2, 3, 5, 6, 7],
            wall=lambda row, col, side: [((0, 0), "\\|/"[side % 3])],
        )

    @classmethod
    def page_proportions(cls) -> tuple[int, int]:
        return 140, 100

    def sample(self, picture: Image) -> NDArray[Any]:
        """A cell covers two half columns, and odd rows begin at the second."""
        halves = averaged(picture, self.rows, 2 * self.cols + 1) // 2
        pairs = halves[:, :-1] + halves[:, 1:]
        shades: NDArray[Any] = pairs[:, ::2].copy()
        shades[1::2] = pairs[1::2, 1::2]
        return shades


def _middle(row: Integers, col: Integers) -> tuple[Integers, Integers]:
    return 2 * col + (row & 1) + 1, 3 * row + 2
