"""Where cells lie. A shape states only its corners; centres, sides and outlines follow.

Corners are whole numbers (i, j) on a lattice, so that sides can be matched and merged exactly.
`place` maps the lattice to the plane, where the unit is one cell and y points down. Cells are given
as arrays of their numbers.
"""

import math
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazewalk.model.grid import Grid
from mazewalk.model.shapes import SHAPES, ring_length
from mazewalk.shapes.paths import ARC, LINE, Floats, Integers, Path, subdivide


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Geometry(ABC):
    """Side k of a cell runs clockwise from corner k to corner k + 1; a missing one is a point."""

    spacing = (1.0, 1.0)  # One step of i and of j, in the plane.
    room = 0.5  # The radius of the circle that fits in every cell.

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.side_count = len(SHAPES[grid.shape].side_names)

    @property
    @abstractmethod
    def extent(self) -> tuple[int, int]:
        """The largest i and j."""

    @abstractmethod
    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        """Return corner k of each cell. Corner `side_count` closes the outline."""

    @abstractmethod
    def middle(self, row: Integers, col: Integers) -> tuple[NDArray[Any], NDArray[Any]]:
        """Return each cell's centre on the lattice."""

    @property
    def box(self) -> Box:
        (i, j), (across, down) = self.extent, self.spacing
        return Box(0, 0, i * across, j * down)

    def place(self, i: NDArray[Any], j: NDArray[Any]) -> Floats:
        return np.stack([i * self.spacing[0], j * self.spacing[1]], axis=-1)

    def figures(self, i: NDArray[Any], j: NDArray[Any]) -> Path:
        """Join lattice points, given as figures x points, into a path."""
        return Path.of_figures(self.place(i, j))

    def centres(self, cells: Integers) -> Floats:
        return self.place(*self.middle(*np.divmod(cells, self.grid.cols)))

    def sides(self, cells: Integers, side: int) -> Path:
        """Return the line or arc of one side of each cell."""
        return self.figures(*self._corners(cells, range(side, side + 2)))

    def outlines(self, cells: Integers) -> Path:
        """Return a polygon for each cell."""
        return self.figures(*self._corners(cells, range(self.side_count + 1)))

    def region(self, cells: Integers) -> Path:
        """Return polygons that cover the cells, which must be in order."""
        return self.outlines(cells)

    def doors(self, cells: Integers, side: int) -> tuple[Floats, Floats]:
        """Return the middle of one side of each cell, and the unit vector that leaves by it."""
        i, j = self._corners(cells, range(side, side + 2))
        ends = self.place(i, j)
        x, y = (ends[:, 1] - ends[:, 0]).T
        outward = np.column_stack([y, -x]) / np.maximum(np.hypot(x, y), 1e-9)[:, None]
        return self.place(i.mean(axis=1), j.mean(axis=1)), outward

    def _corners(self, cells: Integers, which: range) -> tuple[Integers, Integers]:
        row, col = np.divmod(cells, self.grid.cols)
        i, j = zip(*(self.corner(row, col, k) for k in which), strict=True)
        return np.column_stack(i), np.column_stack(j)


class Squares(Geometry):
    @property
    def extent(self) -> tuple[int, int]:
        return self.grid.cols, self.grid.rows

    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        return col + (0, 1, 1, 0, 0)[k], row + (0, 0, 1, 1, 0)[k]

    def middle(self, row: Integers, col: Integers) -> tuple[NDArray[Any], NDArray[Any]]:
        return col + 0.5, row + 0.5

    def region(self, cells: Integers) -> Path:
        """One rectangle covers each run of cells in a row."""
        begins = (np.diff(cells, prepend=-2) != 1) | (cells % self.grid.cols == 0)
        top, left = np.divmod(cells[begins], self.grid.cols)
        right = cells[np.roll(begins, -1)] % self.grid.cols + 1
        i = np.column_stack([left, right, right, left, left])
        return self.figures(i, top[:, None] + np.array([0, 0, 1, 1, 0]))


class Hexagons(Geometry):
    spacing = (0.5, math.sqrt(3) / 6)

    @property
    def extent(self) -> tuple[int, int]:
        return 2 * self.grid.cols + (self.grid.rows > 1), 3 * self.grid.rows + 1

    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        i, j = self.middle(row, col)
        return i + (0, 1, 1, 0, -1, -1, 0)[k], j + (-2, -1, 1, 2, 1, -1, -2)[k]

    def middle(self, row: Integers, col: Integers) -> tuple[NDArray[Any], NDArray[Any]]:
        return 2 * col + (row & 1) + 1, 3 * row + 2


class Triangles(Geometry):
    # Sides are one and a half cells long, which leaves about as much room as in a square.
    spacing = (0.75, 0.75 * math.sqrt(3))
    room = math.sqrt(3) / 4

    @property
    def extent(self) -> tuple[int, int]:
        return self.grid.cols + 1, self.grid.rows

    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        down = (row + col) & 1
        return col + (1, 1, 2, 0, 1)[k] + down * (-1, 1, -1, 1, -1)[k], row + (0, 0, 1, 1, 0)[k]

    def middle(self, row: Integers, col: Integers) -> tuple[NDArray[Any], NDArray[Any]]:
        return col + 1, row + (2 - ((row + col) & 1)) / 3


class Rings(Geometry):
    """i is the angle, clockwise from twelve o'clock, and j the radius. The centre is the origin."""

    room = 0.45

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self.turn = ring_length(grid.rows)
        self._spans = np.array([self.turn // ring_length(ring) for ring in range(grid.rows + 1)])

    @property
    def extent(self) -> tuple[int, int]:
        return self.turn, self.grid.rows

    @property
    def box(self) -> Box:
        radius = self.grid.rows
        return Box(-radius, -radius, 2 * radius, 2 * radius)

    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        span, outer_span = self._spans[row], self._spans[row + 1]
        i = col * span + (outer_span if k == 1 else span * (k in (2, 3)))
        j = row + (k not in (3, 4))
        return np.where(row == 0, k * outer_span, i), np.maximum(j, 1)

    def middle(self, row: Integers, col: Integers) -> tuple[NDArray[Any], NDArray[Any]]:
        return (col + 0.5) * self._spans[row], np.where(row == 0, 0, row + 0.5)

    def place(self, i: NDArray[Any], j: NDArray[Any]) -> Floats:
        angle = i * (2 * math.pi / self.turn)
        return np.stack([j * np.sin(angle), -j * np.cos(angle)], axis=-1)

    def figures(self, i: NDArray[Any], j: NDArray[Any]) -> Path:
        verbs = np.zeros(i.shape, np.uint8)
        sweeps = np.zeros(i.shape)
        sweeps[:, 1:] = np.diff(i) * ((np.diff(j) == 0) & (j[:, 1:] > 0))
        verbs[:, 1:] = np.where(sweeps[:, 1:] == 0, LINE, ARC)
        source, remaining = subdivide(np.abs(sweeps.ravel()) * 4 / self.turn)
        angles = i.ravel()[source] - sweeps.ravel()[source] * remaining
        return Path(self.place(angles, j.ravel()[source]), verbs.ravel()[source])


_GEOMETRIES: dict[str, type[Geometry]] = {
    "square": Squares,
    "hex": Hexagons,
    "triangle": Triangles,
    "polar": Rings,
}


def geometry_of(grid: Grid) -> Geometry:
    return _GEOMETRIES[grid.shape](grid)
