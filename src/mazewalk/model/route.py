"""A path through a maze."""

import math
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any, overload

from mazewalk.kernels.searching.routes import sides_taken, write_addresses
from mazewalk.model.grid import Grid
from mazewalk.shapes.shape import Cell

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


class Route(Sequence[Cell]):
    """The cells from the start to a goal. `numpy.asarray(route)` gives them as n x 2.

    >>> import mazewalk as mw
    >>> route = mw.solve(mw.Maze.from_tiles([[0, 0], [1, 0]]))
    >>> list(route), route.steps, route.moves
    ([(0, 0), (0, 1), (1, 1)], 2, 'ES')
    """

    __slots__ = ("_cost", "_diagonal", "_grid", "_packed")

    def __init__(
        self, grid: Grid, packed: bytes, diagonal: bool = False, cost: float | None = None
    ) -> None:
        self._grid = grid
        self._packed = packed  # The cells' numbers, as 32-bit integers.
        self._diagonal = diagonal
        self._cost = cost  # None where it follows from the steps alone.

    @property
    def steps(self) -> int:
        """The number of moves, one less than the number of cells."""
        return len(self) - 1

    @property
    def cost(self) -> float:
        """The costs of the cells entered, or 1 each, times √2 if diagonally, plus any for turns."""
        return length_of(self) if self._cost is None else self._cost

    @property
    def moves(self) -> str:
        """The sides taken: `"EESW"`, or with spaces (`"E NE W"`) where names can be longer."""
        grid, sides = self._grid, sides_of(self)
        if all(len(name) == 1 for name in grid.tiling.sides) and not self._diagonal:
            return sides.translate("".join(grid.tiling.sides).encode().ljust(256)).decode()
        steps = zip(indices_of(self), sides, strict=False)
        return " ".join(grid.side_names(index)[side] for index, side in steps)

    def __len__(self) -> int:
        return len(self._packed) // 4

    @overload
    def __getitem__(self, place: int) -> Cell: ...
    @overload
    def __getitem__(self, place: slice) -> list[Cell]: ...
    def __getitem__(self, place: int | slice) -> Cell | list[Cell]:
        if isinstance(place, slice):
            return list(map(self._grid.cell, indices_of(self)[place]))
        return self._grid.cell(indices_of(self)[place])

    def __iter__(self) -> Iterator[Cell]:
        if self._grid.floors > 1:
            return map(self._grid.cell, indices_of(self))
        return map(divmod, indices_of(self), repeat(self._grid.cols))

    def __array__(
        self, dtype: "DTypeLike | None" = None, copy: bool | None = None
    ) -> "NDArray[Any]":
        if copy is False:
            raise ValueError("a route becomes an array only by copying")
        cells = addresses(self._grid, indices_of(self))
        return cells if dtype is None else cells.astype(dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route | list | tuple):
            return NotImplemented
        if isinstance(other, Route) and other._grid.dimensions[1:] == self._grid.dimensions[1:]:
            return self._packed == other._packed
        return list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Route, (self._grid, self._packed, self._diagonal, self._cost)

    def __repr__(self) -> str:
        return f"<Route: {len(self)} cell{'s' * (len(self) != 1)}, from {self[0]} to {self[-1]}>"


def addresses(grid: Grid, numbers: memoryview) -> "NDArray[Any]":
    """Return the cells with these 32-bit numbers as an array of n x 2, or n x 3 with floors."""
    import numpy as np

    parts = 2 + (grid.floors > 1)
    flat = np.empty(len(numbers) * parts, np.int32)
    write_addresses(numbers, grid.rows, grid.cols, parts, flat.data)
    return flat.reshape(-1, parts)


def length_of(route: Route) -> float:
    """Return the length walked: 1 for each straight step and √2 for each diagonal one."""
    if not route._diagonal:
        return route.steps
    straight = sum(map(sides_of(route).count, range(4)))
    return straight + (route.steps - straight) * math.sqrt(2)


def indices_of(route: Route) -> memoryview:
    """Return the numbers of a route's cells."""
    return memoryview(route._packed).cast("i")


def sides_of(route: Route) -> bytes:
    """Return the side by which each step leaves; 4 to 7 are a square's diagonals."""
    sides = bytearray(route.steps)
    sides_taken(route._grid.lattice, indices_of(route), sides)
    return bytes(sides)
