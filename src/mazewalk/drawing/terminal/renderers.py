"""Ways to put cells and walls on a sheet of characters."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from typing import TYPE_CHECKING

from mazewalk.drawing.terminal.canvas import ASCII, Canvas
from mazewalk.kernels.core.constants import EAST, NORTH, SOUTH, WEST
from mazewalk.model.grid import Grid
from mazewalk.shapes.shape import Cell, LineArt, Spot

if TYPE_CHECKING:
    from mazewalk.shapes.paths import Floats, Integers

Wall = tuple[Cell, int]  # A cell and one of its sides.


class Renderer(ABC):
    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    @abstractmethod
    def size(self) -> Spot:
        """Return the lines and columns needed."""

    @abstractmethod
    def centre(self, cell: Cell) -> Spot: ...

    @abstractmethod
    def door(self, cell: Cell, side: int) -> Spot:
        """Return the middle of a side."""

    @abstractmethod
    def heading(self, cell: Cell, side: int) -> int:
        """Return the direction of a side, in eighths of a turn clockwise from north."""

    def has_room_for_dot(self, side: int) -> bool:
        """Say whether a route through this side gets a dot in the door."""
        return True

    @abstractmethod
    def draw_walls(self, canvas: Canvas, walls: list[Wall]) -> None: ...


class Boxes(Renderer):
    """Box drawing, with `pitch` columns and two lines to a cell."""

    def __init__(self, grid: Grid, pitch: int) -> None:
        super().__init__(grid)
        self.pitch = pitch

    def size(self) -> Spot:
        return 2 * self.grid.rows + 1, self.pitch * self.grid.cols + 1

    def centre(self, cell: Cell) -> Spot:
        return 2 * cell[0] + 1, self.pitch * cell[1] + self.pitch // 2

    def door(self, cell: Cell, side: int) -> Spot:
        line, column = self.centre(cell)
        down, right = ((-1, 0), (0, 1), (1, 0), (0, -1))[side]
        return line + down, column + right * self.pitch // 2

    def heading(self, cell: Cell, side: int) -> int:
        return 2 * side

    def draw_walls(self, canvas: Canvas, walls: list[Wall]) -> None:
        arms: defaultdict[Spot, int] = defaultdict(int)
        for wall in walls:
            line, column = self.door(*wall)
            if wall[1] in (NORTH, SOUTH):
                left = column - self.pitch // 2
                for step in range(left, left + self.pitch):
                    arms[line, step] |= 1 << EAST
                    arms[line, step + 1] |= 1 << WEST
            else:
                for step in (line - 1, line):
                    arms[step, column] |= 1 << SOUTH
                    arms[step + 1, column] |= 1 << NORTH
        for spot, crossing in arms.items():
            canvas.put(spot, canvas.glyphs.walls[crossing])

    def draw_bridge(self, canvas: Canvas, cell: Cell, tunnel: int) -> None:
        """Draw double lines on the two sides of a crossing that its tunnel passes beneath."""
        level, upright = list(canvas.glyphs.rails)
        for side in range(4):
            line, column = self.door(cell, side)
            if tunnel >> side & 1 and side in (NORTH, SOUTH):
                canvas.put((line, column - self.pitch // 2 + 1), level * (self.pitch - 1))
            elif tunnel >> side & 1:
                canvas.put((line, column), upright)


class Blocks(Boxes):
    """One line and `pitch` columns to a tile, inside a frame."""

    def size(self) -> Spot:
        return self.grid.rows + 2, self.pitch * self.grid.cols + 2

    def centre(self, cell: Cell) -> Spot:
        return cell[0] + 1, self.pitch * cell[1] + 1

    def door(self, cell: Cell, side: int) -> Spot:
        line, column = self.centre(cell)
        return line, column + (self.pitch - 1) * {EAST: 1, WEST: -1}.get(side, 0)

    def draw_walls(self, canvas: Canvas, walls: list[Wall]) -> None:
        lines, columns = self.size()
        glyphs = canvas.glyphs.walls
        canvas.put((0, 0), glyphs[0b0110] + glyphs[0b1010] * (columns - 2) + glyphs[0b1100])
        for line in range(1, lines - 1):
            canvas.put((line, 0), glyphs[0b0101] + canvas.glyphs.block * (columns - 2))
            canvas.put((line, columns - 1), glyphs[0b0101])
        canvas.put((lines - 1, 0), glyphs[0b0011] + glyphs[0b1010] * (columns - 2) + glyphs[0b1001])


class Strokes(Renderer):
    """Slashes, bars and underscores, placed as the shape's own line art says."""

    def __init__(self, grid: Grid, art: LineArt) -> None:
        super().__init__(grid)
        self.art = art

    def size(self) -> Spot:
        return self.art.size

    def centre(self, cell: Cell) -> Spot:
        return self.art.centre(*cell)

    def door(self, cell: Cell, side: int) -> Spot:
        (line, column), (down, right) = self.centre(cell), self.art.doors[side]
        return line + down, column + right

    def heading(self, cell: Cell, side: int) -> int:
        return self.art.headings[side]

    def has_room_for_dot(self, side: int) -> bool:
        return side not in self.art.crowded

    def draw_walls(self, canvas: Canvas, walls: list[Wall]) -> None:
        glyphs = canvas.glyphs
        drawn = {"/": glyphs.rising, "\\": glyphs.falling, "|": glyphs.walls[0b0101]}
        strokes = [
            ((line + down, column + right), drawn.get(stroke, stroke))
            for (row, col), side in walls
            for line, column in [self.door((row, col), side)]
            for (down, right), stroke in self.art.wall(row, col, side)
        ]
        for spot, stroke in sorted(strokes, key=lambda it: "_" not in it[1]):  # Slants go on top.
            canvas.put(spot, stroke)


class Braille(Renderer):
    """Any shape, from its geometry, in dots that lie two by four to a character."""

    _DOTS_A_CELL = 8
    _BITS = ((1, 8), (2, 16), (4, 32), (64, 128))

    def size(self) -> Spot:
        _, _, width, height = self.grid.tiling.box
        line, column = _character((self._dot(height), self._dot(width)))
        return line + 1, column + 1

    def centre(self, cell: Cell) -> Spot:
        return _character(self._dots(self.grid.geometry.centres(self._numbers([cell])))[0])

    def door(self, cell: Cell, side: int) -> Spot:
        return _character(self._dots(self.grid.geometry.doors(self._numbers([cell]), side)[0])[0])

    def heading(self, cell: Cell, side: int) -> int:
        (line, column), (to_line, to_column) = self.centre(cell), self.door(cell, side)
        return round(math.atan2(to_column - column, 2 * (line - to_line)) * 4 / math.pi) % 8

    def draw_walls(self, canvas: Canvas, walls: list[Wall]) -> None:
        import numpy as np

        geometry = self.grid.geometry
        characters: defaultdict[Spot, int] = defaultdict(int)
        for side in range(geometry.side_count):
            cells = self._numbers([cell for cell, walled in walls if walled == side])
            cells = cells[geometry.has_side(cells, side)]
            for y, x in self._dots(geometry.along(cells, side, np.linspace(0, 1, 33))):
                characters[_character((y, x))] |= self._BITS[y % 4][x % 2]
        for spot, bits in characters.items():
            canvas.put(spot, "#" if canvas.glyphs is ASCII else chr(0x2800 + bits))

    def _numbers(self, cells: list[Cell]) -> "Integers":
        import numpy as np

        return np.array([self.grid.number(cell) for cell in cells], np.intp)

    def _dots(self, points: "Floats") -> list[Spot]:
        left, top, _, _ = self.grid.tiling.box
        return [
            (self._dot(y - top), self._dot(x - left)) for x, y in points.reshape(-1, 2).tolist()
        ]

    def _dot(self, length: float) -> int:
        return round(1 + length * self._DOTS_A_CELL)


def _character(dot: Spot) -> Spot:
    return dot[0] // 4, dot[1] // 2
