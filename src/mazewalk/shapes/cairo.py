"""The Cairo tiling, of pentagons.

It is a grid of squares in which every other corner is pulled apart into a short slanting side. So a
cell has the four neighbours of a square, and one diagonal one that depends on its row and column:

                even column   odd column
    even row        NE            SE
    odd row         NW            SW
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazewalk.kernels.core.constants import METRIC_LARGER
from mazewalk.shapes.shape import Cell, Shape

if TYPE_CHECKING:
    from mazewalk.shapes.paths import Integers

# Each table has a row for each kind of cell: 2 * (row % 2) + col % 2.
_SIDES = (
    ("N", "NE", "E", "S", "W"),
    ("N", "E", "SE", "S", "W"),
    ("N", "E", "S", "W", "NW"),
    ("N", "E", "S", "SW", "W"),
)
_CORNERS = (
    ((0, 0), (11, -3), (17, 3), (14, 14), (3, 11)),
    ((3, 3), (14, 0), (17, 11), (11, 17), (0, 14)),
    ((3, -3), (14, 0), (11, 11), (0, 14), (-3, 3)),
    ((0, 0), (11, 3), (14, 14), (3, 17), (-3, 11)),
)
_PITCH = 14  # The side of a square, in steps of i and j.
_PULL = 3  # How far a corner moves. 3/14 gives the usual angles of 90 and 120 degrees.


class Cairo(Shape):
    name = "cairo"
    sides = _SIDES[0]
    metric = METRIC_LARGER
    repeats = True
    spacing = (1 / _PITCH, 1 / _PITCH)
    room = 0.45

    def beside(self, row: int, col: int) -> list[Cell | None]:
        return [
            (row + ("S" in side) - ("N" in side), col + ("E" in side) - ("W" in side))
            for side in self.side_names(row, col)
        ]

    def side_names(self, row: int, col: int) -> tuple[str, ...]:
        return _SIDES[2 * (row % 2) + col % 2]

    @property
    def move_names(self) -> frozenset[str]:
        return frozenset().union(*_SIDES)

    @property
    def extent(self) -> tuple[int, int]:
        return _PITCH * self.cols + 2 * _PULL, _PITCH * self.rows + 2 * _PULL

    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        import numpy as np

        i, j = np.array([corners[k] for corners in _CORNERS]).T + _PULL
        kind = 2 * (row & 1) + (col & 1)
        return _PITCH * col + i[kind], _PITCH * row + j[kind]
