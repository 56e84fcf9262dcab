"""A shape at a size, as users address it."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache, wraps
from typing import TYPE_CHECKING, Any, Final, TypeVar

from mazewalk.kernels.core.lattice import Lattice
from mazewalk.shapes.shape import Cell, Shape, Size
from mazewalk.shapes.table import shape_named
from mazewalk.support.checks import pair, triple, truth
from mazewalk.support.errors import MazeError

if TYPE_CHECKING:
    from mazewalk.shapes.geometry import Geometry

Table = TypeVar("Table")

MAX_CELLS = 400_000_000
MAX_IRREGULAR_CELLS = 2_000_000  # A shape that does not repeat takes over 200 bytes a cell.
DIAGONAL_NAMES = ("NE", "SE", "SW", "NW")
_MOST_CELLS_REMEMBERED = 1 << 18


def _remembered_if_small(build: "Callable[[Grid], Table]") -> "Callable[[Grid], Table]":
    """Share a read-only table among equal small grids, where it costs more than a maze does."""
    remembered = lru_cache(maxsize=32)(build)

    @wraps(build)
    def table(grid: "Grid") -> Table:
        shared = grid.count <= _MOST_CELLS_REMEMBERED and not grid.crossings
        return remembered(grid) if shared else build(grid)

    return table


# Grid and Layout are no dataclasses, as importing those takes longer than a small maze does.
class Grid:
    """Cells are (row, col), or (floor, row, col), and are numbered in that order from 0.

    `shape` is the name of the shape, and `tiling` is what its file says about it at this size.
    `crossings` are as `Weave` takes them, and come only from a kernel. A grid never changes.
    """

    def __init__(
        self,
        rows: int,
        cols: int,
        shape: str = "square",
        wrap: bool = False,
        floors: int = 1,
        crossings: bytes = b"",
    ) -> None:
        shape_named(shape)
        if rows < 1 or cols < 1:
            raise MazeError(f"a maze needs at least 1x1 cells, not {rows}x{cols}")
        if floors < 1:
            raise MazeError(f"a maze needs at least 1 floor, not {floors}")
        self.rows: Final = rows
        self.cols: Final = cols
        self.shape: Final = shape
        self.wrap: Final = wrap
        self.floors: Final = floors
        self.crossings: Final = crossings
        self.count: Final = floors * rows * cols
        self.tiling: Final = self._checked_tiling()
        self._key: Final = rows, cols, shape, wrap, floors, crossings

    def _checked_tiling(self) -> Shape:
        tiling = _flat_tiling(self.shape, self.rows, self.cols)
        limit = MAX_CELLS if tiling.repeats else MAX_IRREGULAR_CELLS
        if self.count > limit:
            size = "x".join(map(str, self.dimensions))
            which = "" if tiling.repeats else f" for the {self.shape} shape"
            raise MazeError(
                f"{size} is more than the limit of {limit // 10**6} million cells{which}"
            )
        if self.wrap:
            tiling = tiling.wrapped()
        if self.floors > 1:
            from mazewalk.shapes.floors import Floors

            tiling = Floors(tiling, self.floors)
        if self.crossings:
            from mazewalk.shapes.weave import Weave

            tiling = Weave(self.rows, self.cols, self.crossings)
        return tiling

    @classmethod
    def of_size(
        cls, size: Any, shape: str = "square", wrap: bool = False, floors: int = 1
    ) -> "Grid":
        """Make the grid for a user's size: n or (rows, cols), or the number of rings."""
        return cls(*shape_named(shape).dimensions_of(size), shape, truth(wrap, "wrap"), floors)

    def with_crossings(self, crossings: bytes) -> "Grid":
        """Return this grid with a kernel's table of crossings, or with b"", without any."""
        return Grid(self.rows, self.cols, self.shape, self.wrap, self.floors, crossings)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, self._key

    def __repr__(self) -> str:
        return f"<Grid: {self.tiling.describe('cells')}>"

    @property
    def size(self) -> Size:
        """What `of_size` takes."""
        return shape_named(self.shape).size_of(self.rows, self.cols)

    @property
    def dimensions(self) -> tuple[int, ...]:
        """The dimensions of an array with an entry for each cell."""
        return (self.rows, self.cols) if self.floors == 1 else (self.floors, self.rows, self.cols)

    @property
    def plain(self) -> bool:
        """Whether these are squares on one floor that do not wrap, as most file formats need."""
        return self.tiling.square_cells and self.tiling.uniform

    def row_length(self, row: int) -> int:
        return self.tiling.row_length(row)

    def contains(self, *cell: int) -> bool:
        if self.floors == 1:
            return len(cell) == 2 and self.tiling.contains(*cell)
        sizes = self.dimensions
        return len(cell) == 3 and all(0 <= cell[axis] < sizes[axis] for axis in range(3))

    def index(self, cell: Any, what: str = "the cell") -> int:
        """Return the number of a user's cell, which must be on the grid."""
        parts = pair(cell, what) if self.floors == 1 else triple(cell, what)
        if not self.contains(*parts):
            grid = self.tiling.grid_text
            raise MazeError(f"{what} {parts} is outside the {grid}; cells count from 0")
        return self.number(parts)

    def number(self, cell: Cell) -> int:
        """Return the number of a cell that is known to be on the grid."""
        if self.floors == 1:
            return cell[0] * self.cols + cell[1]
        return (cell[0] * self.rows + cell[1]) * self.cols + cell[2]

    def cell(self, index: int) -> Cell:
        if self.floors == 1:
            return divmod(index, self.cols)
        row, col = divmod(index, self.cols)
        return *divmod(row, self.rows), col

    def beside(self, *cell: int) -> list[Cell | None]:
        """Return the cell beyond each side, or None at the rim."""
        if self.floors == 1:
            return self.tiling.neighbours(*cell)
        beyond = self.tiling.neighbours(*divmod(self.number(cell), self.cols))
        return [to and (*divmod(to[0], self.rows), to[1]) for to in beyond]

    def crossing_numbers(self) -> list[int]:
        return [found.start() for found in re.finditer(rb"[^\0]", self.crossings)]

    def check_can_weave(self) -> None:
        if not self.plain:
            reason = "a tunnel runs straight under a square of one flat floor"
            raise MazeError(f"{self.tiling.a_maze} cannot be woven: {reason}")

    def side_names(self, index: int) -> tuple[str, ...]:
        """Return the names of a cell's sides; a square's diagonals follow its four."""
        names = self.tiling.side_names(*divmod(index, self.cols))
        return names + DIAGONAL_NAMES if self.plain else names

    @_remembered_if_small
    def allowed_sides(self) -> bytes:
        """Return each cell's byte in the maze that has no inner walls."""
        return self.tiling.allowed_sides()

    @cached_property
    @_remembered_if_small
    def lattice(self) -> Lattice:
        """The grid in the form that kernels take."""
        return self.tiling.lattice()

    @property
    def geometry(self) -> "Geometry":
        """Where the cells lie in the plane. It needs NumPy."""
        from mazewalk.shapes.geometry import Geometry

        return Geometry(self.tiling)


def _flat_tiling(shape: str, rows: int, cols: int) -> Shape:
    small = rows * cols <= _MOST_CELLS_REMEMBERED
    return _remembered_tiling(shape, rows, cols) if small else shape_named(shape)(rows, cols)


@lru_cache(maxsize=32)
def _remembered_tiling(shape: str, rows: int, cols: int) -> Shape:
    """Share a small tiling, as an irregular one keeps what it has worked out."""
    return shape_named(shape)(rows, cols)
