"""Irregular four-sided cells, whose rows bend and fork so that no grid shows.

The tiling begins as squares of 2x2 cells. In many pairs of them, the side between the two is turned
to join two other corners, which leaves corners where three or five sides meet:

    +-----+-----+        +-----+-----+
    |     |     |   ->   |  `-.._    |
    +-----+-----+        +-----+--`--+

Each square is then cut into its four cells, and the corners are moved until the cells are as nearly
square as they can be. A cell keeps its row and column, and its sides are named for where they
roughly face. The tiling depends only on the size, so all mazes of one size share it. It is
worked out in whole numbers, corners too, since they decide which cells an outline covers.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mazewalk.kernels.core.constants import FIRST_MULTIPLIER, GOLDEN_GAMMA, SECOND_MULTIPLIER
from mazewalk.shapes.shape import COMPASS, PARTS, Cell, Shape
from mazewalk.shapes.whole_numbers import rough_length, times_sine

if TYPE_CHECKING:
    from mazewalk.shapes.paths import Integers
    from mazewalk.shapes.shape import Points

    Places: TypeAlias = tuple[Integers, Integers]

_TURNED = 205  # Of 256 pairs that can be turned.
_RELAXATIONS = 24
# Lengths in `PARTS`. At this width, the smaller cells have about the room of a square.
_SIDE = 1008
_SPOKE = 713  # From the centre of such a square to a corner.
_WAVE_HEIGHT = 222
_QUARTER_WAVE = 1440
_WAVE_SHIFTS = 916, 1833  # These keep the waves across and down out of step.


class Organic(Shape):
    """Corner (i, j) is the one that began at column i and row j of the squares."""

    name = "organic"
    sides = COMPASS
    spacing = (_SIDE / PARTS, _SIDE / PARTS)
    room = 0.36

    def beside(self, row: int, col: int) -> list[Cell | None]:
        beyond = self._neighbours[row * self.cols + col].tolist()
        return [divmod(cell, self.cols) if cell >= 0 else None for cell in beyond]

    def neighbour_numbers(self) -> Integers:
        return self._neighbours

    @cached_property
    def _neighbours(self) -> Integers:
        sides, others = _shared_sides(self._corners)
        neighbours = np.full(self._corners.size, -1, np.int32)
        neighbours[sides], neighbours[others] = others // 4, sides // 4
        return neighbours.reshape(-1, 4)

    @cached_property
    def _corners(self) -> Integers:
        """The four corners of each cell, clockwise, each numbered `j * (cols + 1) + i`."""
        count = (self.rows + 1) * (self.cols + 1)
        numbers = np.arange(count, dtype=np.int64).reshape(self.rows + 1, -1)
        cells = _squares(numbers)
        # With an odd size, the last row or column is left over from the squares of 2x2.
        rows, cols = self.rows // 2 * 2, self.cols // 2 * 2
        if rows and cols:
            coarse = _squares(numbers[: rows + 1 : 2, : cols + 1 : 2])
            cells[:rows, :cols] = _quartered(*_with_turned_sides(coarse, self.cols + 1))
        return cells.reshape(-1, 4)

    @property
    def extent(self) -> tuple[int, int]:
        return self.cols, self.rows

    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        j, i = np.divmod(self._corners[row * self.cols + col, k], self.cols + 1)
        return i, j

    def place(self, i: NDArray[Any], j: NDArray[Any]) -> Points:
        x, y = self._points[:, j * (self.cols + 1) + i] / PARTS
        return x, y

    def whole_centre(self, row: Integers, col: Integers) -> Places:
        x, y = self._points[:, self._corners[row * self.cols + col]].sum(axis=-1) // 4
        width, height = self.whole_size
        return x - width // 2, y - height // 2

    @cached_property
    def _points(self) -> Integers:
        """The x and the y of each corner, in `PARTS`."""
        j, i = np.indices((self.rows + 1, self.cols + 1), np.int64).reshape(2, -1)
        x, y = i * _SIDE, j * _SIDE
        corners = self._corners.T.copy()
        cells_at = np.bincount(corners.ravel())
        # Corners on the rim slide along it.
        free_x, free_y = i % self.cols != 0, j % self.rows != 0
        for _ in range(_RELAXATIONS):
            sum_x, sum_y = _wanted_places(x, y, corners)
            x = np.where(free_x, (2 * sum_x + cells_at) // (2 * cells_at), x)
            y = np.where(free_y, (2 * sum_y + cells_at) // (2 * cells_at), y)
        # A gentle wave bends the rows that no turned side has bent, as in a very small maze.
        width, height = self.whole_size
        right = times_sine(_WAVE_HEIGHT, y + _WAVE_SHIFTS[0], _QUARTER_WAVE)
        down = times_sine(_WAVE_HEIGHT, x + _WAVE_SHIFTS[1], _QUARTER_WAVE)
        return np.stack([x + times_sine(right, 2 * x, width), y + times_sine(down, 2 * y, height)])


def _wanted_places(x: Integers, y: Integers, corners: Integers) -> Places:
    """Add up, for each corner, the places at which its cells would have it if they were squares."""
    (x0, x1, x2, x3), (y0, y1, y2, y3) = x[corners], y[corners]
    centre_x, centre_y = (x0 + x1 + x2 + x3 + 2) // 4, (y0 + y1 + y2 + y3 + 2) // 4
    # The spoke to corner 0 points as all four spokes do, when each is turned back to that corner.
    right, down = x0 + y1 - x2 - y3, y0 - x1 - y2 + x3
    length = np.maximum(rough_length(right, down), 1)
    right, down = right * _SPOKE // length, down * _SPOKE // length
    sum_x, sum_y = np.zeros_like(x), np.zeros_like(y)
    for numbers in corners:
        np.add.at(sum_x, numbers, centre_x + right)
        np.add.at(sum_y, numbers, centre_y + down)
        right, down = -down, right
    return sum_x, sum_y


def _squares(corners: Integers) -> Integers:
    return np.stack([corners[:-1, :-1], corners[:-1, 1:], corners[1:, 1:], corners[1:, :-1]], -1)


def _with_turned_sides(squares: Integers, stride: int) -> tuple[Integers, Integers, Integers]:
    """Turn sides at random. Return each square's corners, the middles of its sides, its centre.

    The middle of a turned side keeps its number, as does a centre.
    """
    middles, centres = (squares + np.roll(squares, -1, -1)) // 2, squares[..., 0] + stride + 1
    # A corner gains or loses one side at most, and none is lost on the rim, or cells get thin.
    gained = np.zeros(int(squares.max()) + 1, np.int8)
    on_rim = np.bincount(squares.ravel()) < 4
    untouched = np.ones(centres.shape, bool)
    for phase, (down, a, b) in enumerate(_pairs(*centres.shape)):
        # Seen with `a` on the left, the pair has six corners and six sides, clockwise from its top
        # left. The side between the two squares joins corners 1 and 4.
        left, right = (np.roll(squares[at], -down, -1) for at in (a, b))
        ring = np.column_stack([left[:, :2], right[:, 1:3], left[:, 2:]])
        left, right = (np.roll(middles[at], -down, -1) for at in (a, b))
        rim, between = np.column_stack([left[:, :1], right[:, :3], left[:, 2:]]), left[:, 1]
        dice = _random_bytes(ring[:, 0] * 12 + phase)
        turn = np.where(dice & 1, 1, -1)[:, None]
        losing, gaining = ring[:, [1, 4]], np.take_along_axis(ring, np.array([1, 4]) + turn, 1)
        fits = (gained[losing] >= on_rim[losing]) & (gained[gaining] <= 0)
        chosen = untouched[a] & untouched[b] & fits.all(axis=1) & (dice < _TURNED)
        gained[losing[chosen]] -= 1
        gained[gaining[chosen]] += 1
        for (row, col), begin, top_left in ((a, 4, 2), (b, 1, 0)):
            # Each square now runs from one end of the turned side, round the pair, to the other.
            order = (begin + turn + np.arange(4)) % 6
            corners, sides = np.take_along_axis(ring, order, 1), np.take_along_axis(rim, order, 1)
            sides[:, 3] = between
            upright = (np.arange(4) + top_left - turn - down) % 4
            place = row[chosen], col[chosen]
            squares[place] = np.take_along_axis(corners, upright, 1)[chosen]
            middles[place] = np.take_along_axis(sides, upright, 1)[chosen]
            untouched[place] = False
    return squares, middles, centres


def _pairs(rows: int, cols: int) -> Iterator[tuple[int, Places, Places]]:
    """Yield all pairs of neighbouring squares, in groups that share no corner and so turn at once.

    Each group is whether its pairs lie one below the other, and the places of both squares.
    """
    for along, across, down in product((0, 2, 1), (0, 1), (0, 1)):
        if down:
            row, col = np.indices((rows - 1, cols))[:, along::3, across::2].reshape(2, -1)
        else:
            row, col = np.indices((rows, cols - 1))[:, across::2, along::3].reshape(2, -1)
        yield down, (row, col), (row + down, col + 1 - down)


def _quartered(corners: Integers, middles: Integers, centres: Integers) -> Integers:
    """Cut each square into four cells, through its centre and the middles of its sides."""
    rows, cols = centres.shape
    cells = np.empty((2 * rows, 2 * cols, 4), corners.dtype)
    for k, (row, col) in enumerate([(0, 0), (0, 1), (1, 1), (1, 0)]):
        outline = [corners[..., k], middles[..., k], centres, middles[..., k - 1]]
        cells[row::2, col::2] = np.roll(np.stack(outline, -1), k, -1)
    return cells


def _shared_sides(corners: Integers) -> tuple[Integers, Integers]:
    """Return the pairs of sides, each numbered `4 * cell + side`, that join the same corners."""
    ends = np.roll(corners, -1, axis=1)
    keys = (np.minimum(corners, ends) << 32 | np.maximum(corners, ends)).ravel()
    order = keys.argsort(kind="stable")
    pairs = np.flatnonzero(keys[order[:-1]] == keys[order[1:]])
    return order[pairs], order[pairs + 1]


def _random_bytes(numbers: Integers) -> Integers:
    """Return a random byte for each number, the same on every platform."""
    bits = numbers.astype(np.uint64)
    for multiplier in (GOLDEN_GAMMA, FIRST_MULTIPLIER, SECOND_MULTIPLIER):
        bits = (bits ^ bits >> np.uint64(30)) * np.uint64(multiplier)
    return (bits >> np.uint64(56)).astype(np.intp)
