"""What a shape has to state. Tables for the kernels, drawings and meshes are derived from it.

Topology is in whole numbers, so that a seed gives the same maze everywhere. Geometry is arithmetic
on arrays of rows and columns, with NumPy imported only where it is called, because a small `solve`
must not wait for it.
"""

from __future__ import annotations

import io
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, TypeAlias

from mazewalk.kernels.core.constants import METRIC_NONE
from mazewalk.support.checks import pair, whole_number
from mazewalk.support.errors import MazeError

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.shapes.paths import Integers, Path

    Points: TypeAlias = tuple[NDArray[Any], NDArray[Any]]

Cell: TypeAlias = tuple[int, ...]  # (row, col), or (floor, row, col).
Size: TypeAlias = int | tuple[int, int]
Spot: TypeAlias = tuple[int, int]  # A line and a column of text.

COMPASS = ("N", "E", "S", "W")
PARTS = 840  # Whole-number geometry counts in so many parts of a cell. Seeds depend on it.

_CELLS_A_BATCH = 1 << 16
_BYTES_A_BATCH = 1 << 22


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class LineArt(NamedTuple):
    """A shape's own look in a terminal. The strokes are made of `/`, `\\`, `|` and `_`."""

    size: Spot
    centre: Callable[[int, int], Spot]
    doors: Sequence[Spot]  # The middle of each side, from the centre.
    headings: Sequence[int]  # Of each side, in eighths of a turn clockwise from north.
    wall: Callable[[int, int, int], list[tuple[Spot, str]]]  # A side's strokes, from its door.
    crowded: Sequence[int] = ()  # Sides whose door has no room for a dot of the route.


class Shape(ABC):
    """A tiling at one size. Cell (row, col) is number `row * cols + col`.

    A new shape states `name`, `sides`, `spacing`, `beside`, `extent` and `corner`. Everything else
    has a default that is right for any shape, and is overridden for speed or for looks.
    """

    name: ClassVar[str]

    # Topology.

    sides: tuple[str, ...]  # Their names in capitals, clockwise. At most six.
    metric = METRIC_NONE  # The lower bound on a distance; see kernels/core/constants.py.
    planar = True  # No passage crosses another.
    wraps = False  # Passages may cross the rim, and come back on the other side.
    # Away from the rim, neighbours lie at offsets of at most one row and one column, which depend
    # only on whether the row and the column are odd. Such a shape needs far smaller tables.
    repeats = False
    uniform = False  # Every cell has its neighbours north, east, south and west of it.
    square_cells = False  # Unit squares in rows and columns, as tiles and box drawing need.

    def __init__(self, rows: int, cols: int) -> None:
        """Keep the size. A shape that cannot have some sizes raises `MazeError` here."""
        self.rows, self.cols = rows, cols

    @abstractmethod
    def beside(self, row: int, col: int) -> Sequence[Cell | None]:
        """Return the cell beyond each side, even if it lies past the rim; None for no such side."""

    @classmethod
    def dimensions_of(cls, size: Any) -> tuple[int, int]:
        """Return the rows and columns for a user's size."""
        if isinstance(size, tuple | list) or getattr(size, "ndim", 0) > 0:
            return pair(size, "size")
        rows = whole_number(size, "size", least=1)
        return rows, rows

    @classmethod
    def size_of(cls, rows: int, cols: int) -> Size:
        """Return the size that a user would give for these rows and columns."""
        return rows, cols

    @classmethod
    def size_for_pixels(cls, height: int, width: int) -> Size:
        """Return the size at which a cell is about one pixel of a picture."""
        return height, width

    def row_length(self, row: int) -> int:
        """Return the cells of a row. The places past the end of a short row count as solid."""
        return self.cols

    def contains(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.row_length(row)

    def neighbours(self, row: int, col: int) -> list[Cell | None]:
        """Return the cell beyond each side, or None at the rim."""
        return [cell if cell and self.contains(*cell) else None for cell in self.beside(row, col)]

    def side_names(self, row: int, col: int) -> tuple[str, ...]:
        return self.sides

    @property
    def move_names(self) -> frozenset[str]:
        """Every name that a side of some cell has."""
        return frozenset(self.sides) - {""}

    def straight_on(self, row: int, col: int) -> list[int]:
        """For each side by which one may come in, give the set of sides that lead on unturned."""
        count = len(self.sides)
        return [
            1 << (side + count // 2) % count | 1 << (side - count // 2) % count
            for side in range(count)
        ]

    def wrapped(self) -> Shape:
        """Return this shape with its opposite rims joined."""
        raise MazeError(f"only square grids wrap around, not {self.name} ones")

    def tabulate(self, entry: Callable[[int, int], bytes], padding: bytes) -> bytes:
        """Join `entry(row, col)` for all cells of a shape that `repeats`, in a few calls."""
        return periodic(lambda row: periodic(lambda col: entry(row, col), self.cols), self.rows)

    def neighbour_numbers(self) -> Integers:
        """Return `neighbours` of all cells as an array of cells x sides, with -1 for None."""
        import numpy as np

        numbers = np.full((self.rows, self.cols, len(self.sides)), -1, np.int32)
        for row in range(self.rows):
            for col in range(self.row_length(row)):
                beyond = self.neighbours(row, col)
                numbers[row, col] = [to[0] * self.cols + to[1] if to else -1 for to in beyond]
        return numbers.reshape(-1, len(self.sides))

    def allowed_sides(self) -> bytes:
        """Return each cell's byte in the maze that has no inner walls."""
        from mazewalk.shapes.lattices import allowed_sides

        return allowed_sides(self)

    def lattice(self) -> Lattice:
        """Return the topology in the form that kernels take."""
        from mazewalk.shapes.lattices import lattice_of

        return lattice_of(self)

    # Words.

    @property
    def size_text(self) -> str:
        """The size as a noun, such as `5x8` or `4 rings`."""
        return f"{self.rows}x{self.cols}"

    @property
    def grid_text(self) -> str:
        return f"{self.size_text} grid"

    @property
    def adjective(self) -> str:
        """What sets this shape apart, such as "hex" or "wrapped"."""
        return self.name

    @property
    def a_maze(self) -> str:
        return f"{'an' if self.adjective[0] in 'aeiou' else 'a'} {self.adjective} maze"

    def describe(self, noun: str) -> str:
        """Name so many cells or tiles of this shape, such as `5x8 hex cells`."""
        return f"{self.size_text} {self.adjective} {noun}"

    # Geometry. Corners are whole numbers (i, j), from 0 up to `extent`, so that the sides of two
    # cells match exactly. `place` maps them to the plane, where the unit is about one cell and y
    # points down.

    spacing = (1.0, 1.0)  # One step of i and of j, in the plane.
    room = 0.4  # The radius of a circle round the centre that fits in every cell.
    arrow_size = 1.0  # Of the arrowhead in a one-way door, as a share of `room`.
    # Every side runs along a row, a column or a diagonal of the (i, j) points, so walls that
    # continue one another are drawn as one line.
    straight_walls = False
    route_style: Literal["centres", "doors", "rounded"] = "rounded"

    @property
    @abstractmethod
    def extent(self) -> tuple[int, int]:
        """The largest i and j."""

    @abstractmethod
    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        """Return corner k of each cell. Side k runs clockwise from there to the next corner.

        Where a cell lacks a side, its two corners are the same point.
        """

    def side_end(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        """Return the corner at which side k of each cell ends."""
        return self.corner(row, col, (k + 1) % self.corner_count)

    @property
    def corner_count(self) -> int:
        """The number of sides that lie in the plane. Stairs come after them."""
        return len(self.sides)

    @property
    def box(self) -> Box:
        (i, j), (across, down) = self.extent, self.spacing
        return Box(0, 0, i * across, j * down)

    def place(self, i: NDArray[Any], j: NDArray[Any]) -> Points:
        return i * self.spacing[0], j * self.spacing[1]

    def centre(self, row: Integers, col: Integers) -> Points:
        """Return each cell's centre in the plane: by default the mean of its corners."""
        count = self.corner_count
        xs, ys = zip(*(self.place(*self.corner(row, col, k)) for k in range(count)), strict=True)
        return sum(xs[1:], xs[0]) / count, sum(ys[1:], ys[0]) / count

    def level(self, row: Integers, col: Integers) -> Integers:
        """Return the floor that each cell is on."""
        return 0 * row

    def captions(self) -> tuple[list[tuple[float, float]], float]:
        """Return the point at which each floor's name goes, and the size of its type."""
        return [], 0

    def floor_boxes(self) -> list[Box]:
        """Return the part of the plane that shows each floor, with its name and a margin."""
        return []

    def along(self, begin: Points, end: Points, share: Any) -> Points:
        """Return the point of the plane that lies a share of the way along a side."""
        (x0, y0), (x1, y1) = self.place(*begin), self.place(*end)
        return x0 + share * (x1 - x0), y0 + share * (y1 - y0)

    def figures(self, i: NDArray[Any], j: NDArray[Any]) -> Path:
        """Join corners, given as arrays of figures x points, into a path."""
        from mazewalk.shapes.paths import Path, points_of

        return Path.of_figures(points_of(self.place(i, j)))

    def own_route(self, row: Integers, col: Integers) -> Path | None:
        """Return the line through these cells, for a shape that no `route_style` suits."""
        return None

    def opening(self, outer_sides: Sequence[int]) -> int:
        """Choose the set of sides to open at an end point, from those on the rim, best first."""
        return 1 << outer_sides[0]

    def line_art(self) -> LineArt | None:
        """Return the shape's own look in a terminal. Without one it is drawn in Braille dots."""
        return None

    @classmethod
    def page_proportions(cls) -> tuple[int, int]:
        """Return rows and columns that fill the upright space of 125 x 100 squares."""
        box = cls(*cls.dimensions_of(40)).box
        return math.floor(125 * 40 / box.height), math.floor(100 * 40 / box.width)

    def sample(self, picture: Image) -> NDArray[Any]:
        """Stretch a grey picture over the shape, and return its shade at each row and column."""
        import numpy as np

        grey, (left, top, width, height) = np.asarray(picture), self.box

        def shades(row: Integers, col: Integers) -> Any:
            x, y = self.centre(row, col)
            rows = ((y - top) / height * picture.height).astype(int).clip(0, picture.height - 1)
            cols = ((x - left) / width * picture.width).astype(int).clip(0, picture.width - 1)
            return grey[rows, cols]

        return self.byte_array(shades)

    def byte_array(self, rule: Callable[[Integers, Integers], Any]) -> NDArray[Any]:
        """Return `rule(row, col)` as rows of bytes. Batches save memory, and let Ctrl-C through."""
        import numpy as np

        values = np.empty(self.rows * self.cols, np.uint8)
        for first in range(0, len(values), _CELLS_A_BATCH):
            cells = np.arange(first, min(first + _CELLS_A_BATCH, len(values)), dtype=np.int64)
            values[cells] = rule(*np.divmod(cells, self.cols))
        return values.reshape(self.rows, self.cols)

    # Rough geometry, in whole `PARTS`. Outlines are fitted and end points chosen by it, and so it
    # must be the same on every platform.

    disc = False  # The shape fills only the circle within its box.

    @property
    def whole_size(self) -> tuple[int, int]:
        """The width and the height."""
        (i, j), (across, down) = self.extent, self.spacing
        return i * round(across * PARTS), j * round(down * PARTS)

    def whole_centre(self, row: Integers, col: Integers) -> tuple[Integers, Integers]:
        """Return how far each cell lies right of and below the middle of the shape."""
        count, (width, height), (across, down) = self.corner_count, self.whole_size, self.spacing
        i, j = zip(*(self.corner(row, col, k) for k in range(count)), strict=True)
        x, y = sum(i[1:], i[0]) * round(across * PARTS), sum(j[1:], j[0]) * round(down * PARTS)
        return x // count - width // 2, y // count - height // 2


def periodic(entry: Callable[[int], bytes], length: int) -> bytes:
    """Join `entry(i)` over a range whose inner entries depend only on whether i is odd."""
    if length <= 4:
        return b"".join(map(entry, range(length)))
    odd, even = entry(1), entry(2)
    pairs, single = divmod(length - 2, 2)
    # One join of hundreds of megabytes would copy them twice, and keep Ctrl-C waiting.
    joined, batch = io.BytesIO(), _BYTES_A_BATCH // len(odd) + 1
    joined.write(entry(0))
    for done in range(0, pairs, batch):
        joined.write((odd + even) * min(batch, pairs - done))
    joined.writelines([odd * single, entry(length - 1)])
    return joined.getvalue()


def averaged(picture: Image, rows: int, cols: int) -> NDArray[Any]:
    """Return the mean shade of each part of a grey picture that is cut into rows and columns."""
    import numpy as np
    from PIL.Image import Resampling

    return np.asarray(picture.resize((cols, rows), Resampling.BOX))
