"""A maze seen from above, as areas in millimetres with y up and the origin at the bottom left."""

from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, JoinType
from numpy.typing import NDArray

from mazewalk.drawing.openings import openings
from mazewalk.drawing.solids.measures import Measures
from mazewalk.drawing.walls import closed_sides, frame_of_tiles, open_rim, rim_sides, wall_path
from mazewalk.kernels.core.constants import SOLID
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze, layout_of
from mazewalk.shapes.paths import MOVE, Floats, Path

_TOLERANCE = 0.002  # How far an outline may stray from the true curve, in cells.
_HOLLOW = 0.7  # As a share of the room between a cell's walls.
_ROUND_END = 12  # Corners. With a multiple of six, they continue the walls of hexagons exactly.


class Footprint(NamedTuple):
    """`base` includes the walls. `ends` are the middles of the start and then the goals.

    `hollows` in the floor, where a marble comes to rest, mark the ends that have no opening.
    """

    walls: CrossSection
    base: CrossSection
    hollows: CrossSection
    ends: Floats


def footprint_of(maze: Maze, measures: Measures) -> Footprint:
    layout, cell = layout_of(maze), measures.cell_mm
    grid, width = layout.grid, measures.wall_mm / cell
    closed = closed_sides(layout)
    open_rim(maze, closed)
    areas = _of_tiles if layout.kind == "tiles" else _of_thin_walls
    walls, base = (
        area.simplify(_TOLERANCE).scale((cell, -cell)) for area in areas(layout, closed, width)
    )
    corner = np.array(base.bounds()[:2])
    numbers, gaps = [grid.number(end) for end in (maze.start, *maze.goals)], openings(maze)
    places = grid.geometry.centres(np.array(numbers)) * (cell, -cell) - corner
    inner = [number not in gaps and not layout.is_solid(number) for number in numbers]
    radius = _HOLLOW * (grid.tiling.room - width / 2) * cell
    hollows = CrossSection(list(places[inner, None] + radius * _polygon(24)))
    return Footprint(walls.translate(-corner), base.translate(-corner), hollows, places)


def _of_thin_walls(
    layout: Layout, closed: NDArray[np.uint8], width: float
) -> tuple[CrossSection, CrossSection]:
    """Return the walls and the base, in cells."""
    grid = layout.grid
    geometry, square = grid.geometry, grid.tiling.square_cells
    present = np.frombuffer(layout.cells, np.uint8) != SOLID
    walls, edge = (
        _stroked(wall_path(geometry, sides), width, square) for sides in (closed, rim_sides(layout))
    )
    # Neighbours cut a shared arc into different chords. Growing them closes the cracks.
    floor = _filled(geometry.region(np.flatnonzero(present))).offset(width / 8, JoinType.Miter)
    return walls, floor + edge


def _of_tiles(
    layout: Layout, closed: NDArray[np.uint8], width: float
) -> tuple[CrossSection, CrossSection]:
    """Return the walls and the base, in cells. Tiles with no border of their own get a frame."""
    grid = layout.grid
    solid = np.frombuffer(layout.cells, np.uint8) == SOLID
    base = CrossSection.square((grid.cols, grid.rows))
    walls = _filled(grid.geometry.region(np.flatnonzero(solid)))
    if closed[~solid].any():
        frame = frame_of_tiles(grid.geometry, closed, width)
        # The frame and the tiles only touch, and rounding could leave a crack between them.
        walls = (walls + _stroked(frame, width, square=True)).offset(_TOLERANCE, JoinType.Miter)
        walls = walls.offset(-_TOLERANCE, JoinType.Miter)
        base = base.offset(width, JoinType.Miter)
    # Tiles that meet only at a corner would be joined by a line with no thickness. Add a post.
    tiles = solid.reshape(grid.rows, grid.cols)
    a, b, c, d = tiles[:-1, :-1], tiles[:-1, 1:], tiles[1:, :-1], tiles[1:, 1:]
    corners = np.argwhere((a == d) & (b == c) & (a != b))[:, ::-1] + 1.0
    return walls + CrossSection(list(corners[:, None] + _polygon(4) * width / 2)), base


def _filled(path: Path) -> CrossSection:
    flat = path.flattened(_TOLERANCE)
    return CrossSection(np.split(flat.points, np.flatnonzero(flat.verbs == MOVE))[1:])


def _stroked(path: Path, width: float, square: bool) -> CrossSection:
    """Return the area that a pen covers: a rectangle for each line, and a disc at each end."""
    flat = path.flattened(_TOLERANCE)
    points = flat.points @ np.array([1, 1j])
    drawn = np.flatnonzero(flat.verbs != MOVE)
    begins, ends = points[drawn - 1, None], points[drawn, None]
    half = (ends - begins) / np.abs(ends - begins) * width / 2
    if square:
        begins, ends = begins - half, ends + half
    bars = np.hstack([begins, ends, ends, begins]) + half * np.array([-1j, -1j, 1j, 1j])
    polygons = list(np.stack([bars.real, bars.imag], axis=-1))
    if not square:
        joints = np.unique(points.round(9))
        centres = np.column_stack([joints.real, joints.imag])
        polygons += list(centres[:, None] + _polygon(_ROUND_END) * width / 2)
    return CrossSection(polygons)


def _polygon(corners: int) -> Floats:
    angles = np.arange(corners) * 2 * np.pi / corners
    return np.column_stack([np.cos(angles), np.sin(angles)])
