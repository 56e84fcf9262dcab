"""Squares in rows and columns, and the same with opposite rims joined."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mazewalk.kernels.core.constants import METRIC_SUM
from mazewalk.shapes.shape import COMPASS, Cell, Shape, averaged

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazewalk.shapes.paths import Integers
    from mazewalk.shapes.shape import Points


class Square(Shape):
    name = "square"
    sides = COMPASS
    metric = METRIC_SUM
    repeats = uniform = square_cells = straight_walls = True
    room = 0.5
    route_style = "centres"

    def beside(self, row: int, col: int) -> list[Cell | None]:
        return [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]

    def wrapped(self) -> Shape:
        return Torus(self.rows, self.cols)

    def describe(self, noun: str) -> str:
        return f"{self.size_text} {noun}" if self.uniform else super().describe(noun)

    @property
    def extent(self) -> tuple[int, int]:
        return self.cols, self.rows

    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        return col + (0, 1, 1, 0)[k], row + (0, 0, 1, 1)[k]

    def centre(self, row: Integers, col: Integers) -> Points:
        return col + 0.5, row + 0.5

    @classmethod
    def page_proportions(cls) -> tuple[int, int]:
        return 125, 100

    def sample(self, picture: Image) -> NDArray[Any]:
        return averaged(picture, self.rows, self.cols)


class Torus(Square):
    uniform = planar = False
    wraps = True

    def beside(self, row: int, col: int) -> list[Cell | None]:
        return [
            cell and (_around(cell[0], self.rows), _around(cell[1], self.cols))
            for cell in super().beside(row, col)
        ]

    @property
    def adjective(self) -> str:
        return "wrapped"


def _around(place: int, length: int) -> int:
    """Wrap a place. Two cells or fewer are neighbours already, so they do not wrap."""
    return place % length if length > 2 else place
