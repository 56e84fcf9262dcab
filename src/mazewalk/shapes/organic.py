"""Irregular four-sided cells, whose rows bend and fork so that no grid shows.

The tiling begins as squares of 2x2 cells. In many pairs of them, the side between the two is turned
to join two other corners, which leaves corners where three or five sides meet:

    +-----+-----+        +-----+-----+
    |     |     |   ->   |  `-.._    |
    +-----+-----+        +-----+--`--+

Each square is then cut into its four cells, and the corners are moved until the cells are as nearly
square as they can be. A cell keeps its row and column, and its sides are named for where they
roughly face. The tiling depends only on the size, so all mazes of one size share it.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mazewalk.kernels.core.constants import FIRST_MULTIPLIER, GOLDEN_GAMMA, SECOND_MULTIPLIER
from mazewalk.shapes.shape import COMPASS, Cell, Shape

if TYPE_CHECKING:
    from mazewalk.shapes.paths import Integers
    from mazewalk.shapes.shape import Points

    Places: TypeAlias = tuple[Integers, Integers]

_TURNED_SHARE = 0.8  # Of the pairs that can be turned.
_RELAXATIONS = 24
_WAVE = 0.22  # In cells.


class Organic(Shape):
    """Corner (i, j) is the one that began at column i and row j of the squares."""

    name = "organic"
    sides = COMPASS
    spacing = (1.2, 1.2)  # The smaller cells then have about the room of a square.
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
        numbers = np.arange((self.rows + 1) * (self.cols + 1)).reshape(self.rows + 1, -1)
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
        points = self._points[j * (self.cols + 1) + i]
        return super().place(points.real, points.imag)

    @cached_property
    def _points(self) -> NDArray[np.complex128]:
        """Move each corner, again and again, to where its cells would have it as squares."""
        j, i = np.indices((self.rows + 1, self.cols + 1)).reshape(2, -1)
        points, corners = i + 1j * j, self._corners.ravel()
        cells_at = np.bincount(corners)
        turns = np.array([1, 1j, -1, -1j])
        for _ in range(_RELAXATIONS):
            outlines = points[self._corners]
            spokes = (outlines @ turns.conj())[:, None]  # From centre to corner, were it a square.
            spokes *= np.sqrt(0.5) / np.maximum(abs(spokes), 1e-9)  # The square's side is 1.
            wanted = (outlines.mean(axis=1, keepdims=True) + spokes * turns).ravel()
            x, y = (np.bincount(corners, part) / cells_at for part in (wanted.real, wanted.imag))
            # Corners on the rim slide along it.
            points = np.where(i % self.cols, x, i) + 1j * np.where(j % self.rows, y, j)
        # A gentle wave bends the rows that no turned side has bent, as in a very small maze.
        x, y = points.real, points.imag
        right = np.sin(np.pi * x / self.cols) * np.sin(1.1 * y + 1)
        down = np.sin(np.pi * y / self.rows) * np.sin(1.1 * x + 2)
        waved: NDArray[np.complex128] = points + _WAVE * (right + 1j * down)
        return waved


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
        chosen = untouched[a] & untouched[b] & fits.all(axis=1) & (dice < _TURNED_SHARE * 256)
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
    keys = (np.minimum(corners, ends).astype(np.int64) << 32 | np.maximum(corners, ends)).ravel()
    order = keys.argsort(kind="stable")
    pairs = np.flatnonzero(keys[order[:-1]] == keys[order[1:]])
    return order[pairs], order[pairs + 1]


def _random_bytes(numbers: Integers) -> Integers:
    """Return a random byte for each number, the same on every platform."""
    bits = numbers.astype(np.uint64)
    for multiplier in (GOLDEN_GAMMA, FIRST_MULTIPLIER, SECOND_MULTIPLIER):
        bits = (bits ^ bits >> np.uint64(30)) * np.uint64(multiplier)
    return (bits >> np.uint64(56)).astype(np.intp)
