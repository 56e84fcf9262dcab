"""An object's lengths, and which mazes can become one. Nothing here needs the `solids` extra."""

import math
from dataclasses import dataclass, fields
from numbers import Real

import numpy as np

from mazewalk.drawing.walls import without_inner_walls
from mazewalk.kernels.core.constants import SOLID
from mazewalk.kernels.core.counting import count_components
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, describe, layout_of
from mazewalk.support.errors import MazeError

MAX_CELLS = 100_000

_NOZZLE = 0.4  # The thinnest line of a common 3D printer, in millimetres.
_LEAST_CELL = 2.0
_LEAST_GAP = 2 * _NOZZLE  # Plastic spreads, and closes a narrower one.
_LONGEST = 100_000.0


@dataclass(frozen=True)
class Measures:
    """In millimetres. A cell is measured between the middles of its walls; height from the base."""

    cell_mm: float = 8.0
    wall_mm: float = 1.6
    height_mm: float = 6.0
    base_mm: float = 2.0

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            name = f"{field.name} (--{field.name.replace('_', '-')})"
            if isinstance(value, bool) or not isinstance(value, Real) or value != value:
                raise MazeError(f"{name} must be a number of millimetres, not {value!r}")
            least = _LEAST_CELL if field.name == "cell_mm" else _NOZZLE
            if value < least:
                raise MazeError(f"{name} is too small to make; use at least {least:g}")
            if not value <= _LONGEST:
                raise MazeError(f"{name} must be at most {_LONGEST:,.0f}")
            object.__setattr__(self, field.name, float(value))


def check_size(maze: Maze) -> None:
    """Refuse what the grid alone rules out."""
    grid = layout_of(maze).grid
    if not grid.tiling.planar:
        advice = "flat walls can hold no stairs, tunnels or passages across the rim"
        raise _not_solid(f"it has {describe(maze)}, and {advice}")
    if sum(map(grid.row_length, range(min(grid.rows, MAX_CELLS + 1)))) > MAX_CELLS:
        most = f"the limit of {MAX_CELLS:,} cells for an object"
        raise MazeError(f"a maze of {describe(maze)} is over {most}; use a smaller maze")


def check_solid(maze: Maze, measures: Measures) -> None:
    """Refuse a maze that would not be the same puzzle as walls on a base of these measures."""
    check_size(maze)
    layout = layout_of(maze)
    if layout.has_one_way():
        raise _not_solid("it has one-way passages, and a gap in a wall is open both ways")
    cell, wall = measures.cell_mm, measures.wall_mm
    if wall >= cell:
        advice = "use a smaller --wall-mm or a larger --cell-mm"
        raise MazeError(f"walls of {wall:g} mm are as thick as cells of {cell:g} mm; {advice}")
    if layout.kind == "tiles":
        return
    if (pieces := count_components(layout.grid.lattice, without_inner_walls(layout))) != 1:
        raise _not_solid(f"its cells form {pieces} separate pieces, which no base would join")
    door = _narrowest_door(layout)
    if door * cell - wall < _LEAST_GAP - 1e-9:
        needed = math.ceil(10 * (wall + _LEAST_GAP) / door - 1e-9) / 10
        raise MazeError(
            f"walls of {wall:g} mm in cells of {cell:g} mm leave passages under {_LEAST_GAP} mm, "
            f"too narrow to make; use a --cell-mm of at least {needed:g}, or a smaller --wall-mm"
        )


def _not_solid(reason: str) -> MazeError:
    return MazeError(f"this maze cannot be made solid: {reason}")


def _narrowest_door(layout: Layout) -> float:
    """Return the least room, in cells, between the two ends of a side or across a cell."""
    geometry = layout.grid.geometry
    cells = np.flatnonzero(np.frombuffer(layout.cells, np.uint8) != SOLID)
    narrowest = min(1.0, 2 * layout.grid.tiling.room)
    for side in range(geometry.side_count):
        ends = geometry.along(cells[geometry.has_side(cells, side)], side, np.array([0, 1]))
        narrowest = np.hypot(*(ends[:, 1] - ends[:, 0]).T).min(initial=narrowest)
    return float(narrowest)
