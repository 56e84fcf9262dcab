"""Copies of one shape, above each other and joined by stairs.

The floors' rows are numbered on, so floor f has the rows from `f * rows` of the shape. They are
drawn side by side, from the ground floor on the left, in as many bands as keep the picture compact.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from mazewalk.kernels.core.constants import DOWN, UP
from mazewalk.shapes.shape import Cell, Shape, periodic
from mazewalk.support.errors import MazeError

if TYPE_CHECKING:
    from mazewalk.shapes.paths import Integers
    from mazewalk.shapes.shape import Points


_GAP = 2  # Between floors, in steps of i and j.
_MOST_IN_ONE_BAND = 3


class Floors(Shape):
    name = "floors"
    planar = False
    repeats = True

    def __init__(self, plan: Shape, floors: int) -> None:
        if not plan.uniform:
            reason = "a cell has room for stairs beside four sides, as on squares and triangles"
            raise MazeError(f"a {plan.adjective} maze cannot have floors: {reason}")
        super().__init__(floors * plan.rows, plan.cols)
        self.plan, self.floors = plan, floors
        self.sides = (*plan.sides, "UP", "DOWN")
        self.square_cells, self.straight_walls = plan.square_cells, plan.straight_walls
        self.spacing, self.room, self.route_style = plan.spacing, plan.room, plan.route_style
        compact = math.ceil(math.sqrt(floors * plan.box.height / plan.box.width))
        self.across = min(floors, compact if floors > _MOST_IN_ONE_BAND else floors)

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
        return self.across * (width + _GAP) - _GAP, bands * (height + _GAP) - _GAP

    def origin(self, floor: Integers) -> tuple[Integers, Integers]:
        """Return the (i, j) of each floor's top left corner."""
        width, height = self.plan.extent
        return floor % self.across * (width + _GAP), floor // self.across * (height + _GAP)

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
