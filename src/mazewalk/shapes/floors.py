"""Copies of one shape, above each other and joined by stairs.

The floors' rows are numbered on, so floor f has the rows from `f * rows` of the shape. They are
drawn side by side, from the ground floor on the left, in as many bands as keep the picture compact.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from mazewalk.kernels.core.constants import DOWN, UP
from mazewalk.shapes.shape import Box, Cell, Shape, periodic
from mazewalk.support.errors import MazeError

if TYPE_CHECKING:
    from mazewalk.shapes.paths import Integers
    from mazewalk.shapes.shape import Points


MAX_FLOORS = 1000

_WIDE = 1.25  # The proportion of width to height that the floors are laid out for.


class Floors(Shape):
    name = "floors"
    planar = False
    repeats = True

    def __init__(self, plan: Shape, floors: int) -> None:
        if not plan.uniform:
            reason = "they need rows of squares or triangles that do not wrap"
            raise MazeError(f"{plan.a_maze} cannot have floors: {reason}")
        if floors > MAX_FLOORS:
            raise MazeError(f"{floors} floors are more than the limit of {MAX_FLOORS}")
        super().__init__(floors * plan.rows, plan.cols)
        self.plan, self.floors = plan, floors
        self.sides = (*plan.sides, "UP", "DOWN")
        self.square_cells, self.straight_walls = plan.square_cells, plan.straight_walls
        self.spacing, self.room, self.route_style = plan.spacing, plan.room, plan.route_style
        # Larger floors get larger names, and so wider gaps, in steps of i and j.
        self._type_size = max(0.6, min(plan.box.width / 22, plan.box.height / 8))
        self._gap = [math.ceil(2.4 * self._type_size / step) for step in plan.spacing]
        self.across = min(range(floors, 0, -1), key=self._longer_side)

    def _longer_side(self, across: int) -> float:
        """Return the picture's longer side. Its width counts for less, as screens are wide."""
        _, _, width, height = self.plan.box
        bands = math.ceil(self.floors / across)
        return max(across * width / _WIDE, bands * height)

    def beside(self, row: int, col: int) -> list[Cell | None]:
        first = row - row % self.plan.rows
        level = [to and (first + to[0], to[1]) for to in self.plan.neighbours(row - first, col)]
        return [*level, (row + self.plan.rows, col), (row - self.plan.rows, col)]

    def straight_on(self, row: int, col: int) -> list[int]:
        return [*self.plan.straight_on(row % self.plan.rows, col), 1 << DOWN, 1 << UP]

    def tabulate(self, entry: Callable[[int, int], bytes], padding: bytes) -> bytes:
        def floor(number: int) -> bytes:
            first = number * self.plan.rows
            return self.plan.tabulate(lambda row, col: entry(first + row, col), padding)

        return periodic(floor, self.floors)

    @property
    def size_text(self) -> str:
        return f"{self.floors}x{self.plan.size_text}"

    @property
    def adjective(self) -> str:
        return f"{self.floors}-floor"

    def describe(self, noun: str) -> str:
        return f"{self.floors} floors of {self.plan.describe(noun)}"

    @property
    def corner_count(self) -> int:
        return self.plan.corner_count

    @property
    def extent(self) -> tuple[int, int]:
        width, height = self.plan.extent
        bands = math.ceil(self.floors / self.across)
        right, down = self._gap
        return self.across * (width + right) - right, bands * (height + down) - down

    @property
    def box(self) -> Box:
        _, _, width, height = super().box
        return Box(0, -1.5 * self._type_size, width, height + 1.5 * self._type_size)

    def floor_boxes(self) -> list[Box]:
        points, size = self.captions()
        _, _, width, height = self.plan.box
        margin = 0.6 * size
        return [
            Box(x - width / 2 - margin, y - 1.4 * margin, width + 2 * margin, height + 4 * margin)
            for x, y in points
        ]

    def captions(self) -> tuple[list[tuple[float, float]], float]:
        import numpy as np

        left, top = self.place(*self.origin(np.arange(self.floors)))
        x, y = left + self.plan.box.width / 2, top - 0.95 * self._type_size
        return list(zip(x.tolist(), y.tolist(), strict=True)), self._type_size

    def origin(self, floor: Integers) -> tuple[Integers, Integers]:
        """Return the (i, j) of each floor's top left corner."""
        width, height = self.plan.extent
        right, down = self._gap
        return floor % self.across * (width + right), floor // self.across * (height + down)

    def level(self, row: Integers, col: Integers) -> Integers:
        return row // self.plan.rows

    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        i, j = self.plan.corner(row % self.plan.rows, col, k)
        left, top = self.origin(self.level(row, col))
        return left + i, top + j

    def centre(self, row: Integers, col: Integers) -> Points:
        x, y = self.plan.centre(row % self.plan.rows, col)
        left, top = self.place(*self.origin(self.level(row, col)))
        return left + x, top + y

    @property
    def whole_size(self) -> tuple[int, int]:
        return self.plan.whole_size

    def whole_centre(self, row: Integers, col: Integers) -> tuple[Integers, Integers]:
        """Floors lie above each other here, so that seeds do not depend on how they are drawn."""
        return self.plan.whole_centre(row % self.plan.rows, col)
