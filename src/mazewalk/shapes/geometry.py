"""Centres, sides, doors and outlines, derived from a shape's corners.

Cells are given as arrays of their numbers.
"""

import numpy as np
from numpy.typing import NDArray

from mazewalk.shapes.paths import Floats, Integers, Path, points_of
from mazewalk.shapes.shape import Shape


class Geometry:
    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.side_count = shape.corner_count

    def centres(self, cells: Integers) -> Floats:
        return points_of(self.shape.centre(*self._places(cells)))

    def levels(self, cells: Integers) -> Integers:
        return self.shape.level(*self._places(cells))

    def side_ends(self, cells: Integers, side: int) -> tuple[Integers, Integers]:
        """Return the i and the j at both ends of one side of each cell, as cells x 2."""
        row, col = self._places(cells)
        ends = self.shape.corner(row, col, side), self.shape.side_end(row, col, side)
        i, j = zip(*ends, strict=True)
        return np.column_stack(i), np.column_stack(j)

    def has_side(self, cells: Integers, side: int) -> NDArray[np.bool_]:
        i, j = self.side_ends(cells, side)
        found: NDArray[np.bool_] = (i[:, 0] != i[:, 1]) | (j[:, 0] != j[:, 1])
        return found

    def sides(self, cells: Integers, side: int) -> Path:
        """Return the line or arc of one side of each cell."""
        return self.shape.figures(*self.side_ends(cells, side))

    def along(self, cells: Integers, side: int, shares: Floats) -> Floats:
        """Return the points at these shares of the way along one side, as cells x shares x 2."""
        i, j = self.side_ends(cells, side)
        return points_of(self.shape.along((i[:, :1], j[:, :1]), (i[:, 1:], j[:, 1:]), shares))

    def doors(self, cells: Integers, side: int) -> tuple[Floats, Floats]:
        """Return the middle of one side of each cell, and the unit vector that leaves by it."""
        begin, middle, end = self.along(cells, side, np.array([0, 0.5, 1])).swapaxes(0, 1)
        x, y = (end - begin).T
        return middle, np.column_stack([y, -x]) / np.maximum(np.hypot(x, y), 1e-9)[:, None]

    def outlines(self, cells: Integers) -> Path:
        """Return a polygon for each cell."""
        row, col = self._places(cells)
        corners = [self.shape.corner(row, col, k) for k in range(self.side_count)]
        i, j = zip(*corners, self.shape.side_end(row, col, self.side_count - 1), strict=True)
        return self.shape.figures(np.column_stack(i), np.column_stack(j))

    def region(self, cells: Integers) -> Path:
        """Return polygons that cover the cells, which must be in order."""
        if not self.shape.square_cells:
            return self.outlines(cells)
        # One rectangle covers each run of squares in a row.
        begins = (np.diff(cells, prepend=-2) != 1) | (cells % self.shape.cols == 0)
        left, top = self.shape.corner(*self._places(cells[begins]), 0)
        right, bottom = self.shape.corner(*self._places(cells[np.roll(begins, -1)]), 2)
        i = np.column_stack([left, right, right, left, left])
        return self.shape.figures(i, np.column_stack([top, top, bottom, bottom, top]))

    def _places(self, cells: Integers) -> tuple[Integers, Integers]:
        return np.divmod(cells, self.shape.cols)
