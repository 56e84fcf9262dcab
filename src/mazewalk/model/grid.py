"""A shape at a size: which cells exist, how they are numbered, and who is next to whom."""

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, wraps
from typing import Any, TypeAlias, TypeVar

from mazewalk.kernels.core.constants import SOLID
from mazewalk.kernels.core.lattice import Lattice
from mazewalk.model.shapes import CENTRE_NAMES, DIAGONAL_NAMES, SHAPES, Cell, ring_length
from mazewalk.support.checks import choose, pair, whole_number
from mazewalk.support.errors import MazeError

Size: TypeAlias = int | tuple[int, int]
Table = TypeVar("Table")

MAX_CELLS = 400_000_000
MAX_RINGS = 3000  # More would need over 2**16 patterns of steps.
_MOST_CELLS_REMEMBERED = 1 << 18


def _remembered_if_small(build: "Callable[[Grid], Table]") -> "Callable[[Grid], Table]":
    """Share a read-only table among equal small grids, where it costs more than a maze does."""
    remembered = lru_cache(maxsize=32)(build)

    @wraps(build)
    def table(grid: "Grid") -> Table:
        return remembered(grid) if grid.count <= _MOST_CELLS_REMEMBERED else build(grid)

    return table


@dataclass(frozen=True)
class Grid:
    """Cell (row, col) is number `row * cols + col`.

    A polar grid has a row for each ring and a column for each cell of the outer ring. The places
    past the end of a shorter ring are no cells, and count as solid.
    """

    rows: int
    cols: int
    shape: str = "square"
    wrap: bool = False

    def __post_init__(self) -> None:
        choose(self.shape, SHAPES, "shape")
        if self.rows < 1 or self.cols < 1:
            raise MazeError(f"a maze needs at least 1x1 cells, not {self.rows}x{self.cols}")
        if self.shape == "polar" and self.rows > MAX_RINGS:
            raise MazeError(f"{self.rows} rings are more than the limit of {MAX_RINGS}")
        if self.count > MAX_CELLS:
            raise MazeError(f"{self.rows}x{self.cols} is more than the limit of 400 million cells")
        if self.shape == "polar" and self.cols != ring_length(self.rows - 1):
            raise MazeError(f"{self.rows} rings need {ring_length(self.rows - 1)} columns")
        if self.wrap and self.shape != "square":
            raise MazeError(f"only square grids wrap around, not {self.shape} ones")
        if self.shape == "triangle" and self.cols == 1 and self.rows > 2:
            raise MazeError("a single column of triangles falls apart; use at least 2 columns")

    @classmethod
    def of_size(cls, size: Any, shape: str = "square", wrap: bool = False) -> "Grid":
        """Make the grid for a user's size: n or (rows, cols), or the number of rings."""
        if isinstance(size, tuple | list) or getattr(size, "ndim", 0) > 0:
            if shape == "polar":
                raise MazeError("the size of a polar maze is one number, its rings")
            return cls(*pair(size, "size"), shape, bool(wrap))
        rows = whole_number(size, "size", least=1)
        return cls(rows, ring_length(rows - 1) if shape == "polar" else rows, shape, bool(wrap))

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (self.rows, self.cols, self.shape, self.wrap)

    @property
    def count(self) -> int:
        return self.rows * self.cols

    @property
    def plain(self) -> bool:
        """Whether these are squares that do not wrap, which is all that most file formats hold."""
        return self.shape == "square" and not self.wrap

    @property
    def uniform(self) -> bool:
        """Whether every cell has its neighbours at the same four offsets."""
        return self.shape in ("square", "triangle") and not self.wrap

    def row_length(self, row: int) -> int:
        return ring_length(row) if self.shape == "polar" else self.cols

    def contains(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.row_length(row)

    def index(self, cell: Any, what: str = "the cell") -> int:
        """Return the number of a user's (row, col), which must be on the grid."""
        row, col = pair(cell, what)
        if not self.contains(row, col):
            size = f"{self.rows}-ring" if self.shape == "polar" else f"{self.rows}x{self.cols}"
            raise MazeError(f"{what} ({row}, {col}) is outside the {size} grid; cells count from 0")
        return row * self.cols + col

    def cell(self, index: int) -> Cell:
        return divmod(index, self.cols)

    def beside(self, row: int, col: int) -> list[Cell | None]:
        """Return the cell beyond each side, or None at the rim."""
        beside = SHAPES[self.shape].beside(row, col)
        if self.wrap:
            # Across fewer than three cells, the way round the back joins no new pair.
            beside = [
                cell and (_around(cell[0], self.rows), _around(cell[1], self.cols))
                for cell in beside
            ]
        return [cell if cell and self.contains(*cell) else None for cell in beside]

    def side_names(self, index: int) -> tuple[str, ...]:
        """Return the names of a cell's sides; a square's diagonals follow its four."""
        if self.shape == "polar" and index == 0:
            return CENTRE_NAMES
        return SHAPES[self.shape].side_names + (DIAGONAL_NAMES if self.shape == "square" else ())

    @_remembered_if_small
    def allowed_sides(self) -> bytes:
        """Return each cell's byte in the maze that has no inner walls."""

        def sides(row: int, col: int) -> bytes:
            return bytes([sum(1 << k for k, cell in enumerate(self.beside(row, col)) if cell)])

        return self._tabulate(sides, bytes([SOLID]))

    @cached_property
    @_remembered_if_small
    def lattice(self) -> Lattice:
        """The grid in the form that kernels take."""
        shape = SHAPES[self.shape]
        sides = len(shape.side_names)
        if self.uniform:
            patterns, steps, backs = bytes(2), _square_steps(self.cols), [2, 3, 0, 1, 6, 7, 4, 5]
        else:
            patterns, steps, backs = self._step_tables()
        tables = memoryview(patterns).cast("H"), memoryview(array("i", steps)), bytes(backs)
        return Lattice(self.rows, self.cols, sides, self.wrap, shape.metric, *tables)

    def _step_tables(self) -> tuple[bytes, list[int], list[int]]:
        numbers = {tuple([(0, 0)] * 8): 0}  # Pattern 0 leads nowhere.

        def pattern(row: int, col: int) -> bytes:
            links = [(0, 0)] * 8
            for side, cell in enumerate(self.beside(row, col)):
                if cell:
                    step = (cell[0] - row) * self.cols + cell[1] - col
                    links[side] = (step, self.beside(*cell).index((row, col)))
            return array("H", [numbers.setdefault(tuple(links), len(numbers))]).tobytes()

        patterns = self._tabulate(pattern, bytes(2))
        links = [link for key in numbers for link in key]
        return patterns, [step for step, _ in links], [back for _, back in links]

    def _tabulate(self, entry: Callable[[int, int], bytes], padding: bytes) -> bytes:
        """Join `entry(row, col)` for all cells, calling it only where it does not repeat."""
        if self.shape != "polar":
            return _periodic(
                lambda row: _periodic(lambda col: entry(row, col), self.cols), self.rows
            )

        def ring(row: int) -> bytes:
            length = ring_length(row)
            if row and ring_length(row - 1) == ring_length(row + 1):
                entries = _periodic(lambda col: entry(row, col), length)
            else:
                entries = b"".join(entry(row, col) for col in range(length))
            return entries + padding * (self.cols - length)

        return b"".join(map(ring, range(self.rows)))


def _around(place: int, length: int) -> int:
    return place % length if length > 2 else place


def _square_steps(cols: int) -> list[int]:
    return [-cols, 1, cols, -1, 1 - cols, cols + 1, cols - 1, -cols - 1]


def _periodic(entry: Callable[[int], bytes], length: int) -> bytes:
    """Join `entry(i)` over a range whose inner entries depend only on whether i is odd."""
    if length <= 4:
        return b"".join(map(entry, range(length)))
    odd, even = entry(1), entry(2)
    pairs, single = divmod(length - 2, 2)
    return b"".join([entry(0), (odd + even) * pairs, odd * single, entry(length - 1)])
