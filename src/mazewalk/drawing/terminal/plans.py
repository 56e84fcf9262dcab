"""Where each shape's cells and walls go on a sheet of characters."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict

from mazewalk.drawing.terminal.canvas import ASCII, Canvas, Spot
from mazewalk.kernels.core.constants import EAST, NORTH, SOUTH, WEST
from mazewalk.model.grid import Grid
from mazewalk.model.shapes import Cell, ring_length

Wall = tuple[Cell, int]  # A cell and one of its sides.


class Plan(ABC):
    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    @abstractmethod
    def size(self) -> tuple[int, int]:
        """Return the lines and columns needed."""

    @abstractmethod
    def centre(self, cell: Cell) -> Spot: ...

    @abstractmethod
    def door(self, cell: Cell, side: int) -> Spot:
        """Return the middle of a side."""

    @abstractmethod
    def heading(self, cell: Cell, side: int) -> int:
        """Return the direction of a side, in eighths of a turn clockwise from north."""

    @abstractmethod
    def draw_walls(self, canvas: Canvas, walls: list[Wall]) -> None: ...


class Squares(Plan):
    """Box drawing, with `pitch` columns and two lines to a cell."""

    def __init__(self, grid: Grid, pitch: int) -> None:
        super().__init__(grid)
        self.pitch = pitch

    def size(self) -> tuple[int, int]:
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


class Tiles(Squares):
    """One line and `pitch` columns to a tile, inside a frame."""

    def size(self) -> tuple[int, int]:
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


class Hexagons(Plan):
    _DOORS = ((-1, 1), (0, 2), (1, 1), (1, -1), (0, -2), (-1, -1))

    def size(self) -> tuple[int, int]:
        return 2 * self.grid.rows + 1, 4 * self.grid.cols + 3

    def centre(self, cell: Cell) -> Spot:
        row, col = cell
        return 2 * row + 1, 4 * col + 2 + 2 * (row % 2)

    def door(self, cell: Cell, side: int) -> Spot:
        (line, column), (down, right) = self.centre(cell), self._DOORS[side]
        return line + down, column + right

    def heading(self, cell: Cell, side: int) -> int:
        return (1, 2, 3, 5, 6, 7)[side]

    def draw_walls(self, canvas: Canvas, walls: list[Wall]) -> None:
        strokes = canvas.glyphs.falling, canvas.glyphs.walls[0b0101], canvas.glyphs.rising
        for cell, side in walls:
            canvas.put(self.door(cell, side), strokes[side % 3])


class Triangles(Plan):
    """Three lines to a row. A cell is six columns wide, and overlaps each neighbour by three."""

    def size(self) -> tuple[int, int]:
        return 3 * self.grid.rows + 1, 3 * self.grid.cols + 3

    def centre(self, cell: Cell) -> Spot:
        row, col = cell
        return 3 * row + 2, 3 * col + 2

    def door(self, cell: Cell, side: int) -> Spot:
        line, column = self.centre(cell)
        down, right = ((-2, 0), (0, 2), (1, 0), (0, -1))[side]
        return line + down, column + right

    def heading(self, cell: Cell, side: int) -> int:
        return 2 * side

    def draw_walls(self, canvas: Canvas, walls: list[Wall]) -> None:
        for cell, side in sorted(walls, key=lambda wall: wall[1] % 2):  # Slants go on top.
            line, column = self.door(cell, side)
            points_up = sum(cell) % 2 == 0
            if side in (EAST, WEST):
                lean = 1 if points_up == (side == EAST) else -1
                stroke = canvas.glyphs.falling if lean > 0 else canvas.glyphs.rising
                for down in (-1, 0, 1):
                    canvas.put((line + down, column + lean * down), stroke)
            elif points_up == (side == SOUTH):
                canvas.put((line, column - 2), "_" * 6)


class Rings(Plan):
    """Braille dots, two by four to a character, with two lines to a ring."""

    _DEPTH = 8

    def size(self) -> tuple[int, int]:
        return 4 * self.grid.rows + 1, 8 * self.grid.rows + 1

    def centre(self, cell: Cell) -> Spot:
        ring, position = cell
        return _character(
            self._dot(ring + 0.5 if ring else 0, (position + 0.5) / ring_length(ring))
        )

    def door(self, cell: Cell, side: int) -> Spot:
        return _character(self._along(cell, side, 0.5))

    def heading(self, cell: Cell, side: int) -> int:
        (line, column), (to_line, to_column) = self.centre(cell), self.door(cell, side)
        return round(math.atan2(to_column - column, 2 * (line - to_line)) * 4 / math.pi) % 8

    def draw_walls(self, canvas: Canvas, walls: list[Wall]) -> None:
        dots: defaultdict[Spot, int] = defaultdict(int)
        for cell, side in walls:
            if cell[0] == 0 or side < 5:
                for part in range(33):
                    y, x = self._along(cell, side, part / 32)
                    dots[_character((y, x))] |= ((1, 8), (2, 16), (4, 32), (64, 128))[y % 4][x % 2]
        for spot, bits in dots.items():
            canvas.put(spot, "#" if canvas.glyphs is ASCII else chr(0x2800 + bits))

    def _along(self, cell: Cell, side: int, part: float) -> Spot:
        """Return the dot that lies this part of the way along a side."""
        ring, position = cell
        length = ring_length(ring)
        ways_out = ring_length(ring + 1) // length
        if ring == 0 or side < 2:
            return self._dot(ring + 1, (position + (side % ways_out + part) / ways_out) / length)
        if side == 3:
            return self._dot(ring, (position + part) / length)
        return self._dot(ring + part, (position + (side == 2)) / length)

    def _dot(self, radius: float, turn: float) -> Spot:
        middle = self.grid.rows * self._DEPTH + 1
        down, right = -math.cos(turn * math.tau), math.sin(turn * math.tau)
        reach = radius * self._DEPTH
        return round(middle + reach * down), round(middle + reach * right)


def _character(dot: Spot) -> Spot:
    return dot[0] // 4, dot[1] // 2
