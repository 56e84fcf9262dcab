"""A file's own units, such as metres or pixels: end points given in them, and a radius."""

import math
from collections.abc import Iterable
from typing import Any, Protocol, TypeAlias

from mazewalk.formats.endpoints import settle
from mazewalk.formats.records import Found, Options
from mazewalk.formats.source import Source
from mazewalk.model.maze import checked_goals
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError
from mazewalk.support.listing import is_several

Point: TypeAlias = tuple[float, float]


class Coordinates(Protocol):
    """Where a file's cells lie, in the units that its users know."""

    @property
    def unit(self) -> str:
        """The unit's name, in the plural."""

    @property
    def tile_length(self) -> float:
        """The distance from one cell's centre to the next."""

    def cell_at(self, point: Point) -> Cell | None:
        """Return the cell under a point, or None if it is off the map."""

    def points(self, cells: Iterable[Cell]) -> list[Point]:
        """Return the centres of these cells."""


class TileCoordinates:
    """x is the column and y is the row."""

    tile_length = 1

    def __init__(self, rows: int, cols: int, unit: str = "tiles") -> None:
        self.rows, self.cols, self.unit = rows, cols, unit

    def cell_at(self, point: Point) -> Cell | None:
        x, y = point
        return (int(y), int(x)) if 0 <= x < self.cols and 0 <= y < self.rows else None

    def points(self, cells: Iterable[Cell]) -> list[Point]:
        return [(col, row) for row, col in cells]


def checked_points(
    start_at: Any, goal_at: Any, radius: Any
) -> tuple[Point | None, tuple[Point, ...], float | None]:
    """Check a user's arguments, each of which may be None. `goal_at` is one point or several."""
    if radius is not None and not (_is_number(radius) and radius >= 0):
        raise MazeError(f"the radius must be a number that is 0 or more, not {radius!r}")
    return (
        None if start_at is None else _checked_point(start_at, "start_at"),
        tuple(_checked_point(goal, "goal_at") for goal in _listed_points(goal_at)),
        None if radius is None else float(radius),
    )


def _listed_points(value: Any) -> list[Any]:
    """Return as a list what is no point, one point or several."""
    if not is_several(value):
        return [] if value is None else [value]
    parts = list(value)
    return parts if all(map(is_several, parts)) else [tuple(parts)]


def _checked_point(value: Any, what: str) -> Point:
    parts = list(value) if is_several(value) else []
    if len(parts) != 2 or not all(map(_is_number, parts)):
        raise MazeError(f"{what} must be two finite numbers, x and y, not {value!r}")
    return float(parts[0]), float(parts[1])


def _is_number(value: Any) -> bool:
    try:
        return not isinstance(value, bool) and math.isfinite(value)
    except (TypeError, ValueError, OverflowError):
        return False


def locate(
    source: Source,
    found: Found,
    options: Options,
    start: Cell | None,
    goals: Iterable[Cell] | None,
    nearest: bool = False,
) -> tuple[Found, Cell | None, Iterable[Cell] | None]:
    """Turn the user's points into cells, and keep only the tiles that the radius leaves.

    A point on a wall or within the radius of one is mostly a slip, and is refused. A goal may lie
    there if the route is only to come as near as it can, which `nearest` says.
    """
    if options.start_at is not None:
        if start is not None:
            raise MazeError("give either --start or --start-at, not both")
        start = _open_cell(source, found, options.start_at, "start")
    if options.goal_at:
        if goals is not None:
            raise MazeError("give either --goal or --goal-at, not both")
        cell_at = _cell_at if nearest else _open_cell
        goals = [cell_at(source, found, point, "goal") for point in options.goal_at]
    if not options.radius:
        return found, start, goals
    if goals is not None:
        goals = checked_goals(found.layout.grid, goals)
    if not found.any_ends:
        # Thicker walls would close the gaps and corners that show where the end points are.
        maze, notes = settle(source, found, start, goals)
        found, start, goals = found._replace(notes=notes), maze.start, maze.goals
    kept_clear = () if nearest or goals is None else goals
    return _with_radius(source, found, options.radius, start, kept_clear), start, goals


def _cell_at(source: Source, found: Found, point: Point, role: str) -> Cell:
    coordinates = found.coordinates
    if coordinates is None:
        scope = f"--{role}-at is for pictures, ROS maps and MovingAI maps"
        raise MazeError(f"{source.name}: {scope}; give --{role} ROW,COL")
    cell = coordinates.cell_at(point)
    if cell is None:
        place = f"{source.name}: the {role} at {_spelt(point)}"
        raise MazeError(f"{place} is off the map{_extent(coordinates, found)}")
    return cell


def _open_cell(source: Source, found: Found, point: Point, role: str) -> Cell:
    cell = _cell_at(source, found, point, role)
    if found.layout.is_solid(found.layout.grid.index(cell)):
        place = f"{source.name}: the {role} at {_spelt(point)}"
        advice = f"; {found.hint}" if found.hint else ""
        raise MazeError(f"{place} is on a wall, in tile {cell}{advice}")
    return cell


def _extent(coordinates: Coordinates, found: Found) -> str:
    """Say between which points the cells' centres lie, if they form a rectangle."""
    grid = found.layout.grid
    if not grid.plain:
        return ""
    corners = [(row, col) for row in (0, grid.rows - 1) for col in (0, grid.cols - 1)]
    xs, ys = zip(*coordinates.points(corners), strict=True)
    spans = f"x {min(xs):.10g} to {max(xs):.10g} and y {min(ys):.10g} to {max(ys):.10g}"
    return f", whose cells lie at {spans} (in {coordinates.unit})"


def _with_radius(
    source: Source, found: Found, radius: float, start: Cell | None, goals: Iterable[Cell]
) -> Found:
    from mazewalk.formats.inflation import inflated, wall_distance

    layout, grid = found.layout, found.layout.grid
    if layout.kind != "tiles" or not grid.plain:
        raise MazeError(f"{source.name}: --radius is for tiles, and this maze has thin walls")
    coordinates = found.coordinates or TileCoordinates(grid.rows, grid.cols)
    length, unit = coordinates.tile_length, coordinates.unit
    narrowed = inflated(layout, radius, length)
    ends = [("start", start)] if start is not None else []
    for role, end in ends + [("goal", goal) for goal in goals]:
        index = grid.index(end, f"the {role}")
        if narrowed.is_solid(index) and not layout.is_solid(index):
            cell = grid.cell(index)
            place = f"at {_spelt(coordinates.points([cell])[0])}" if found.coordinates else cell
            near = f"{wall_distance(layout, cell) * length:.4g} {unit} from a wall"
            advice = f"move the {role}, or use a smaller radius"
            raise MazeError(
                f"{source.name}: the {role} {place} is {near}, within --radius {radius:g}; {advice}"
            )
    if 0 not in narrowed.solids():
        raise MazeError(f"{source.name}: no tile is more than {radius:g} {unit} from every wall")
    return found._replace(layout=narrowed, rooms=b"")


def _spelt(point: Point) -> str:
    return f"{point[0]:.10g},{point[1]:.10g}"
