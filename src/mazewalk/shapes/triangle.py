"""Triangles that point up and down by turns. Cell (0, 0) points up, so it has no north side."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from mazewalk.kernels.core.constants import EAST, METRIC_SUM, SOUTH, WEST
from mazewalk.shapes.shape import COMPASS, Cell, LineArt, Shape, Spot, averaged
from mazewalk.support.errors import MazeError

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazewalk.shapes.paths import Integers
    from mazewalk.shapes.shape import Points


class Triangle(Shape):
    name = "triangle"
    sides = COMPASS
    metric = METRIC_SUM
    repeats = uniform = straight_walls = True
    # Sides are one and a half cells long, which leaves about as much room as in a square.
    spacing = (0.75, 0.75 * math.sqrt(3))
    room = math.sqrt(3) / 4
    route_style = "doors"

    def __init__(self, rows: int, cols: int) -> None:
        if cols == 1 and rows > 2:
            raise MazeError("a single column of triangles falls apart; use at least 2 columns")
        super().__init__(rows, cols)

    def beside(self, row: int, col: int) -> list[Cell | None]:
        if (row + col) % 2 == 0:
            return [None, (row, col + 1), (row + 1, col), (row, col - 1)]
        return [(row - 1, col), (row, col + 1), None, (row, col - 1)]

    @property
    def extent(self) -> tuple[int, int]:
        return self.cols + 1, self.rows

    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        down = (row + col) & 1
        return col + (1, 1, 2, 0)[k] + down * (-1, 1, -1, 1)[k], row + (0, 0, 1, 1)[k]

    def centre(self, row: Integers, col: Integers) -> Points:
        return self.place(col + 1, row + (2 - ((row + col) & 1)) / 3)

    def line_art(self) -> LineArt:
        """Three lines to a row. A cell is six columns wide, and overlaps its neighbours by half."""
        return LineArt(
            size=(3 * self.rows + 1, 3 * self.cols + 3),
            centre=lambda row, col: (3 * row + 2, 3 * col + 2),
            doors=[(-2, 0), (0, 2), (1, 0), (0, -1)],
            headings=[0, 2, 4, 6],
            wall=_wall_strokes,
            crowded=[EAST, WEST],
        )

    @classmethod
    def page_proportions(cls) -> tuple[int, int]:
        return 110, 150

    def sample(self, picture: Image) -> NDArray[Any]:
        """A cell covers two half columns, and shares each with a neighbour."""
        halves = averaged(picture, self.rows, self.cols + 1) // 2
        shades: NDArray[Any] = halves[:, :-1] + halves[:, 1:]
        return shades


def _wall_strokes(row: int, col: int, side: int) -> list[tuple[Spot, str]]:
    points_up = (row + col) % 2 == 0
    if side in (EAST, WEST):
        lean = 1 if points_up == (side == EAST) else -1
        return [((down, lean * down), "\\" if lean > 0 else "/") for down in (-1, 0, 1)]
    return [((0, -2), "_" * 6)] if points_up == (side == SOUTH) else []
