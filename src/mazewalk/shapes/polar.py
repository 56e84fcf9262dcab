"""Rings round a centre cell. A row is a ring, and columns run clockwise from twelve o'clock.

There is a column for each cell of the outer ring, so inner rows are short.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mazewalk.kernels.core.constants import METRIC_ROWS
from mazewalk.shapes.shape import PARTS, Box, Cell, Shape, Size, periodic
from mazewalk.support.checks import whole_number
from mazewalk.support.errors import MazeError

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from PIL.Image import Image

    from mazewalk.shapes.paths import Floats, Integers, Path
    from mazewalk.shapes.shape import Points


MAX_RINGS = 3000  # More would need over 2**16 patterns of steps.

_OUT, _CLOCKWISE, _IN, _ANTICLOCKWISE = 0b11, 1 << 2, 1 << 3, 1 << 4
_BEND = 0.5  # How far before a bend the route begins to curve.
_CENTRE_SIDES = ("OUT1", "OUT2", "OUT3", "OUT4", "OUT5", "OUT6")


def ring_length(ring: int) -> int:
    """Return a ring's number of cells, which doubles at rings 2, 3, 6, 12, 24 and so on."""
    if ring < 3:
        return (1, 6, 12)[ring]
    return 12 << (ring // 3).bit_length()


class Polar(Shape):
    """For corners, i is the angle and j the radius. The centre is the plane's origin."""

    name = "polar"
    sides = ("OUT1", "OUT2", "CW", "IN", "CCW", "")
    metric = METRIC_ROWS
    repeats = straight_walls = True
    room = 0.45
    disc = True

    def __init__(self, rows: int, cols: int) -> None:
        if rows > MAX_RINGS:
            raise MazeError(f"{rows} rings are more than the limit of {MAX_RINGS}")
        if cols != ring_length(rows - 1):
            raise MazeError(f"{rows} rings need {ring_length(rows - 1)} columns")
        super().__init__(rows, cols)
        self._turn = ring_length(rows)  # The steps of i in a full turn.

    def beside(self, row: int, col: int) -> list[Cell | None]:
        if row == 0:
            return [(1, place) for place in range(6)]
        length = ring_length(row)
        splits = ring_length(row + 1) > length
        return [
            (row + 1, col * 2 if splits else col),
            (row + 1, col * 2 + 1) if splits else None,
            (row, (col + 1) % length),
            (row - 1, col * ring_length(row - 1) // length),
            (row, (col - 1) % length),
            None,
        ]

    @classmethod
    def dimensions_of(cls, size: Any) -> tuple[int, int]:
        if isinstance(size, tuple | list) or getattr(size, "ndim", 0) > 0:
            raise MazeError("the size of a polar maze is one number, its rings")
        rings = whole_number(size, "size", least=1)
        return rings, ring_length(rings - 1)

    @classmethod
    def size_of(cls, rows: int, cols: int) -> Size:
        return rows

    @classmethod
    def size_for_pixels(cls, height: int, width: int) -> Size:
        return max(min(height, width) // 2, 1)

    def row_length(self, row: int) -> int:
        return ring_length(row)

    def side_names(self, row: int, col: int) -> tuple[str, ...]:
        return self.sides if row else _CENTRE_SIDES

    @property
    def move_names(self) -> frozenset[str]:
        return super().move_names | set(_CENTRE_SIDES)

    def straight_on(self, row: int, col: int) -> list[int]:
        """Both ways out are one direction. At the centre, every way on is a turn."""
        return [_IN, _IN, _ANTICLOCKWISE, _OUT, _CLOCKWISE, 0] if row else [0] * 6

    def tabulate(self, entry: Callable[[int, int], bytes], padding: bytes) -> bytes:
        """Offsets repeat along a ring, unless the ring inside or outside has another length."""

        def ring(row: int) -> bytes:
            length = ring_length(row)
            if row and ring_length(row - 1) == ring_length(row + 1):
                entries = periodic(lambda col: entry(row, col), length)
            else:
                entries = b"".join(entry(row, col) for col in range(length))
            return entries + padding * (self.cols - length)

        return b"".join(map(ring, range(self.rows)))

    @property
    def size_text(self) -> str:
        return f"{self.rows} ring{'s' * (self.rows != 1)}"

    @property
    def grid_text(self) -> str:
        return f"{self.rows}-ring grid"

    def describe(self, noun: str) -> str:
        return self.size_text

    @cached_property
    def _spans(self) -> Integers:
        """The steps of i that a cell of each ring spans."""
        import numpy as np

        return np.array([self._turn // ring_length(ring) for ring in range(self.rows + 1)])

    @property
    def extent(self) -> tuple[int, int]:
        return self._turn, self.rows

    @property
    def box(self) -> Box:
        return Box(-self.rows, -self.rows, 2 * self.rows, 2 * self.rows)

    def corner(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        import numpy as np

        span, outer_span = self._spans[row], self._spans[row + 1]
        i = col * span + (outer_span if k == 1 else span * (k in (2, 3)))
        j = row + (k not in (3, 4))
        return np.where(row == 0, k * outer_span, i), np.maximum(j, 1)

    def side_end(self, row: Integers, col: Integers, k: int) -> tuple[Integers, Integers]:
        """The centre's last side ends a full turn on, not back at the angle 0."""
        return self.corner(row, col, k + 1)

    def place(self, i: NDArray[Any], j: NDArray[Any]) -> Points:
        import numpy as np

        angle = i * (2 * math.pi / self._turn)
        return j * np.sin(angle), -j * np.cos(angle)

    def _middle(self, row: Integers, col: Integers) -> Points:
        return (col + 0.5) * self._spans[row], (row + 0.5) * (row != 0)

    def centre(self, row: Integers, col: Integers) -> Points:
        return self.place(*self._middle(row, col))

    def along(self, begin: Points, end: Points, share: Any) -> Points:
        (i0, j0), (i1, j1) = begin, end
        return self.place(i0 + share * (i1 - i0), j0 + share * (j1 - j0))

    def figures(self, i: NDArray[Any], j: NDArray[Any]) -> Path:
        """A step along a ring is an arc, cut into quarter turns at most."""
        import numpy as np

        from mazewalk.shapes.paths import ARC, LINE, Path, points_of, subdivide

        verbs = np.zeros(i.shape, np.uint8)
        sweeps = np.zeros(i.shape)
        sweeps[:, 1:] = np.diff(i) * ((np.diff(j) == 0) & (j[:, 1:] > 0))
        verbs[:, 1:] = np.where(sweeps[:, 1:] == 0, LINE, ARC)
        source, remaining = subdivide(np.abs(sweeps.ravel()) * 4 / self._turn)
        angles = i.ravel()[source] - sweeps.ravel()[source] * remaining
        return Path(points_of(self.place(angles, j.ravel()[source])), verbs.ravel()[source])

    def own_route(self, row: Integers, col: Integers) -> Path:
        """Follow each ring, and change rings along the radius through the middle of the door."""
        import numpy as np

        angles, radii = self._middle(row, col)
        angles = np.unwrap(angles, period=self._turn)
        changes = np.flatnonzero(np.diff(radii))
        outer = np.where(radii[changes] > radii[changes + 1], changes, changes + 1)
        i = np.concatenate([angles[:1], np.repeat(angles[outer], 2), angles[-1:]])
        crossed = np.column_stack([radii[changes], radii[changes + 1]]).ravel()
        j = np.concatenate([radii[:1], crossed, radii[-1:]])
        i, j = self._with_round_bends(np.column_stack([i, j])).T
        return self.figures(i[None], j[None])

    def _with_round_bends(self, points: Floats) -> Floats:
        """Replace each bend of a line of (i, j) points by a short curve."""
        import numpy as np

        points = np.compress(np.append(True, np.diff(points, axis=0).any(axis=1)), points, axis=0)
        if len(points) < 3:
            return points
        steps = np.diff(points, axis=0)
        lengths = np.hypot(steps[:, 0] * points[1:, 1] * (2 * math.pi / self._turn), steps[:, 1])
        # A curve takes at most half of a step, so that the next one has room.
        arms = (steps * np.minimum(0.5, _BEND / np.maximum(lengths, 1e-9))[:, None])[:, None]
        t = np.linspace(0, 1, 7)[:, None]
        curves = points[1:-1, None] + t**2 * arms[1:] - (1 - t) ** 2 * arms[:-1]
        return np.concatenate([points[:1], curves.reshape(-1, 2), points[-1:]])

    def opening(self, outer_sides: Sequence[int]) -> int:
        """Open only outwards. That side may be in two halves."""
        return _OUT if 0 in outer_sides else 0

    @classmethod
    def page_proportions(cls) -> tuple[int, int]:
        return 60, 0

    def sample(self, picture: Image) -> NDArray[Any]:
        import numpy as np

        grey = np.asarray(picture)
        shades = np.zeros((self.rows, self.cols), np.uint8)
        for ring in range(self.rows):
            length = ring_length(ring)
            angles = (np.arange(length) + 0.5) * 2 * np.pi / length
            radius = (ring + 0.5) / self.rows / 2 if ring else 0
            rows = ((0.5 - radius * np.cos(angles)) * picture.height).astype(int)
            cols = ((0.5 + radius * np.sin(angles)) * picture.width).astype(int)
            shades[ring, :length] = grey[rows, cols]
        return shades

    @property
    def whole_size(self) -> tuple[int, int]:
        return 2 * self.rows * PARTS, 2 * self.rows * PARTS

    def whole_centre(self, row: Integers, col: Integers) -> tuple[Integers, Integers]:
        from mazewalk.shapes.whole_numbers import times_sine

        right = self._turn  # Angles are in quarter steps of i, so that half a cell is whole too.
        angle, radius = (4 * col + 2) * self._spans[row], (2 * row + 1) * (row != 0) * (PARTS // 2)
        return times_sine(radius, angle, right), times_sine(radius, angle - right, right)
