"""Squares in which some cells are crossings: a straight corridor, with a tunnel beneath it.

A tunnel is one step between the two cells beside the crossing. No two crossings are side by side.
"""

from functools import lru_cache

from mazewalk.kernels.core.buffers import zeros
from mazewalk.kernels.core.constants import METRIC_NONE, TUNNEL, WEST
from mazewalk.kernels.core.crossings import number_tunnels
from mazewalk.kernels.core.lattice import Lattice
from mazewalk.shapes.lattices import NO_LINK, Link, Pattern, square_pattern, with_patterns
from mazewalk.shapes.shape import Cell
from mazewalk.shapes.square import Square


class Weave(Square):
    """`crossings` has a byte a cell: for a crossing, the two sides that its tunnel passes; or 0."""

    metric = METRIC_NONE
    uniform = planar = False
    room = 0.3  # Corridors are narrow, so that a tunnel shows on both sides of its bridge.

    def __init__(self, rows: int, cols: int, crossings: bytes) -> None:
        super().__init__(rows, cols)
        self.crossings = crossings

    def beside(self, row: int, col: int) -> list[Cell | None]:
        found = super().beside(row, col)
        for side, cell in enumerate(found):
            if self._tunnel(row, col) >> side & 1:
                found[side] = None
            elif cell and self._tunnel(*cell) >> side & 1:
                found[side] = 2 * cell[0] - row, 2 * cell[1] - col
        return found

    def _tunnel(self, row: int, col: int) -> int:
        return self.crossings[row * self.cols + col] if self.contains(row, col) else 0

    def allowed_sides(self) -> bytes:
        return self._tables()[0]

    def lattice(self) -> Lattice:
        return self.lattice_over(self._tables()[1])

    def lattice_over(self, numbers: memoryview) -> Lattice:
        """Make the lattice for pattern numbers that `number_tunnels` writes, now or later."""
        return with_patterns(self, _patterns(self.cols), numbers)

    def _tables(self) -> tuple[bytes, memoryview]:
        allowed = bytearray(Square(self.rows, self.cols).allowed_sides())
        numbers = zeros(len(allowed), "H")
        number_tunnels(self.cols, self.crossings, allowed, numbers)
        return bytes(allowed), numbers

    @property
    def adjective(self) -> str:
        return "woven"


@lru_cache(maxsize=32)
def _patterns(cols: int) -> list[Pattern]:
    """In a pattern's number, bits 0 to 3 are the cell's sides, and 4 to 7 those with a tunnel."""

    def link(number: int, side: int) -> Link:
        step, back, straight = square_pattern(cols)[side]
        if side > WEST or not number >> side & 1:
            return NO_LINK
        return 2 * step if number & TUNNEL << side else step, back, straight

    return [tuple(link(number, side) for side in range(8)) for number in range(256)]
