"""A maze without its end points: a grid, and one byte a cell."""

import warnings
from functools import cached_property
from typing import Any, Final, Literal, TypeAlias

from mazewalk.kernels import COMPILED
from mazewalk.kernels.core.buffers import zeros
from mazewalk.kernels.core.constants import SIDES, SOLID
from mazewalk.kernels.core.counting import make_two_way
from mazewalk.kernels.core.crossings import find_crossings
from mazewalk.kernels.core.lattice import first_stray_passage
from mazewalk.kernels.core.prelude import ReadBytes
from mazewalk.kernels.core.tiles import cells_from_tiles
from mazewalk.kernels.core.walls import cells_from_walls, walls_from_bits
from mazewalk.model.costs import Costs, checked_costs, is_wall
from mazewalk.model.grid import Grid
from mazewalk.support.blocks import copied, translated
from mazewalk.support.errors import MazeError

Kind: TypeAlias = Literal["walls", "tiles"]

_SOLID_AS_ONE = bytes(byte >> 7 for byte in range(256))
_SOLID_AS_ZERO = bytes(byte & SIDES for byte in range(256))
_LARGE_WHEN_UNCOMPILED = 1_000_000


class Layout:
    """Bit k of a cell's byte says that one may leave by side k; a solid cell is SOLID.

    Kernels trust these bytes, so all that no kernel made must come through one of the `of_`
    methods. A layout never changes.
    """

    costs: Costs | None = None  # A pickle from release 1.0 sets none, and skips `__init__`.
    _one_way: bool | None = None  # None until it is known.

    def __init__(self, grid: Grid, cells: bytes, kind: Kind, costs: Costs | None = None) -> None:
        self.grid: Final = grid
        self.cells: Final = cells
        self.kind: Final[Kind] = kind
        self.costs = costs

    @classmethod
    def of_passages(cls, grid: Grid, cells: ReadBytes, allowed: bytes | None = None) -> "Layout":
        """Make a thin-walled layout, checking that each passage joins two open cells.

        `allowed` narrows the sides that may be open, as a mask does.
        """
        cells = bytes(cells)
        _check_length(grid, len(cells))
        allowed = allowed or grid.allowed_sides()
        stray = first_stray_passage(grid.lattice, allowed, cells)
        if stray >= 0:
            off_grid = allowed[stray] == SOLID or cells[stray] & ~allowed[stray]
            fault = "leaves the grid" if off_grid else "touches a solid cell"
            raise MazeError(f"cell {grid.cell(stray)} has a passage that {fault}")
        return cls(grid, cells, "walls")

    @classmethod
    def of_woven_passages(cls, grid: Grid, cells: ReadBytes) -> "Layout":
        """Do as `of_passages` on plain squares, taking what fits a crossing to be one."""
        grid.check_can_weave()
        _check_length(grid, len(cells))
        crossings = zeros(grid.count)
        if find_crossings(grid.cols, cells, crossings):
            grid = grid.with_crossings(bytes(crossings))
        return cls.of_passages(grid, cells)

    @classmethod
    def of_walls(cls, grid: Grid, east: ReadBytes, south: ReadBytes) -> "Layout":
        """Make plain squares from a byte for each cell's east and south wall; 0 is a passage."""
        _check_length(grid, len(east))
        _check_length(grid, len(south))
        cells = zeros(grid.count)
        cells_from_walls(grid.rows, grid.cols, east, south, cells)
        return cls(grid, copied(cells), "walls")

    @classmethod
    def of_wall_bits(cls, grid: Grid, bits: ReadBytes) -> tuple["Layout", int]:
        """Make plain squares from the wall bits N=1 E=2 S=4 W=8 of each cell.

        A wall that either cell states is a wall. Also return how many only one cell states.
        """
        _check_length(grid, len(bits))
        east, south = zeros(grid.count), zeros(grid.count)
        disputed = walls_from_bits(grid.rows, grid.cols, bits, east, south)
        return cls.of_walls(grid, east, south), disputed

    @classmethod
    def of_tiles(cls, rows: int, cols: int, tiles: ReadBytes) -> "Layout":
        """Make a tile layout from one byte a tile, row by row; non-zero is a wall."""
        grid = Grid(rows, cols)
        _check_length(grid, len(tiles))
        cells = zeros(grid.count)
        cells_from_tiles(rows, cols, tiles, cells)
        return cls(grid, copied(cells), "tiles")

    @classmethod
    def of_costs(cls, costs: Any) -> "Layout":
        """Make a tile layout from a user's costs, in which 0, below 0 and inf are walls."""
        from mazewalk.model.arrays import cost_table, flag_bytes

        table = cost_table(costs)
        walls = is_wall(table)
        tiles = cls.of_tiles(*flag_bytes(walls, "costs"))
        return cls(tiles.grid, tiles.cells, "tiles", checked_costs(table, walls))

    def _key(self) -> tuple[Grid, bytes, Kind, Costs | None]:
        return self.grid, self.cells, self.kind, self.costs

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, self._key()

    @cached_property
    def prepared(self) -> dict[str, Any]:
        """Tables that a solver keeps between searches. They are no part of the layout's value."""
        return {}

    def with_costs(self, costs: Any) -> "Layout":
        """Return this layout with a user's array of costs, or with none."""
        if costs is None:
            return Layout(self.grid, self.cells, self.kind)
        from mazewalk.model.arrays import as_array, cost_table

        dimensions = self.grid.dimensions
        table = cost_table(costs, len(dimensions))
        if table.shape != dimensions:
            found, wanted = ("x".join(map(str, sizes)) for sizes in (table.shape, dimensions))
            raise MazeError(f"the costs are {found}, but the maze is {wanted}")
        solid = as_array(self.grid, self.cells) == SOLID
        return Layout(self.grid, self.cells, self.kind, checked_costs(table, solid))

    def solids(self) -> bytes:
        """Return 1 for each solid cell and 0 for each other: the tiles of a tile maze."""
        return translated(self.cells, _SOLID_AS_ONE)

    def passages(self) -> bytes:
        """Return the cells with 0, no way out, for each solid one."""
        return translated(self.cells, _SOLID_AS_ZERO)

    def is_solid(self, index: int) -> bool:
        return self.cells[index] == SOLID

    def open_span(self) -> tuple[int, int]:
        """Return the numbers of the first and last cell that is not solid (the corners if none)."""
        solid = bytes([SOLID])
        last = len(self.cells.rstrip(solid)) - 1
        if last < 0:
            return 0, self.grid.count - 1
        return self.grid.count - len(self.cells.lstrip(solid)), last

    def two_way(self) -> tuple[ReadBytes, int]:
        """Return the cells with one-way passages opened both ways, and the number of those."""
        if self.kind == "tiles":
            return self.cells, 0
        opened = zeros(self.grid.count)
        count = make_two_way(self.grid.lattice, self.cells, opened)
        self._one_way = count > 0
        return opened, count

    def has_one_way(self) -> bool:
        """Say whether any passage is one-way. Only the first call has to look."""
        return self.two_way()[1] > 0 if self._one_way is None else self._one_way


def _check_length(grid: Grid, length: int) -> None:
    if length != grid.count:
        raise MazeError(f"{grid.tiling.size_text} needs {grid.count} cells, found {length}")
    warn_if_slow(grid.count)


def warn_if_slow(cells: int) -> None:
    """Warn that work on this many cells runs uncompiled. Python shows the warning once."""
    if not COMPILED and cells >= _LARGE_WHEN_UNCOMPILED:
        advice = "reinstall it with a C compiler to make large jobs about 100 times faster"
        warnings.warn(f"mazewalk is running uncompiled; {advice}", RuntimeWarning, stacklevel=1)
